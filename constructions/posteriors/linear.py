"""Arms whose means are `features @ weights`, under a Gaussian law on the weights."""

import copy
import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from constructions.errors import InputError
from constructions.numerics import inputs
from constructions.numerics.inputs import Array
from constructions.numerics.masses import gaussian_masses
from constructions.posteriors import require_two_arms
from constructions.posteriors.gaussian import Gaussian

# An update squares these standard deviations' ratios, and the squares must fit in a float.
NARROWEST, WIDEST = 1e-100, 1e100
# An arm's mean is a sum that cancels down to its posterior spread, and each update rounds its
# terms. Breadth is their size in units of the noise. Drift is breadth × √weight × updates, with
# fewer updates counted as FEW_UPDATES. Within these limits, errors stay below 1% of a spread.
MOST_BREADTH, MOST_DRIFT, FEW_UPDATES = 1e10, 1e16, 10**4
# Rounding moves a direction this narrow, beside the terms that make it, by a millionth.
LEAST_SINGULAR_VALUE = 1e-10


class Linear:
    """The law of `features @ w`, where w follows the Gaussian `weights`.

    Its covariance may be singular. Arms with the same features tie exactly in every draw.
    """

    rounds_to_ties = False

    def __init__(self, features: Array, weights: Gaussian) -> None:
        self.features, self.weights = features, weights
        self._distinct, self._places = np.unique(features, axis=0, return_inverse=True)

    def with_weights(self, weights: Gaussian) -> "Linear":
        """The same arms, under another law of the weights."""
        law = Linear.__new__(Linear)
        law.features, law._distinct, law._places = self.features, self._distinct, self._places
        law.weights = weights
        return law

    @property
    def arms(self) -> int:
        return len(self.features)

    @property
    def is_discrete(self) -> bool:
        return not self.features.any()

    @property
    def mean(self) -> Array:
        return self.arm_means(self.weights.mean)

    @property
    def root(self) -> Array:
        """A square root of the covariance, with a row for each arm and a column for each weight."""
        return self.arm_means(self.weights.root.T).T

    @property
    def covariance(self) -> Array:
        root = self.root
        return root @ root.T

    def arm_means(self, weights: ArrayLike) -> Array:
        """The arms' means under a vector of weights, or under each row of a matrix of them."""
        # A matrix product may round two equal rows differently, and so break their tie.
        distinct = inputs.points(weights, self.weights.arms) @ self._distinct.T
        return distinct.take(self._places, axis=-1)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.arm_means(self.weights.sample(n, rng))

    def mean_field(self) -> "Linear":
        """The law with independent weights that minimises KL(Q, Π). Its arms are dependent."""
        return self.with_weights(self.weights.mean_field())

    def log_density(self, points: ArrayLike) -> Array:
        """Of the arms' means, which have one only if the features' rows are independent."""
        self._require_independent(
            self.features,
            "a density of the arms' means needs the rows of features to be linearly independent",
            "weights.log_density gives that of the weights",
        )
        return self._law_of(self.features).log_density(points)

    def arm_log_probabilities(self) -> Array:
        """log Π̄, to about 3 digits of each mass. Arms with the same features share theirs."""
        leads, shares = self._distinct - self._distinct[0], np.bincount(self._places)
        if len(leads) == 1:
            return np.full(self.arms, -math.log(self.arms))
        self._require_independent(
            leads[1:],
            "best-arm probabilities need the distinct rows of features to be affinely "
            "independent, and so at most one more than the weights",
            "count the best arms of sample() instead",
        )
        law = self._law_of(leads)
        if len(leads) == 2:
            logs = np.array(law.log_region_masses())
        else:
            logs = gaussian_masses.correlated(law.mean, law.root)
        return (logs - np.log(shares))[self._places]

    def log_region_masses(self) -> tuple[float, float]:
        require_two_arms(self.arms)
        if len(self._distinct) == 1:
            return 0.0, -math.inf
        first, second = self.arm_log_probabilities().tolist()
        return first, second

    def sample_region(self, region: int, n: int, rng: np.random.Generator) -> Array:
        require_two_arms(self.arms)
        if inputs.arm_index("region", region, 2) == 0 and len(self._distinct) == 1:
            return self.sample(n, rng)
        if not self.separates_two_arms():
            raise InputError("draws on a region need the two rows of features to differ clearly")
        return self._law_of(self.features).sample_region(region, n, rng)

    def separates_two_arms(self) -> bool:
        """Whether there are two arms, and M₁ − M₂ varies by far more than its rounding."""
        if self.arms != 2:
            return False
        spread = math.hypot(*(self.features[0] - self.features[1]) @ self.weights.root)
        return spread > max(NARROWEST, LEAST_SINGULAR_VALUE * self._term_sizes(self.features).max())

    def _law_of(self, rows: Array) -> Gaussian:
        """That of `rows @ w`, with a square root that is a square matrix."""
        upper = np.linalg.qr((rows @ self.weights.root).T).R
        root = np.zeros((len(rows), len(rows)))
        root[:, : len(upper)] = upper.T
        return Gaussian.from_root(rows @ self.weights.mean, root)

    def _term_sizes(self, rows: Array) -> Array:
        """The spread that each of `rows @ w` would have if none of its terms cancelled."""
        return abs(rows) @ np.hypot.reduce(self.weights.root, axis=1, initial=0)

    def _require_independent(self, rows: Array, rule: str, advice: str) -> None:
        sizes = self._term_sizes(rows)
        if len(rows) > self.weights.arms or not sizes.all():
            raise InputError(f"{rule}: {advice}")
        in_own_units = rows @ self.weights.root / sizes[:, None]
        if np.linalg.svd(in_own_units, compute_uv=False).min() < LEAST_SINGULAR_VALUE:
            raise InputError(f"{rule}, and under this law they are not, to rounding: {advice}")


class LinearPosterior(Linear):
    """A Gaussian belief about weights, for arms whose rewards are N(features @ weights, noise_sd²).

    `features` has a row for each arm. The arguments `mean` and `covariance` are of the weights,
    whose law is the attribute `weights`. The attributes `mean` and `covariance` are of the arms.

    >>> prior = LinearPosterior([[1, 0], [0, 1], [1, 1]], [0, 0], [[1, 0], [0, 1]], noise_sd=1)
    >>> posterior = prior.update(2, 3.0)
    >>> posterior.weights.mean.round(12).tolist(), posterior.mean.round(12).tolist()
    ([1.0, 1.0], [1.0, 1.0, 2.0])
    """

    def __init__(
        self, features: ArrayLike, mean: ArrayLike, covariance: ArrayLike, noise_sd: float
    ) -> None:
        rows, centre = inputs.array("features", features, 2), inputs.array("mean", mean, 1)
        if len(centre) != rows.shape[1]:
            raise InputError(
                f"mean must have one entry for each of the {rows.shape[1]} columns of features, "
                f"not {len(centre)}: it is the mean of the weights"
            )
        super().__init__(rows, Gaussian(centre, covariance))
        self.noise_sd = inputs.positive("noise_sd", noise_sd)
        for name, spreads in (("covariance", self.weights.root.diagonal()), ("noise_sd", noise_sd)):
            if not NARROWEST <= np.min(spreads) <= np.max(spreads) <= WIDEST:
                raise InputError(f"{name} must give spreads from {NARROWEST:g} to {WIDEST:g}")
        with np.errstate(over="ignore"):
            terms = abs(rows) @ abs(centre) + self._term_sizes(rows)
            self.breadth = float(terms.max() / self.noise_sd)
        if self.breadth > MOST_BREADTH:
            raise InputError(
                f"features, mean and covariance must keep each arm within {MOST_BREADTH:g} times "
                f"noise_sd of 0, not {self.breadth:.3g} times, or rounding would swamp the rewards"
            )
        # Updates go to the inverse of the root, where a pull only adds and nothing cancels.
        self.whitener, self.updates, self.total_weight = _inverse(self.weights.root), 0, 0.0

    def keeps_digits(self, updates: int, total_weight: float) -> bool:
        """Whether that many updates of the prior leave it right to 1% of a standard deviation."""
        return self.breadth * math.sqrt(total_weight) * max(updates, FEW_UPDATES) <= MOST_DRIFT

    def gain(self, arm: int, weight: float = 1.0) -> Array:
        """How far each arm's mean moves per unit of surprise in a reward from `arm`."""
        return self.arm_means(self._pulled(arm, weight)[2])

    def update(self, arm: int, reward: float, weight: float = 1.0) -> Self:
        updated, reward = copy.copy(self), inputs.number("reward", reward)
        updated.whitener, root, gain = self._pulled(arm, weight)
        with np.errstate(over="ignore", invalid="ignore"):
            mean = self.weights.mean + gain * (reward - self.features[arm] @ self.weights.mean)
        if not np.isfinite(mean).all():
            raise InputError(f"reward must leave the weights' mean finite, and {reward:g} does not")
        updated.weights = Gaussian.from_root(mean, root)
        updated.updates, updated.total_weight = self.updates + 1, self.total_weight + float(weight)
        return updated

    def _pulled(self, arm: int, weight: float) -> tuple[Array, Array, Array]:
        """The whitener and the root after a pull, and the weights' gain from it.

        Givens rotations fold the arm's features into the whitener, and keep it lower triangular.
        A last column follows a unit of reward through them.
        """
        arm, weight = inputs.arm_index("arm", arm, self.arms), inputs.positive("weight", weight)
        total = self.total_weight + weight
        if not self.keeps_digits(self.updates + 1, total):
            raise InputError(
                f"updates of total weight {total:.3g} are too many for a prior "
                f"{self.breadth:.3g} times as wide as noise_sd: rounding would swamp the posterior"
            )
        rows = np.column_stack([self.whitener, np.zeros(len(self.whitener))])
        rest = np.append(self.features[arm], 1) / self.noise_sd * math.sqrt(weight)
        for j in reversed(range(len(rows))):
            length = math.hypot(rows[j, j], rest[j])
            cos, sin = rows[j, j] / length, rest[j] / length
            rows[j], rest = cos * rows[j] + sin * rest, cos * rest - sin * rows[j]
            rest[j] = 0
        root = _inverse(rows[:, :-1])
        return rows[:, :-1], root, root @ rows[:, -1]


def _inverse(lower: Array) -> Array:
    from scipy.linalg.lapack import dtrtri  # slow to import, and only a linear prior needs it

    return dtrtri(lower, lower=True)[0]
