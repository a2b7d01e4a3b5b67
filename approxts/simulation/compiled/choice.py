"""Picking an index, in compiled code."""

from approxts.simulation.compiled.compiler import inlined, subroutine
from approxts.simulation.compiled.stream import Stream, uniform
from constructions.numerics.inputs import Array


@inlined
def uniform_index(size: int, stream: Stream) -> int:
    """An index below `size`, each as likely as the others."""
    return int(uniform(stream) * size)


@subroutine
def largest(values: Array, stream: Stream) -> int:
    """The index of the largest value, with ties broken uniformly."""
    # Two running maxima take turns, so that the processor can work on both at once.
    top = other = values[0]
    for index in range(len(values)):
        larger = values[index] if values[index] > top else top
        top = other
        other = larger
    top = max(top, other)

    # Sums need no branch, and the sum of a single leader's index is that index.
    index_sum = 0
    leaders = 0
    for index in range(len(values)):
        if values[index] == top:
            index_sum += index
            leaders += 1
    if leaders <= 1:
        return index_sum

    chosen = -1
    for _ in range(1 + uniform_index(leaders, stream)):
        chosen += 1
        while values[chosen] != top:
            chosen += 1
    return chosen


@inlined
def weighted_index(weights: Array, stream: Stream) -> int:
    """An index drawn in proportion to its weight. Rounding never selects a zero weight."""
    total = 0.0
    for weight in weights:
        total += weight
    remaining = uniform(stream) * total
    chosen = 0
    for index in range(len(weights)):
        if weights[index] > 0 and remaining >= 0:
            remaining -= weights[index]
            chosen = index
    return chosen
