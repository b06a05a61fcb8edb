"""A game: its history, its changes, what each move did, and its saves."""
