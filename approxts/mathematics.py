"""The names from `constructions` that are part of the public API."""

from constructions.bounds import max_wrong_probability, theorem_1_r, theorem_2_min_z
from constructions.divergences import finite_divergence, gaussian_divergence
from constructions.mappings import (
    theorem_1_mapping,
    theorem_2_mapping,
    two_budget_mapping,
    worst_case_mapping,
)
from constructions.numerics.quadrature import density_divergence
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import Gaussian, GaussianPosterior
from constructions.posteriors.linear import LinearPosterior
