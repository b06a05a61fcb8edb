"""Cards, moves, rules, positions and the game. Standard library only."""
