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

Stream: TypeAlias = NDArray[np.uint64]

LAYERS = 1024
# The base layer's edge for which LAYERS layers of equal area end exactly at the peak.
TAIL = 4.038849846109504


def stream_from(rng: np.random.Generator) -> Stream:
    return np.random.SFC64(rng.integers(2**63, size=4)).state["state"]["state"]


def _layer_edges() -> Array:
    height = math.exp(-(TAIL**2) / 2)
    area = TAIL * height + math.sqrt(2 * math.pi) * ndtr(-TAIL)
    edges = [area / height, TAIL]
    while len(edges) < LAYERS:
        height += area / edges[-1]
        edges.append(math.sqrt(-2 * math.log(height)))
    return np.array([*edges, 0.0])


EDGES = _layer_edges()
HEIGHTS, SCALES = np.exp(-(EDGES**2) / 2), EDGES * 2.0**-53


@inlined
def copy_stream(target: Stream, source: Stream) -> None:
    target[0], target[1], target[2], target[3] = source[0], source[1], source[2], source[3]


@inlined
def next_bits(stream: Stream) -> np.uint64:
    a, b, c, count = stream[0], stream[1], stream[2], stream[3]
    bits = a + b + count
    stream[0] = b ^ (b >> np.uint64(11))
    stream[1] = c + (c << np.uint64(3))
    stream[2] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + bits
    stream[3] = count + np.uint64(1)
    return bits


@inlined
def uniform(stream: Stream) -> float:
    return np.int64(next_bits(stream) >> np.uint64(11)) * 2.0**-53


@inlined
def exponential(stream: Stream) -> float:
    return -math.log(1 - uniform(stream))


@inlined
def _candidate(stream: Stream) -> tuple[int, float]:
    """The low ten bits choose a layer, and the rest a signed place in it."""
    bits = np.int64(next_bits(stream))
    layer = bits & (LAYERS - 1)
    return int(layer), (bits >> 10) * SCALES[layer]


@inlined
def normal(stream: Stream) -> float:
    layer, x = _candidate(stream)
    if unlikely(abs(x) >= EDGES[layer + 1]):
        lent = stack_matrix(stream, 1, 4)[0]  # a stream that a subroutine sees must live in memory
        copy_stream(lent, stream)
        x = _normal_at_edge(lent, layer, x)
        copy_stream(stream, lent)
    return x


@inlined
def fill_with_normals(values: Array, scale: float, stream: Stream) -> None:
    local = stack_matrix(stream, 1, 4)[0]  # no store to `values` can alias it
    copy_stream(local, stream)
    for index in range(len(values)):
        values[index] = scale * normal(local)
    copy_stream(stream, local)


@subroutine
def _normal_at_edge(stream: Stream, layer: int, x: float) -> float:
    while abs(x) >= EDGES[layer + 1]:
        while layer == 0:
            excess = exponential(stream) / TAIL
            if 2 * exponential(stream) > excess * excess:
                return math.copysign(TAIL + excess, x)
        height = HEIGHTS[layer] + uniform(stream) * (HEIGHTS[layer + 1] - HEIGHTS[layer])
        if height < math.exp(-x * x / 2):
            break
        layer, x = _candidate(stream)
    return x
