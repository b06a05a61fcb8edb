"""Cards, moves, the rules, positions and views."""
