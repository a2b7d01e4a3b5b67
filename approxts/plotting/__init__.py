"""Plots, each with the data behind it."""
