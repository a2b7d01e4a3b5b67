"""The rule on one panel is exact to its degree, and its error bound covers a hidden peak."""

import math

import mpmath

from constructions.numerics.quadrature.integrand import Integrand
from constructions.numerics.quadrature.pieces import Piece
from constructions.numerics.quadrature.rule import Rule


def panel_of(density, digits=3):
    """The panel of the whole line from s = 0 to 1, with `density` given as a function of s."""
    ctx = mpmath.MPContext()

    def in_x(x):
        return density(mpmath.asinh(x)) / mpmath.hypot(1, x)

    rule = Rule(Integrand(ctx, ctx.one, in_x, in_x, digits))
    panel = rule.panel(Piece(ctx, -ctx.inf, ctx.inf), ctx.zero, ctx.one)
    return panel.integrals[0], panel.errors[0]


def test_the_rule(numeric):
    """At 3 digits it is exact to degree 16, and at 15 digits to degree 36. Its error is the last
    three degrees' coefficients."""
    for digits, most in ((3, 16), (15, 36)):
        for degree in (1, 2, *range(most - 3, most + 1)):
            integral, error = panel_of(lambda s: 100 + mpmath.chebyt(degree, 2 * s - 1), digits)
            exact, is_last = 0 if degree % 2 else 1 / (1 - degree**2), int(degree > most - 3)
            numeric.agree(
                "a Chebyshev polynomial's integral", integral - 100, exact, tolerance=1e-15, scale=1
            )
            numeric.agree(
                "its error estimate", error, is_last, tolerance=1e-15, scale=1, degree=degree
            )


def test_a_peak_between_nodes(numeric):
    """A panel's error bound covers its true error, wherever in it a narrow peak hides, and
    whichever of the peak's sides is the steeper."""
    places = (0.003, 0.12, 0.26, 0.45, 0.55, 0.88, 0.997)  # nodes are up to 0.1 apart
    cases = [(place, 1000, 1000) for place in places]
    for place in (0.009, 0.0375, 0.45):  # each is just short of a node
        cases += [(place, 3000, math.inf), (1 - place, math.inf, 3000)]
    cases += [(0.45, 300, 30000), (0.55, 30000, 300)]
    for place, left, right in cases:

        def peak(s):
            return mpmath.exp(min(left * (s - place), right * (place - s)))

        integral, bound = panel_of(peak)
        error = abs(integral - (1 - peak(0)) / left - (1 - peak(1)) / right)
        numeric.at_most(
            "the error is within its bound", float(error), float(min(bound, 2)), place=place
        )
    for slope in (lambda s: mpmath.exp(-100 * s), lambda s: mpmath.exp(100 * (s - 1))):
        numeric.less("a steep slope is not taken for a peak", float(panel_of(slope)[1]), 1)
