"""The numerical methods behind the mathematics: balls, quadrature, masses and precision."""
