"""How many independent draws a sampler's dependent ones are worth."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.fft import irfft, rfft
from scipy.stats import rankdata

from constructions.numerics.inputs import Array

FEWEST_STEPS = 4  # ArviZ needs this many in each chain.


def effective_draws(draws: Array, choices: NDArray[np.intp]) -> float:
    """ArviZ's effective sample size, for the slowest among the arms' draws and the choices.

    It sees only ranks, so no increasing transform of the draws changes it.
    """
    # ArviZ is slow to import, and a log without saved draws does not need it.
    from arviz_stats.base import array_stats

    n = len(draws)
    is_commonest_choice = choices == np.bincount(choices).argmax()
    series = np.vstack([rankdata(draws.T, axis=1), is_commonest_choice])
    varying = series[np.ptp(series, axis=1) > 0]
    if not len(varying):
        return float(n)
    slowest, walkers = _most_correlated(varying)
    as_one_chain = slowest[np.newaxis]
    # Interleaving w walkers, as emcee does, puts their dependence at lag w, where ArviZ misses it.
    as_walkers = slowest[: n - n % walkers].reshape(-1, walkers).T
    sizes = [array_stats.ess(chains, method="mean") for chains in (as_walkers, as_one_chain)]
    return float(min(n, *sizes))


def _most_correlated(series: Array) -> tuple[Array, int]:
    """The row that has the highest autocorrelation, and the lag at which it has it."""
    longest_lag = series.shape[1] // FEWEST_STEPS
    correlations = _autocorrelations(series)[:, 1 : longest_lag + 1]
    row, column = np.unravel_index(correlations.argmax(), correlations.shape)
    return series[row], int(column) + 1


def _autocorrelations(series: Array) -> Array:
    centred = series - series.mean(axis=1, keepdims=True)
    # Padding to twice the length keeps the series' end from wrapping round to its start.
    spectrum = rfft(centred, n=2 * series.shape[1])
    sums = irfft(abs(spectrum) ** 2)
    return sums / sums[:, :1]


def effective_between_calls(first: Sequence[Array], second: Sequence[Array]) -> float:
    """The effective draws of one call, from how far two calls' counts lie apart at many states.

    This sees what the order of one call's draws cannot show, as when a chain is shuffled.
    """
    draws = float(first[0].sum())
    first_shares = np.array(first) / draws
    second_shares = np.array(second) / draws
    variance_of_a_call = ((first_shares - second_shares) ** 2).sum() / 2
    if not variance_of_a_call:
        return draws
    shares = (first_shares + second_shares) / 2
    variance_of_a_draw = (shares * (1 - shares)).sum()
    return min(draws, variance_of_a_draw / variance_of_a_call)
