"""How many mechanical mistakes in the mathematics are caught, by verify/ or by tests/."""
