"""An instance of Assumption 1: Gaussian rewards, with a uniform prior on a box."""

import numpy as np
from scipy.special import ndtr, ndtri

NOISE_SD = 0.2
LEVELS = (np.arange(1000) + 0.5) / 1000


def first_is_best(pulls, totals):
    """Π(M₁ > M₂) on (0,1)², to within 10⁻³: the mean of a monotone function over quantiles."""
    x = LEVELS
    if pulls[0]:
        centre, spread, low, high = _truncation(pulls[0], totals[0])
        x = centre + spread * ndtri(low + LEVELS * (high - low))
    if not pulls[1]:
        return x.mean()
    centre, spread, low, high = _truncation(pulls[1], totals[1])
    return ((ndtr((x - centre) / spread) - low) / (high - low)).clip(0, 1).mean()


def _truncation(pulls, total):
    centre = total / pulls
    spread = NOISE_SD / np.sqrt(pulls)
    return centre, spread, ndtr(-centre / spread), ndtr((1 - centre) / spread)
