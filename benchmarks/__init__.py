"""Every table of docs/results.md. `make bench DATA=folder` measures them and writes them there."""
