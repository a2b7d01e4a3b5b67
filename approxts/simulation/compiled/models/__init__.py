"""The compiled posteriors. A new one needs a `Model` and a line here."""

from typing import Any, TypeAlias

from approxts.simulation.compiled.model import Model
from approxts.simulation.compiled.models import beta, correlated, finite, independent, linear
from constructions.posteriors import Posterior

AnyModel: TypeAlias = Model[Any]

MODELS: list[AnyModel] = [
    independent.MODEL,
    correlated.MODEL,
    linear.MODEL,
    beta.MODEL,
    finite.WITH_BERNOULLI_REWARDS,
    finite.WITH_GAUSSIAN_REWARDS,
]


def model_of(prior: Posterior) -> AnyModel | None:
    """The prior's model, if it has one. A subclass has none, since it may change the update."""
    for model in MODELS:
        if type(prior) is model.posterior and model.fits(prior):
            return model
    return None
