"""The sum of a tail that is a few power laws, from its integrals over a few equal panels."""

from itertools import pairwise

from mpmath import MPContext, mpf

FLAT = 2.0**-200  # a slope or a misfit that is only rounding
MOST_POWERS = 4


def rest_of_series(ctx: MPContext, terms: list[mpf]) -> mpf | None:
    """The sum of the terms still to come, or None unless they obey a short linear recurrence.

    Power laws in x, with or without log factors, obey Δᵏt + Σ cⱼΔʲt = 0 on equal panels. They all
    decay if every cⱼ is positive, and summing the recurrence then gives the series.
    """
    if not any(terms):
        return ctx.zero
    if not all(terms):
        return None
    differences = [[term / terms[0] for term in terms]]
    for order in range(1, MOST_POWERS + 1):
        differences.append([later - earlier for earlier, later in pairwise(differences[-1])])
        rows = list(zip(*differences, strict=False))  # each is t, Δt, …, Δᵏt at one panel
        c = _fit_recurrence(ctx, rows[:order])
        if c is None:
            return None
        fits_the_rest = all(abs(ctx.fdot(c, row)) <= FLAT * abs(row[0]) for row in rows[order:])
        if not fits_the_rest:
            continue
        if min(c) <= FLAT:
            return ctx.inf
        from_last_row = terms[0] * ctx.fdot(c[1:], rows[-1]) / c[0]
        already_given = ctx.fsum(terms[len(rows) - 1 :])
        return from_last_row - already_given
    return None


def _fit_recurrence(ctx: MPContext, rows: list[tuple[mpf, ...]]) -> list[mpf] | None:
    """The coefficients, ending in 1, that take each of these rows to 0."""
    lower_orders = [row[:-1] for row in rows]
    targets = [-row[-1] for row in rows]
    try:
        return [*ctx.lu_solve(lower_orders, targets), 1]
    except (ZeroDivisionError, TypeError):  # mpmath raises either on a singular matrix
        return None
