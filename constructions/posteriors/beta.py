"""Independent Beta beliefs about Bernoulli arms."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, expit, xlog1py, xlogy

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.numerics.masses import beta_logits
from constructions.numerics.masses.one_arm import log_beta_exceeds
from constructions.posteriors import require_two_arms

SMALLEST_SHAPE, LARGEST_SHAPE = 1e-50, 1e10
LARGEST_SUMMED_SHAPE = 1e7  # past it, the sum for two arms is slower than quadrature
# Tilting is given up if, after this many proposals, it has kept less than this share.
FAIR_TRIAL, LEAST_SHARE_KEPT = 2**18, 1e-3


class BetaPosterior:
    """Arm i's mean is Beta(a[i], b[i]).

    >>> BetaPosterior([1, 1], [1, 1]).update(0, 1).a.tolist()
    [2.0, 1.0]
    """

    is_discrete = False

    def __init__(self, a: ArrayLike, b: ArrayLike) -> None:
        self.a, self.b = inputs.array("a", a, 1), inputs.array("b", b, 1)
        if len(self.a) != len(self.b):
            raise InputError(f"b must be as long as a ({len(self.a)}), not {len(self.b)}")
        for name, shapes in (("a", self.a), ("b", self.b)):
            if shapes.min() <= 0:
                raise InputError(f"{name} must be positive")

    @property
    def arms(self) -> int:
        return len(self.a)

    @property
    def mean(self) -> Array:
        return self.a / (self.a + self.b)

    @property
    def rounds_to_ties(self) -> bool:
        """With a shape below 1, draws can round to 0 or to 1."""
        return bool(min(self.a.min(), self.b.min()) < 1)

    def mean_field(self) -> Self:
        """The posterior itself, since its arms are independent."""
        return self

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        arm, reward = inputs.arm_index("arm", arm, self.arms), inputs.probability("reward", reward)
        weight = inputs.positive("weight", weight)
        a, b = self.a.copy(), self.b.copy()
        a[arm] += weight * reward
        b[arm] += weight * (1 - reward)
        return type(self)(a, b)

    def log_density(self, points: ArrayLike) -> Array:
        points = inputs.points(points, self.arms)
        inside = points.clip(0, 1)
        logs = xlogy(self.a - 1, inside) + xlog1py(self.b - 1, -inside) - betaln(self.a, self.b)
        return np.where((inside == points).all(axis=-1), logs.sum(axis=-1), -np.inf)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.beta(self.a, self.b, (inputs.count("n", n), self.arms))

    def arm_log_probabilities(self) -> Array:
        if self.arms == 2:
            return np.array(self.log_region_masses())
        self._require_moderate_shapes()
        return beta_logits.log_best_masses(self.a, self.b)

    def log_region_masses(self) -> tuple[float, float]:
        require_two_arms(self.arms)
        self._require_moderate_shapes()
        (a, c), (b, d) = self.a.tolist(), self.b.tolist()
        if max(a, b, c, d) <= LARGEST_SUMMED_SHAPE:
            return log_beta_exceeds(a, b, c, d), log_beta_exceeds(c, d, a, b)
        first, second = beta_logits.log_best_masses(self.a, self.b).tolist()
        return first, second

    def _require_moderate_shapes(self) -> None:
        if max(self.a.max(), self.b.max()) > LARGEST_SHAPE:
            raise InputError(f"a and b must be at most {LARGEST_SHAPE:g} for region masses")
        if min(self.a.min(), self.b.min()) < SMALLEST_SHAPE:
            raise InputError(f"a and b must be at least {SMALLEST_SHAPE:g} for region masses")

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        require_two_arms(self.arms)
        self._require_moderate_shapes()
        winner, loser, n = inputs.arm_index("region", region, 2), 1 - region, inputs.count("n", n)
        logits = self._tilted_logits(winner, n, rng)
        if len(logits) < n:
            rest = beta_logits.sample_given_winner(self.a, self.b, winner, n - len(logits), rng)
            logits = np.concatenate([logits, rest])
        draws = expit(logits[:n])
        # Rounding must not move a draw onto the boundary.
        draws[:, winner] = np.maximum(draws[:, winner], np.finfo(float).tiny)
        draws[:, loser] = np.minimum(draws[:, loser], np.nextafter(draws[:, winner], 0))
        return draws

    def _tilted_logits(self, winner: int, n: int, rng: np.random.Generator) -> Array:
        """Tilt both arms until their means meet, which keeps them Beta, and reject back.

        With extreme shapes nearly all are rejected, and this gives fewer than n draws.
        """
        loser = 1 - winner
        deficit = self.a[loser] * self.b[winner] - self.a[winner] * self.b[loser]
        tilt = max(0.0, deficit / (self.a + self.b).sum())
        shift = np.where(np.arange(2) == winner, tilt, -tilt)
        a, b = self.a + shift, self.b - shift
        kept = np.empty((0, 2))
        tried = 0
        if min(a.min(), b.min()) < 1e-9 * tilt:  # a tilted shape is mostly rounding
            return kept
        while len(kept) < n and (tried < FAIR_TRIAL or len(kept) > LEAST_SHARE_KEPT * tried):
            share_kept = (len(kept) + 1) / (tried + 1)
            size = max(min(math.ceil((n - len(kept)) / share_kept), 4 * n), 256)
            logits = _log_gamma(a, size, rng) - _log_gamma(b, size, rng)
            lead = logits[:, winner] - logits[:, loser]
            accepted = (lead > 0) & (rng.standard_exponential(size) > tilt * lead)
            kept, tried = np.concatenate([kept, logits[accepted]]), tried + size
        return kept


def _log_gamma(shapes: Array, n: int, rng: np.random.Generator) -> Array:
    """Logs of Gamma draws, which for a small shape would underflow."""
    size = (n, len(shapes))
    return np.log(rng.standard_gamma(shapes + 1, size)) - rng.standard_exponential(size) / shapes
