"""The ledger that decides whether a draw is below q_max."""

import numpy as np

from approxts.simulation.samplers import budget
from verify.helpers import oracle


def test_the_ledger(numeric):
    """Along a wandering δ, the answers that are read from the ledger are those of q_max itself."""
    for alpha, epsilon in ((-1, 0.5), (0, 2), (0.5, 0.1), (2, 0.1)):
        log_masses = -np.exp(1.5 * np.sin(np.cumsum(numeric.rng.normal(0, 0.05, 5000))) + 0.5)
        draws, ledger = numeric.rng.random(len(log_masses)), np.array(budget.EMPTY_LEDGER)
        found = [
            budget.plays_wrong(budget.Budget(alpha, epsilon), ledger, *each)
            for each in zip(log_masses, draws, strict=True)
        ]
        q_max = oracle.most_wrong(alpha, epsilon, np.exp(log_masses))
        differ = (found != (draws < q_max)) & (abs(draws - q_max) > 1e-6)  # the oracle's accuracy
        numeric.agree(
            "answers that differ, in 5000 steps", differ.sum(), 0, tolerance=0, alpha=alpha
        )
