"""Experiments: what a file may say, and the rules that it must meet before any work starts."""
