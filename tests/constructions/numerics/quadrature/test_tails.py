"""Each kind of tail is summed, called infinite or refused."""

import itertools
import math

from tests.helpers.profiles import (
    REFUSED,
    bell,
    falling,
    integrals,
    only_roughly,
    plus,
    up_to,
    usual,
    with_a_lone_zero,
)


def test_tails(numeric):
    """In log distance, each kind of tail is summed, called infinite or refused, as it should be."""
    plain, slow = bell(0), falling(1e-3)

    def late(ctx, s):
        return plus(falling(1e-6), falling(2e-6), -0.375)(ctx, s) / 0.625

    def cut_off(low, high):
        return lambda ctx, s: ctx.inf if low < s < high else plain(ctx, s)

    def beyond_1(profile):
        return plus(plain, lambda ctx, s: profile(ctx, s) * ctx.exp(-(s**-8)) if s > 0 else 0)

    terms = {
        "a light tail, with a lone zero": (with_a_lone_zero(falling(0.05), 92), 1),
        "a narrow peak": (bell(3, 0.01), 1),
        "a tail that ends near the last sample": (falling(0.031), 1),
        "one that never ends": (slow, 1),
        "four that never end": (falling(1e-6, 2e-3, 5e-3, 0.01), 4),
        "a faint one that is far slower": (plus(plain, falling(1e-18), 0.1), 1.1),
        "a far peak": (bell(700, 10), 1),
        "a second peak, from a slope within 40 decades": (plus(plain, bell(150, 2)), 2),
        "a second peak, behind a tail": (plus(falling(0.1), bell(400, 15)), 2),
        "a light tail that goes out of reach": (up_to(30, plain), 1),
        "a slow one that does so far out": (up_to(410, falling(0.084)), 1),
        "a faint one that matters until the last samples": (plus(plain, falling(0.0085), 4e-9), 1),
        "a slow tail, with a lone zero near its end": (with_a_lone_zero(slow, 750), 1),
        "a level tail": (plus(plain, lambda ctx, s: 1e-40 * (s > 20)), math.inf),
        "a rising tail": (lambda ctx, s: ctx.exp(s), math.inf),
        "one that rises out of reach": (
            up_to(30, lambda ctx, s: ctx.exp(s + (s > 0) * s**2)),
            math.inf,
        ),
        "a slow fall to a level": (plus(slow, lambda ctx, s: 1e-9 * (s > 20)), math.inf),
        "infinite between the breakpoints": (cut_off(-12, 12), math.inf),
        "infinite on one side only": (cut_off(-1, 1000), REFUSED),
        "infinite from far out": (plus(slow, cut_off(200, 1000)), REFUSED),
        "infinite between two samples": (cut_off(0.5, 1), REFUSED),
        "infinite where nothing else matters": (cut_off(50, 70), REFUSED),
        "a tail that is out of reach too soon to tell": (up_to(4, falling(0.5)), REFUSED),
        "one that is out of reach at a closer look": (only_roughly(slow), REFUSED),
        "a peak past the last sample": (bell(2000, 100), REFUSED),
        "a tail that is no power law": (beyond_1(lambda ctx, s: s**-2), REFUSED),
    }
    cases = {case: ((usual, usual, term), known) for case, (term, known) in terms.items()}
    cases |= {
        "p never ends": ((slow, usual, usual), 1),
        "q never ends, and the term is infinite": ((usual, slow, lambda ctx, s: 1), math.inf),
        "all three peak before the first step": ((bell(0.27, 0.18),) * 3, 1),
        "all three peak narrowly, far out": ((bell(590, 2),) * 3, 1),
        "p does not integrate": ((lambda ctx, s: 1, usual, usual), REFUSED),
        "the term still rises, but so does q": ((usual, late, late), 1),
    }
    units = itertools.cycle((1e30, 1, 1e-30))
    for (case, (profiles, known)), side in itertools.product(cases.items(), (1, -1)):
        found = integrals(*profiles, side=side, unit=next(units))
        expected = REFUSED if known == REFUSED else [1, 1, known]
        numeric.agree("the three integrals", found, expected, tolerance=1e-5, case=case, side=side)
    # Only toward infinity are the steps short enough for this. Toward a breakpoint it is refused.
    found = integrals(usual, usual, up_to(53, falling(0.16)), side=1, unit=1)
    numeric.agree(
        "the three integrals", found, 1, tolerance=1e-5, case="a slow tail, soon out of reach"
    )
