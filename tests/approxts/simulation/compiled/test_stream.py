"""The compiled random numbers: bits, uniforms and normals."""

import numpy as np
from scipy import stats

from approxts.simulation.compiled import stream
from tests.helpers.compiled import repeated
from verify.helpers.draws import DRAWS, follows_closely


def test_random_bits(numeric):
    """The inlined generator is NumPy's SFC64, bit for bit, and its uniforms are NumPy's."""
    seed = int(numeric.rng.integers(2**63))
    state, copied = np.random.SFC64(seed).state["state"]["state"], np.zeros(4, np.uint64)
    stream.copy_stream(copied, state)
    bits = repeated(stream.next_bits, 1000, copied, kind=np.uint64)
    numeric.agree(
        "bits that differ", np.sum(bits != np.random.SFC64(seed).random_raw(1000)), 0, tolerance=0
    )
    expected = np.random.Generator(np.random.SFC64(seed)).random(1000)
    numeric.agree(
        "uniforms against NumPy's", repeated(stream.uniform, 1000, state), expected, tolerance=0
    )
    areas = stream.EDGES[1:-1] * np.diff(stream.HEIGHTS[1:])
    base = stream.TAIL * stream.HEIGHTS[1] + np.sqrt(2 * np.pi) * stats.norm.sf(stream.TAIL)
    # Each of 1024 layers is built on the last, and the top one is a difference near 1.
    numeric.agree("the ziggurat's layers against its base", areas, base, tolerance=1e-9)
    numeric.agree(
        "and so is the base's box", stream.EDGES[0] * stream.HEIGHTS[1], base, tolerance=1e-12
    )


def test_normal_draws(simulated):
    """Normals are right in the body and in both tails. So is each rare path by itself, which the
    whole would hide: the tail beyond the ziggurat, and a layer's wedge."""
    source = stream.stream_from(simulated.rng)
    draws = repeated(stream.normal, 10**7, source)
    edges = np.linspace(-4.5, 4.5, 91)
    chances = np.diff(stats.norm.cdf([-np.inf, *edges, np.inf]))

    def check(spread):
        cells = ((spread * 10 * part + 46).clip(0, 91) for part in draws.reshape(100, -1))
        counts = sum(np.bincount(each.astype(int), minlength=92) for each in cells)
        simulated.frequencies("normal draws, in cells of 0.1", counts, chances)

    check(1)
    with simulated.near_miss("a spread 0.5% too large"):
        check(1.005)
    follows_closely(
        simulated,
        "sums of neighbours",
        draws[: DRAWS * 2].reshape(-1, 2).sum(axis=1),
        stats.norm(0, 2**0.5),
    )
    for sign in (1, -1):
        tail = sign * repeated(stream._normal_at_edge, DRAWS, source, 0, sign * stream.EDGES[0])
        label = f"draws beyond {sign * stream.TAIL:.2f}"
        follows_closely(simulated, label, tail, stats.truncnorm(stream.TAIL, np.inf))
    for layer in (1, 500, 1023):
        inner, outer = stream.EDGES[layer + 1], stream.EDGES[layer]
        x = inner + 0.3 * (outer - inner)
        kept = np.count_nonzero(repeated(stream._normal_at_edge, DRAWS, source, layer, x) == x)
        low, middle, high = stats.norm.pdf([outer, x, inner])
        chance = (middle - low) / (high - low)
        label = f"points kept in layer {layer}'s wedge"
        simulated.frequencies(label, [kept, DRAWS - kept], [chance, 1 - chance])
