"""The beam search that finds wins, and the weights that steer it."""
