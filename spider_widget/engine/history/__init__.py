"""What has happened in a game, as immutable values: its moves, and who made them."""
