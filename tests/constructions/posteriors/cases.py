"""The atoms and histories that the posteriors' tests share."""

import numpy as np

ATOMS = np.array([[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.3], [0.3, 0.2, 0.6]])
WEIGHTS = np.array([0.4, 0.3, 0.2, 0.1])


def random_history(rng, coins):
    """Twelve pulls of three arms, and their pulls and totals."""
    arms = rng.integers(3, size=12)
    rewards = 1.0 * (rng.random(12) < 0.5) if coins else rng.normal(0.5, 0.5, 12)
    return arms, rewards, np.bincount(arms, minlength=3), np.bincount(arms, rewards, 3)
