"""The beam search that finds wins, and the weights of its scoring function."""
