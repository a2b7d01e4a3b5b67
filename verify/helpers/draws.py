"""Holding draws to a law, closely enough to see a spread that is 5% off."""

import numpy as np

WIDER = 1.05
TOO_WIDE = "a spread 5% too large"
# Most of what shows a wrong spread is in the outer cells.
LEVELS = np.array([0, 0.04, 0.25, 0.75, 0.96, 1])
# That fault's n·KL is least in an exponential tail, at 0.001 n, where chance allows 66. Its
# standard deviation is √(2 n·KL), so this many draws leave it over 6 of those clear.
DRAWS = 200_000
NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(16)


def follows(simulated, label, values, law):
    """`values` are independent draws of the SciPy law `law`."""
    counts = np.bincount(np.searchsorted(law.ppf(LEVELS[1:-1]), values), minlength=len(LEVELS) - 1)
    simulated.frequencies(label, counts, np.diff(LEVELS))


def follows_closely(simulated, label, values, law):
    """The same, and draws that are 5% more spread out are refused."""
    follows(simulated, label, values, law)
    with simulated.near_miss(f"{label}, with {TOO_WIDE}"):
        follows(simulated, label, law.mean() + WIDER * (values - law.mean()), law)


def whitened(draws, mean, covariance):
    return np.linalg.solve(np.linalg.cholesky(covariance), (draws - mean).T).T


def follow_density(simulated, label, draws, log_density, regions=(0, 1)):
    """Two-armed draws follow `log_density`, wherever they fall.

    Each region is cut into cells by the gap M₂ − M₁ and by M₂, at quantiles of the first tenth of
    the draws. The other draws are counted against the density's integral over each cell. One more
    cell holds the rest of the plane, so the density's mass must be where the draws are.
    """
    pilot, fresh = np.split(draws @ [[-1, 0], [1, 1]], [len(draws) // 10])
    counts = []
    chances = []
    for region in regions:
        inside = pilot[(pilot[:, 0] > 0) == region]
        if len(inside):
            edges = np.quantile(inside, LEVELS, axis=0).T
            counts.extend(np.histogram2d(*fresh.T, edges)[0].ravel())
            chances.extend(_cell_masses(log_density, *edges).ravel())
    counts.append(len(fresh) - sum(counts))
    chances.append(max(1 - sum(chances), 0))
    simulated.frequencies(label, np.array(counts, dtype=int), chances)


def _cell_masses(log_density, gap_edges, second_edges):
    (gaps, gap_weights), (seconds, second_weights) = map(_nodes, (gap_edges, second_edges))
    gaps, seconds = np.broadcast_arrays(gaps[:, :, None, None], seconds)
    density = np.exp(log_density(np.stack([seconds - gaps, seconds], axis=-1)))
    return np.einsum("ia,iajb,jb->ij", gap_weights, density, second_weights)


def _nodes(edges):
    half = np.diff(edges)[:, None] / 2
    return edges[:-1, None] + half * (1 + NODES), half * NODE_WEIGHTS


def follow_atoms(simulated, label, draws, atoms, chances):
    """Draws from a finite law. A last cell holds any that is not an atom."""
    counts = [np.count_nonzero((draws == atom).all(axis=1)) for atom in atoms]
    simulated.frequencies(label, [*counts, len(draws) - sum(counts)], [*chances, 0])


def widened(draws):
    """Within each region, 5% further from the line M₁ = M₂."""
    gaps = draws[:, 1] - draws[:, 0]
    return np.column_stack([draws[:, 1] - WIDER * gaps, draws[:, 1]])
