"""Picking an index, in compiled code."""


from approxts.simulation.compiler import kernel
from approxts.simulation.stream import Stream, uniform
from constructions.inputs import Array


@kernel
def uniform_index(size: int, stream: Stream) -> int:
    return int(uniform(stream) * size)


@kernel
def largest(values: Array, stream: Stream) -> int:
    """The index of the largest value, with ties broken uniformly."""
    best, top, ties = 0, values[0], 1
    for index in range(1, len(values)):
        if values[index] >= top:
            ties = ties + 1 if values[index] == top else 1
            if ties == 1 or uniform(stream) * ties < 1:
                best, top = index, values[index]
    return best


@kernel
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
