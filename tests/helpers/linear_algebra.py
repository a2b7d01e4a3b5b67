"""The posterior of a linear prior's weights, in one step and with no rounding to speak of."""

import numpy as np
from flint import arb, arb_mat, ctx


@ctx.workprec(600)
def errors_in_spreads(prior, arms, rewards, power, mean, root):
    """How far `mean` and `root` are from it, whitened, so that the narrowest direction counts."""

    def matrix(values):
        return arb_mat(np.reshape(values, (len(values), -1)).tolist())

    features, start = matrix(prior.features[arms]), matrix(prior.weights.root)
    before, weight = (start * start.transpose()).inv(), power / arb(prior.noise_sd) ** 2
    precision = before + features.transpose() * features * weight
    pull = before * matrix(prior.weights.mean) + features.transpose() * matrix(rewards) * weight
    offset = matrix(mean) - precision.solve(pull)
    distance, covariance = (
        np.array((each.transpose() * precision * each).tolist(), dtype=float)
        for each in (offset, matrix(root))
    )
    return distance.item() ** 0.5, abs(covariance - np.eye(len(mean))).max()
