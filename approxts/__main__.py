"""Runs the `approxts` command for `python -m approxts`."""

from approxts.cli import main

main()
