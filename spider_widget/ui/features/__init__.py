"""What a board does besides showing the cards, one feature to a file."""
