"""The paper's claims: `claims.py` declares them, and each `test_*.py` checks one."""
