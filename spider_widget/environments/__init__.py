"""The Gymnasium environments, and the bridges between their policies and bots.

`actions`, `observations` and `episodes` define the task on the Python engine. `batch` is the
same task in compiled form, and tests play the two against each other.
"""
