"""Every formula that a main result's note displays is the one that the code runs."""

import re

import pytest
import sympy
from sympy.parsing.latex import parse_latex

from constructions import formulas
from tests.support import text
from verify.claims import CLAIMS
from verify.helpers.divergences import generator
from verify.test_theorem_3 import lower_bound

alpha, epsilon, delta, p, q, r, z, u, c, T, pi, lead = sympy.symbols(
    "alpha epsilon delta p q r z u c T pi L"
)
ERROR_1 = formulas.theorem_1_divergence(sympy, alpha, 1 - p, r)
ON_1, ON_2 = formulas.theorem_1_weights(1 - p, r)

# For each note: the words before and after each formula's right side, and the code's value of it.
DISPLAYED = {
    "lemma-2": {
        (r"D_\alpha(\bar\Pi, \bar Q) \le", ""): None,  # the statement itself
        ("g(u) - g(c) - g'(c)(u - c) =", ""): generator(alpha, u)
        - generator(alpha, c)
        - generator(alpha, c).diff(c) * (u - c),
    },
    "theorem-1": {
        ("q =", r"on \Omega_1"): ON_1 * pi,
        ("q =", r"on \Omega_2"): ON_2 * pi,
        ("D(p) =", ""): ERROR_1,
        ("D''(p) =", ""): ERROR_1.diff(p, 2),
        ("B =", ""): formulas.theorem_1_bound(sympy, alpha, r),
        ("B =", r"at \alpha = 1"): formulas.theorem_1_bound(sympy, 1, r),
        (r"r^\ast =", ""): formulas.theorem_1_r(sympy, alpha, epsilon),
        (r"r^\ast =", r"at \alpha = 1"): formulas.theorem_1_r(sympy, 1, epsilon),
    },
    "corollary-1": {(r"\text{Bayesian regret} \ge", ""): T * (1 - ON_1) * lead},
    "theorem-2": {
        ("D(z) =", ""): formulas.theorem_2_divergence(sympy, alpha, z),
        ("D(z) =", r"at \alpha = 0"): formulas.theorem_2_divergence(sympy, 0, z),
        (r"z^\ast =", ""): formulas.theorem_2_z(sympy, alpha, epsilon),
        (r"z^\ast =", r"at \alpha = 0"): formulas.theorem_2_z(sympy, 0, epsilon),
    },
    "corollary-2": {(r"\text{Bayesian regret} =", ""): T * lead},
    "lemma-1": {},
    "theorem-3": {
        (r"d_0(\delta, q) \ge", ""): lower_bound(0, delta, q),
        (r"d_\alpha(\delta, q) \ge", ""): lower_bound(alpha, delta, q),
        (r"q \le", r"at \alpha = 0"): formulas.theorem_3_envelope(sympy, 0, epsilon, delta),
        (r"q \le", r"for \alpha < 0"): formulas.theorem_3_envelope(sympy, alpha, epsilon, delta),
    },
}


def displayed(note):
    """Each displayed formula's right side, by the words before and after it."""
    found = {}
    for block in re.findall(r"\$\$(.*?)\$\$", note, re.DOTALL):
        for part in " ".join(block.split()).split(r"\qquad"):
            formula, word, condition = re.fullmatch(
                r"(.*?)(?:\\text\{ (at|on|for) \}(.*))?", part.strip(" .,")
            ).groups("")
            left, right = re.fullmatch(r"(.*?(?:=|\\le\b|\\ge\b))(.*)", formula).groups()
            assert (left, word + condition) not in found
            found[left, word + condition] = right.removesuffix(r"\ge 0")
    return found


def parsed(latex):
    latex = latex.replace("E[(M_1 - M_2)^+]", "L").replace(r"\left", "").replace(r"\right", "")
    latex = latex.replace(r"\frac1\delta", r"\frac{1}{\delta}").replace("g(u/c)", r"G")
    # The parser would read α(1−α) as a function of 1−α.
    latex = re.sub(r"(\\alpha|\bT) ?\(", r"\1 \\cdot (", latex)
    found = parse_latex(latex)
    return found.subs({sympy.Symbol("e"): sympy.E, sympy.Symbol("G"): generator(alpha, u / c)})


def differing(name, note):
    found = displayed(note)
    assert found.keys() == DISPLAYED[name].keys()
    symbols = alpha, epsilon, delta, p, q, r, z, u, c, T, pi, lead
    for key, code in DISPLAYED[name].items():
        if code is None:
            continue
        for shift in (0, 1):  # at two points, with no relation between the values
            point = {s: sympy.Rational(7 + 3 * i + shift, 53) for i, s in enumerate(symbols)}
            difference = (parsed(found[key]) - code).subs(point | {r: point[r] + 1})
            if not abs(difference.evalf(40, chop=True)) < 1e-30:
                yield key[0]
                break


@pytest.mark.parametrize("name", [claim.id for claim in CLAIMS if claim.main])
def test_displayed_formulas_are_the_codes(name):
    assert not list(differing(name, text(f"paper_notes/{name}.md")))


@pytest.mark.parametrize(
    ("name", "right", "wrong", "formula"),
    [
        ("theorem-1", r"^{1/(\alpha-1)}", r"^{1/(1-\alpha)}", r"r^\ast ="),
        ("theorem-1", r"(1-p)^{\alpha-2}", r"(1-p)^{\alpha-1}", "D''(p) ="),
        ("theorem-2", r"e^{-\epsilon}", r"e^{\epsilon}", r"z^\ast ="),
        ("theorem-3", r"\epsilon + \log 2", r"\epsilon - \log 2", r"q \le"),
    ],
)
def test_a_slip_in_a_note_is_noticed(name, right, wrong, formula):
    note = text(f"paper_notes/{name}.md").replace(right, wrong)
    assert list(differing(name, note)) == [formula]
