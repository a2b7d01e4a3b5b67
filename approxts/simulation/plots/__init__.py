"""A simulation's plots."""
