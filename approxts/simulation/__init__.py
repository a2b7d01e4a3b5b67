"""Regret by Monte Carlo, on a compiled loop or a plain one, and by exact recursion."""
