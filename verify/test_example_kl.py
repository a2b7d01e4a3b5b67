"""Section 3: scaling the covariance by 4.5² and 0.3² gives the printed errors, 2 and 1.5."""

import pytest
import sympy

from constructions import formulas
from constructions.approximations import scaled
from constructions.divergences import gaussian_divergence
from constructions.numerics.balls import ARB, ball

from .helpers.problems import SECTION_3, prior_of
from .helpers.symbols import positive, positive_definite_matrix

pytestmark = pytest.mark.claim("example-kl")

# α, the scale, the printed value, and half a unit in its last place
PRINTED = {"KL(Π,Q)": (1, "4.5", "2", "0.5"), "KL(Z,Π)": (0, "0.3", "1.5", "0.05")}


def error(ops, alpha, scale):
    return formulas.generator(ops, 1, scale ** (2 - 4 * alpha))


@pytest.mark.discharges(1)
def test_the_same_at_every_step(symbolic):
    """In two dimensions the error depends on the scale alone, not on the covariance."""
    covariance = positive_definite_matrix(2, "Sigma")
    c = positive("c")
    for alpha in (0, 1):
        full = formulas.gaussian_divergence(
            sympy, alpha, sympy.zeros(2, 1), covariance, c**2 * covariance
        )
        symbolic.equal("the error is free of the covariance", full, error(sympy, alpha, c))


@pytest.mark.discharges(2)
def test_roundings(certified):
    """Each exact value rounds to the printed one."""
    for name, (alpha, *numbers) in PRINTED.items():

        def bracket():
            scale, printed, half_unit = map(ball, numbers)
            return printed - half_unit, error(ARB, alpha, scale), printed + half_unit

        certified.increasing("rounds to the printed value", bracket, name=name)
        label = f"{name} at the scale {numbers[0]}"
        certified.value(label, lambda: bracket()[1], against=f"printed as {numbers[1]}")
    certified.headline("KL(Π,Q) at the scale 4.5")


def test_along_a_run(numeric):
    """The approximations that are simulated have those errors at each of 100 steps."""
    state = prior_of(SECTION_3)
    for arm in numeric.rng.integers(2, size=100):
        for alpha, scale, *_ in PRINTED.values():
            found = gaussian_divergence(alpha, state, scaled(state, float(scale)))
            numeric.agree(
                "the error at each of 100 steps against the formula",
                found,
                float(error(ARB, alpha, ball(scale))),
                tolerance=1e-12,
            )
        state = state.update(arm, numeric.rng.normal(0.5, 0.2))
