"""Finding, reading, writing and locking files. `files.py` is the way in."""
