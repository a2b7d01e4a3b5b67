"""The Gaussian posterior in one exact step, to hold sequential updates to."""

import numpy as np
from flint import arb, arb_mat, ctx

from constructions.posteriors.gaussian import Gaussian, GaussianPosterior


def _gram_prior(condition):
    left, values, right = np.linalg.svd(np.random.default_rng(0).random((50, 50)) / np.sqrt(50))
    values[-1] = values[0] / np.sqrt(condition)
    return GaussianPosterior.from_law(Gaussian.from_root(np.zeros(50), left * values @ right), 1.0)


HARD_PRIORS = {
    "vague, precise rewards": GaussianPosterior([0, 1], [[1e8, 0], [0, 1e8]], 1e-5),
    "the same, correlated": GaussianPosterior([0, 1], [[1e8, 9e7], [9e7, 1e8]], 1e-5),
    "50 arms, condition 1e6": _gram_prior(1e6),
    "50 arms, condition 1e14": _gram_prior(1e14),
}


@ctx.workprec(600)
def assert_is_batch_posterior(prior, arms, rewards, mean, root):
    """In whitened coordinates, so that the narrowest direction must be right too."""

    def matrix(values):
        return arb_mat(np.reshape(values, (prior.arms, -1)).tolist())

    def floats(values):
        return np.array(values.tolist(), dtype=float)

    weight, start = 1 / arb(prior.noise_sd) ** 2, matrix(prior.root)
    pulls, totals = (np.bincount(arms, each, prior.arms) for each in (None, rewards))
    before = (start * start.transpose()).inv()
    precision = before + matrix(np.diag(pulls)) * weight
    offset = matrix(mean) - precision.solve(before * matrix(prior.mean) + matrix(totals) * weight)
    # Rounding is 1e-16 a step, magnified by the root's condition number, which is up to 1e7.
    assert (
        np.abs(
            floats(matrix(root).transpose() * precision * matrix(root)) - np.eye(prior.arms)
        ).max()
        < 1e-6
    )
    assert floats(offset.transpose() * precision * offset).item() < 1e-6
