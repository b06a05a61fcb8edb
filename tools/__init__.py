"""Scripts for working on the project. Run each from its root, with `python -m`."""
