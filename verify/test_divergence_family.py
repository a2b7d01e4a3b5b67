"""Section 2.3: D_α(P, Q) = (1 − ∫ p^α q^(1−α)) / (α(1−α)), and its special cases."""

import mpmath
import pytest
import sympy
from flint import fmpq
from scipy.stats import entropy

from constructions import formulas, precise
from constructions.balls import rational
from constructions.divergence import finite_divergence
from constructions.quadrature import density_divergence

from .ranges import ALPHAS, BETWEEN_0_AND_1, EVERY_ALPHA, a, d, g, law, pairs_of_counts, u, unit, v

pytestmark = pytest.mark.claim("divergence-family")


def test_generator(symbolic):
    """D_α = ∫ p·g_α(q/p), and g_α is strictly convex with its minimum 0 at 1."""
    p, q = unit(u), unit(v)
    for order in EVERY_ALPHA:
        pointwise = p * g(order, q / p) + (1 - p) * g(order, (1 - q) / (1 - p))
        symbolic.equal("the two forms of D_α", d(sympy, order, p, q), pointwise)
        symbolic.equal("g(1) = 0", g(order, u).subs(u, 1), 0)
        symbolic.equal("g′(1) = 0", g(order, u).diff(u).subs(u, 1), 0)
        symbolic.equal("g″ = u^(−α−1)", g(order, u).diff(u, 2), u ** (-order - 1))
    symbolic.trusts("A function with a positive second derivative is strictly convex.")


def test_special_cases(symbolic):
    """The integrand tends to each KL's, and is Hellinger's at α = ½ and χ²'s at α = 2."""
    p, q = u, v
    for side in (a, -a):
        symbolic.limit("α → 0", p * g(side, q / p), a, 0, q * sympy.log(q / p) - q + p)
        symbolic.limit("α → 1", p * g(1 + side, q / p), a, 0, p * sympy.log(p / q) - p + q)
    symbolic.equal("α = ½", p * g(sympy.S.Half, q / p), 2 * (sympy.sqrt(p) - sympy.sqrt(q)) ** 2)
    symbolic.equal("α = 2", p * g(2, q / p), (p - q) ** 2 / (2 * q))
    for order in EVERY_ALPHA:
        symbolic.equal("D_α(P,Q) = D_(1−α)(Q,P)", p * g(order, q / p), q * g(1 - order, p / q))
    order = BETWEEN_0_AND_1
    headroom = 1 / (order * (1 - order)) - d(sympy, order, unit(u), unit(v))
    symbolic.positive("D_α < 1/(α(1−α)) for 0 < α < 1", headroom)
    symbolic.trusts("Dominated convergence, to take the limits under an integral that is finite.")


def test_three_arithmetics_agree(numeric):
    """Floats, Arb and the printed formula agree, with zeros and with α beside 0 or 1."""

    @numeric.search(order=ALPHAS, weights=pairs_of_counts(6))
    def _(order, weights):
        p, q = map(law, weights)
        # Compared on the floats' exact values, as rounding p and q is not the formula's error.
        exact = [[rational(x) for x in each] for each in (p, q)]
        enclosed = float(precise.divergence(rational(order), *exact, 64))
        # A term is exp of up to 5·log 10⁷ ≈ 80, and a series boundary costs a factor of 100.
        numeric.agree("floats against Arb", finite_divergence(order, p, q), enclosed, 1e-12)
        if min(*p, *q) > 0:
            exact = [[fmpq(x, sum(each)) for x in each] for each in weights]
            with mpmath.workdps(400):  # α may be as small as 10⁻³²⁴
                laws = [[mpmath.mpf(x) / sum(each) for x in each] for each in weights]
                printed = formulas.divergence(mpmath, mpmath.mpf(order), *laws)
                enclosed = precise.divergence(rational(order), *exact, 128).str(38, radius=False)
                numeric.agree(
                    "Arb against the formula", mpmath.mpf(enclosed), printed, 1e-30, 1e-30
                )

    numeric.headline("Arb against the formula")


def test_orientation(numeric):
    """D_0 is KL(Q, P) and D_1 is KL(P, Q), against SciPy and a textbook integral."""
    p, q = [0.2, 0.5, 0.3], [0.4, 0.4, 0.2]
    numeric.agree("D_0 = KL(Q,P)", finite_divergence(0, p, q), entropy(q, p), 1e-14)
    numeric.agree("D_1 = KL(P,Q)", finite_divergence(1, p, q), entropy(p, q), 1e-14)
    for order in (-1, 0, 0.5, 1, 2):
        numeric.record(f"D_{order}", finite_divergence(order, p, q))
    slow, fast = (lambda x: mpmath.exp(-x)), (lambda x: 2 * mpmath.exp(-2 * x))
    with mpmath.workdps(40):
        for order, known in {0: mpmath.log(2) - 0.5, 1: 1 - mpmath.log(2), 2: mpmath.inf}.items():
            found = density_divergence(order, slow, fast, [0, 1, 10, mpmath.inf], digits=30)
            numeric.agree("two exponential laws", found, known, 1e-30, alpha=order)
