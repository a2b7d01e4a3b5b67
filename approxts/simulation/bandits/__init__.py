"""Reward laws, priors, and the environment that they make."""
