"""A game: its history, its changes, and what each move did."""
