"""Speed and memory, as ratios within one run. `make bench TEXT=folder` runs them."""
