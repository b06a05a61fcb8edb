"""The scripts that fit the weights of the solver, the expert and the analysis."""
