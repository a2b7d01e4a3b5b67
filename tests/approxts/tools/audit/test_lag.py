"""Telling a lag from slow learning, and from none."""

from functools import partial

from approxts import audit
from benchmarks.audit.samplers import (
    Late,
    Miscounting,
)
from tests.approxts.tools.audit.cases import EXAMPLE, TWO


def test_a_lag_is_named_and_slow_learning_is_not_a_lag():
    late = audit(EXAMPLE, partial(Late, size=(19, 0)), runs=2)
    assert late.lag == 12  # it is probed at steps 13 and 22
    assert late.diagnosis != "biased"
    assert "because it lags" in late.summary()
    assert "prior" not in " ".join(late.advice)
    assert audit(EXAMPLE, "exact:batch=20", runs=2).lag == 12
    assert audit(EXAMPLE, partial(Miscounting, size=0.25), runs=2).lag is None


def test_one_that_never_learns_is_not_said_to_lag():
    result = audit(TWO, partial(Late, size=(1000, 0)))
    assert (result.diagnosis, result.lag) == ("over-explores", None)
    assert "It learns nothing" in " ".join(result.evidence)
