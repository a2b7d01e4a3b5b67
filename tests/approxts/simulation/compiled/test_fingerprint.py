"""What changes a fingerprint, and what cannot have one."""

from typing import NamedTuple

import numba
import pytest

from approxts.simulation.compiled.fingerprint import Opaque, fingerprint


def test_the_order_of_a_records_fields_counts():
    def record(*fields):
        return numba.typeof(NamedTuple("Pair", [(name, int) for name in fields])(1, 2))

    assert fingerprint(record("a", "b")) == fingerprint(record("a", "b"))
    assert fingerprint(record("a", "b")) != fingerprint(record("b", "a"))


def test_a_value_that_it_cannot_see_into_is_refused():
    hidden = object()
    with pytest.raises(Opaque):
        fingerprint(lambda: hidden)
