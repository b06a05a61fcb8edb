"""Cards, moves and the rules."""
