"""One of the player's own mistakes, as an exercise."""
