"""One format a module, each with `read(source)`. `registry.py` lists them."""
