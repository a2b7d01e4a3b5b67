"""Exact inputs in, certified digits out. Only Arb is loaded, so an answer takes under a second."""
