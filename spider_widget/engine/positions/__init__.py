"""`Position` and `View`, and their text and rows."""
