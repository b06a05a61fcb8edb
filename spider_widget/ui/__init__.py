"""The widget: its snapshot, its commands and the built front end."""
