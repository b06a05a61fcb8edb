"""What can be on a board's table. A screen knows no other, and nothing of the board's own."""
