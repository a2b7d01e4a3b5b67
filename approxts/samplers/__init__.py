"""The samplers that an experiment can name. A new one needs a class and a line here."""

from approxts.samplers.adversarial import Theorem1, Theorem2
from approxts.samplers.base import Sampler
from approxts.samplers.bayesian import Exact, Gibbs
from approxts.samplers.ensemble import Ensemble
from approxts.samplers.gaussian import MeanField, Scaled
from approxts.samplers.worst_case import WorstCase

SAMPLERS: dict[str, type[Sampler]] = {
    "exact": Exact,
    "scaled": Scaled,
    "mean-field": MeanField,
    "ensemble": Ensemble,
    "gibbs": Gibbs,
    "theorem-1": Theorem1,
    "theorem-2": Theorem2,
    "worst-case": WorstCase,
}
