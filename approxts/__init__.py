"""A verification suite and proof companion for *Thompson Sampling with Approximate Inference*.

These names are the whole public API. Each is imported on first use, so that the calculators do
not wait for SymPy, SciPy, numba or Matplotlib.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from approxts.auditing.run import Audit, audit
    from approxts.calculators.bound import Bound, bound
    from approxts.calculators.divergence import divergence
    from approxts.experiments.reader import read_experiment
    from approxts.samplers.user import Problem, SamplerError
    from approxts.simulation.simulate import Simulation, simulate
    from constructions.bounds import max_wrong_probability, theorem_1_r, theorem_2_min_z
    from constructions.divergence import finite_divergence, gaussian_divergence
    from constructions.errors import InputError
    from constructions.mappings import theorem_1_mapping, theorem_2_mapping, worst_case_mapping
    from constructions.posteriors.beta import BetaPosterior
    from constructions.posteriors.finite import FinitePosterior
    from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
    from constructions.quadrature import density_divergence

_EXPORTS = {
    "approxts.auditing.run": ["Audit", "audit"],
    "approxts.calculators.bound": ["Bound", "bound"],
    "approxts.calculators.divergence": ["divergence"],
    "approxts.experiments.reader": ["read_experiment"],
    "approxts.samplers.user": ["Problem", "SamplerError"],
    "approxts.simulation.simulate": ["Simulation", "simulate"],
    "constructions.bounds": ["max_wrong_probability", "theorem_1_r", "theorem_2_min_z"],
    "constructions.divergence": ["finite_divergence", "gaussian_divergence"],
    "constructions.errors": ["InputError"],
    "constructions.mappings": ["theorem_1_mapping", "theorem_2_mapping", "worst_case_mapping"],
    "constructions.posteriors.beta": ["BetaPosterior"],
    "constructions.posteriors.finite": ["FinitePosterior"],
    "constructions.posteriors.gaussian": ["Gaussian", "GaussianPosterior"],
    "constructions.quadrature": ["density_divergence"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'approxts' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
