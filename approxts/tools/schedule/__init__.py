"""How much to force: a search among schedules, and what the theorems say of them."""
