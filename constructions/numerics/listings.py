"""What counts as a list. Iterating a mapping, a set or a string would read the wrong thing."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from typing import Protocol, TypeAlias, TypeVar, runtime_checkable

from constructions.errors import InputError

Item_co = TypeVar("Item_co", covariant=True)
Item = TypeVar("Item")


@runtime_checkable
class Keyed(Protocol[Item_co]):
    """A mapping or a pandas Series."""

    def items(self) -> Iterable[tuple[Hashable, Item_co]]:
        """Each key with its value."""


Listing: TypeAlias = Sequence[Item] | Keyed[Item]


def in_order(name: str, value: Item) -> Item | list[object]:
    """`value` itself, or a mapping's values if its keys are their positions."""
    if isinstance(value, str | bytes | bytearray):
        raise InputError(f"{name} must be a list of numbers, not a string")
    if isinstance(value, Set):
        raise InputError(f"{name} must be a list, not a set, which has no order")
    if isinstance(value, Iterator):
        raise InputError(f"{name} must be a list, not an iterator: pass list(...) of it")
    if not isinstance(value, Keyed):
        return value
    if hasattr(value, "columns"):  # a data frame's items are its columns
        raise InputError(f"{name} must be a list or an array, not a table: pass .to_numpy() of it")
    entries = _by_key(name, value)
    if entries.keys() != set(range(len(entries))):
        raise InputError(
            f"{name} must be a list, or have the keys 0 to {len(entries) - 1}: "
            "other keys do not give an order"
        )
    return [entries[position] for position in range(len(entries))]


def paired(p: object, q: object) -> tuple[object, object]:
    """Two laws' weights in one order. Mappings are matched by key, and a missing key weighs 0."""
    if isinstance(p, Keyed) and isinstance(q, Keyed):
        p_by_key = _by_key("p", p)
        q_by_key = _by_key("q", q)
        outcomes = p_by_key | q_by_key
        p_weights = [p_by_key.get(key, 0) for key in outcomes]
        q_weights = [q_by_key.get(key, 0) for key in outcomes]
        return p_weights, q_weights
    return in_order("p", p), in_order("q", q)


def _by_key(name: str, value: Keyed[Item]) -> dict[Hashable, Item]:
    """Its entries as a dictionary. Unlike a dictionary, a Series may repeat a key."""
    pairs = list(value.items())
    entries = dict(pairs)
    has_repeats = len(entries) < len(pairs)
    has_nan = any(isinstance(key, float) and math.isnan(key) for key in entries)
    if has_repeats or has_nan:
        raise InputError(f"{name} must have distinct keys, none of them NaN")
    return entries
