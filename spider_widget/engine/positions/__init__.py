"""`Position` and `View`: a table with its hidden cards, and what a player sees of it."""
