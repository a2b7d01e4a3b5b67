"""Picking an index, in compiled code."""

from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.stream import Stream, uniform
from constructions.numerics.inputs import Array


@inlined
def uniform_index(size: int, stream: Stream) -> int:
    return int(uniform(stream) * size)


@subroutine
def largest(values: Array, stream: Stream) -> int:
    """The index of the largest value, with ties broken uniformly."""
    top = other = values[0]  # two running maxima overlap in the processor
    for index in range(len(values)):
        top, other = other, values[index] if values[index] > top else top
    top, best, ties = max(top, other), 0, 0
    for index in range(len(values)):
        best, ties = best + index * (values[index] == top), ties + (values[index] == top)
    if ties > 1:
        best = -1
        for _ in range(1 + uniform_index(ties, stream)):
            best += 1
            while values[best] != top:
                best += 1
    return best


@inlined
def weighted_index(weights: Array, stream: Stream) -> int:
    """An index drawn in proportion to its weight. Rounding never selects a zero weight."""
    total = 0.0
    for weight in weights:
        total += weight
    remaining, chosen = uniform(stream) * total, 0
    for index in range(len(weights)):
        if weights[index] > 0 and remaining >= 0:
            remaining, chosen = remaining - weights[index], index
    return chosen
