"""The widget classes, and all that depends on ipywidgets."""
