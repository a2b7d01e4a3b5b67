"""The compiled worst case, one draw at a time."""

import itertools

import numpy as np
from scipy.special import softmax

from approxts.simulation.compiled import stream
from approxts.simulation.compiled.models import model_of
from approxts.simulation.samplers.base import Run
from approxts.simulation.samplers.worst_case import WorstCase
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import GaussianPosterior
from tests.helpers.compiled import NOISE_SD
from verify.helpers import oracle


@np.errstate(over="ignore")  # the generator wraps around
def test_the_worst_case_draw_by_draw(numeric):
    """Whichever shortcut decides, a wrong arm is played just below q_max, and not just above it."""
    priors = []
    for lead in (0.3, 4):
        mean, covariance = lead * np.array([1, 0, 0.1]), np.diag([0.5, 1, 0.3])
        atoms, weights = [[1, 0, 0], [1, 1, 0], [0, 0, 1]], softmax([2 * lead, 0, 0])
        priors += [
            GaussianPosterior(mean[:2], covariance[:2, :2], NOISE_SD),
            GaussianPosterior(mean, covariance, NOISE_SD),
            FinitePosterior(atoms, weights, NOISE_SD),
        ]
    for prior, (alpha, epsilon) in itertools.product(priors, ((0, 0.05), (2, 0.3))):
        model, sampler = model_of(prior), WorstCase(alpha=alpha, epsilon=epsilon)
        choose, state = sampler.routines(model, prior.arms == 2).choose, model.pack(prior)
        model.update(state, 0, 0.4, 1.0)
        law = np.exp(prior.update(0, 0.4).arm_log_probabilities())
        for wrong in itertools.product((False, True), repeat=prior.arms):
            if all(wrong) or not any(wrong):
                continue
            run = Run(
                state, sampler.memory(state, prior), sampler.parameters(), 0.1 * np.array(wrong)
            )
            q_max = oracle.most_wrong(alpha, epsilon, law @ wrong)
            # The oracle is right to 10⁻⁶. The first draws fill the ledgers for the later ones.
            draws = np.array([q_max / 2, (1 + q_max) / 2, q_max - 1e-5, q_max + 1e-5])
            draws = draws[(draws > 0) & (draws < 1) & (abs(draws - q_max) > 2e-6)]
            found = [wrong[choose(run, stream_starting_at(u, numeric.rng))] for u in draws]
            numeric.agree(
                "picks that differ", np.sum(found != (draws < q_max)), 0, tolerance=0, wrong=wrong
            )


def stream_starting_at(u, rng):
    """Its first uniform is `u`."""
    source = stream.stream_from(rng)
    source[:2] = int(u * 2**64), -source[3]
    return source
