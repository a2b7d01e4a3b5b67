"""Random numbers inside the compiled loop.

A NumPy generator is reached through a function pointer, and two such calls cost more than a whole
step should. So its SFC64 recurrence is inlined here, bit for bit, under a ziggurat for normals.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.intrinsics import stack_matrix, unlikely
from constructions.numerics.inputs import Array

Stream: TypeAlias = NDArray[np.uint64]  # the generator's state, which each draw advances
STREAM_WORDS = 4

LAYER_BITS = 10
LAYERS = 2**LAYER_BITS
# The base layer's edge for which LAYERS layers of equal area end exactly at the peak.
TAIL = 4.038849846109504


def stream_from(rng: np.random.Generator) -> Stream:
    """A new stream, seeded from `rng`."""
    seed = rng.integers(2**63, size=STREAM_WORDS)
    return np.random.SFC64(seed).state["state"]["state"]


def _layer_edges() -> Array:
    """The half-width of each layer of the ziggurat, from the base up to the peak."""
    height = math.exp(-(TAIL**2) / 2)
    area = TAIL * height + math.sqrt(2 * math.pi) * ndtr(-TAIL)
    edges = [area / height, TAIL]
    while len(edges) < LAYERS:
        height += area / edges[-1]
        edges.append(math.sqrt(-2 * math.log(height)))
    return np.array([*edges, 0.0])


EDGES = _layer_edges()
HEIGHTS = np.exp(-(EDGES**2) / 2)
SCALES = EDGES * 2.0**-53  # from a signed integer of 54 bits to a place in each layer


@inlined
def copy_stream(target: Stream, source: Stream) -> None:
    """Set `target` to the state of `source`."""
    target[0] = source[0]
    target[1] = source[1]
    target[2] = source[2]
    target[3] = source[3]


@inlined
def next_bits(stream: Stream) -> np.uint64:
    """The next 64 random bits."""
    a = stream[0]
    b = stream[1]
    c = stream[2]
    count = stream[3]
    bits = a + b + count
    stream[0] = b ^ (b >> np.uint64(11))
    stream[1] = c + (c << np.uint64(3))
    stream[2] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + bits
    stream[3] = count + np.uint64(1)
    return bits


@inlined
def uniform(stream: Stream) -> float:
    """A uniform draw from [0, 1), made of the top 53 bits."""
    return np.int64(next_bits(stream) >> np.uint64(11)) * 2.0**-53


@inlined
def exponential(stream: Stream) -> float:
    """An exponential draw with mean 1."""
    return -math.log(1 - uniform(stream))


@inlined
def _candidate(stream: Stream) -> tuple[int, float]:
    """The lowest bits choose a layer, and the rest a signed place in it."""
    bits = np.int64(next_bits(stream))
    layer = bits & (LAYERS - 1)
    return int(layer), (bits >> LAYER_BITS) * SCALES[layer]


@inlined
def normal(stream: Stream) -> float:
    """A standard normal draw."""
    layer, x = _candidate(stream)
    if unlikely(abs(x) >= EDGES[layer + 1]):
        # A subroutine's argument must be in memory, so a copy lets `stream` stay in registers.
        lent = stack_matrix(stream, 1, STREAM_WORDS)[0]
        copy_stream(lent, stream)
        x = _normal_at_edge(lent, layer, x)
        copy_stream(stream, lent)
    return x


@inlined
def fill_with_normals(values: Array, scale: float, stream: Stream) -> None:
    """Fill `values` with normal draws of mean 0 and standard deviation `scale`."""
    # No store to `values` can alias a local copy, so it stays in registers.
    local = stack_matrix(stream, 1, STREAM_WORDS)[0]
    copy_stream(local, stream)
    for index in range(len(values)):
        values[index] = scale * normal(local)
    copy_stream(stream, local)


@subroutine
def _normal_at_edge(stream: Stream, layer: int, x: float) -> float:
    """Finish a draw whose candidate lies beyond the layer above, so may be outside the curve."""
    while abs(x) >= EDGES[layer + 1]:
        if layer == 0:
            while True:  # Marsaglia's method for the tail
                excess = exponential(stream) / TAIL
                if 2 * exponential(stream) > excess * excess:
                    return math.copysign(TAIL + excess, x)
        height = HEIGHTS[layer] + uniform(stream) * (HEIGHTS[layer + 1] - HEIGHTS[layer])
        if height < math.exp(-x * x / 2):
            break
        layer, x = _candidate(stream)
    return x
