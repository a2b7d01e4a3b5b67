"""The sum of a tail that is a few power laws, from its first panels."""

from itertools import pairwise

from mpmath import MPContext, mpf

FLAT = 2.0**-200  # a slope or a misfit that is only rounding
MOST_POWERS = 4


def rest_of_series(ctx: MPContext, terms: list[mpf]) -> mpf | None:
    """The sum of the terms still to come, or None unless they obey a short linear recurrence.

    Power laws in x, with or without log factors, obey Δᵏt + Σ cⱼΔʲt = 0 on equal panels. They all
    decay if every cⱼ is positive, and summing the recurrence then gives the series.
    """
    if not all(terms):
        return None if any(terms) else ctx.zero
    differences = [[term / terms[0] for term in terms]]
    for order in range(1, MOST_POWERS + 1):
        differences.append([later - term for term, later in pairwise(differences[-1])])
        rows = list(zip(*differences, strict=False))
        try:
            fitted = ctx.lu_solve(
                [row[:-1] for row in rows[:order]], [-row[-1] for row in rows[:order]]
            )
        except (ZeroDivisionError, TypeError):  # mpmath raises either on a singular matrix
            return None
        c = [*fitted, 1]
        if all(abs(ctx.fdot(c, row)) <= FLAT * abs(row[0]) for row in rows[order:]):
            if min(c) <= FLAT:
                return ctx.inf
            # Summed from the last row on, which leaves out the terms that were given after it.
            return terms[0] * ctx.fdot(c[1:], rows[-1]) / c[0] - ctx.fsum(terms[len(rows) - 1 :])
    return None
