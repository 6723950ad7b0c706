"""The mathematics of ridge regression, in exact numbers. Throughout, A = X'X and c = X'y."""
