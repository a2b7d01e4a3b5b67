"""How many independent draws a sampler's dependent ones are worth."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.fft import irfft, rfft
from scipy.stats import rankdata

from constructions.numerics.inputs import Array

FEWEST_STEPS = 4  # of each interleaved chain, for ArviZ


def effective_draws(draws: Array, choices: NDArray[np.intp]) -> float:
    """ArviZ's effective sample size, for the slowest among the arms' draws and the choices.

    It sees only ranks, so no increasing transform of the draws changes it.
    """
    from arviz_stats.base import array_stats  # slow to import, and a log alone does not need it

    n = len(draws)
    series = np.vstack([rankdata(draws.T, axis=1), choices == np.bincount(choices).argmax()])
    series = series[np.ptp(series, axis=1) > 0]
    if not len(series):
        return float(n)
    correlations = _autocorrelations(series)[:, 1 : n // FEWEST_STEPS + 1]
    slowest, peak = np.unravel_index(correlations.argmax(), correlations.shape)
    # Flattening w walkers, as emcee does, hides their dependence at lag w. So it is undone.
    walkers = int(peak) + 1
    chains = series[slowest, : n - n % walkers].reshape(-1, walkers).T
    sizes = (array_stats.ess(each, method="mean") for each in (chains, series[slowest][None]))
    return float(min(n, *sizes))


def _autocorrelations(series: Array) -> Array:
    centred = series - series.mean(axis=1, keepdims=True)
    sums = irfft(abs(rfft(centred, 2 * series.shape[1])) ** 2)
    return sums / sums[:, :1]


def effective_between_calls(first: Sequence[Array], second: Sequence[Array]) -> float:
    """The same, from how far two calls' counts lie apart, over many states.

    This sees what the order of one call's draws cannot show, as when a chain is shuffled.
    """
    draws = float(first[0].sum())
    one, other = np.array(first) / draws, np.array(second) / draws
    both = (one + other) / 2
    apart, per_draw = ((one - other) ** 2).sum() / 2, (both * (1 - both)).sum()
    return min(draws, per_draw / apart) if apart else draws
