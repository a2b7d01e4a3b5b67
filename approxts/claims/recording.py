"""What each check found travels on its pytest report, so that workers can run it."""

from collections.abc import Generator

import pytest

from approxts.claims.catalogue import CHECK
from approxts.claims.verdicts.results import Check, Status

ATTRIBUTE = "approxts_check"


def carried_by(report: pytest.TestReport) -> Check | None:
    """The check that a report is about, if it is about one."""
    text = getattr(report, ATTRIBUTE, None)
    return Check.model_validate_json(text) if text else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Function) -> Generator[None, None, None]:
    """Copy what the evidence measured into the check, and refuse one that asserted nothing."""
    if CHECK not in item.stash:
        return (yield)
    from approxts.claims.evidence.base import Evidence  # a controller never needs NumPy

    check = item.stash[CHECK]
    evidence = item.funcargs[check.kind]
    assert isinstance(evidence, Evidence)
    try:
        yield
    finally:
        evidence.copy_into(check)
    if not evidence.assertions:
        pytest.fail("the check asserted nothing", pytrace=False)
    check.status = "passed"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Put the check, with its status and any failure, on the report."""
    report = yield
    if check := item.stash.get(CHECK, None):
        if report.failed:
            check.status = _status(call)
            check.failure = _message(call.excinfo.value) if call.excinfo else str(report.longrepr)
        setattr(report, ATTRIBUTE, check.model_dump_json())
    return report


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """pytest counts an undecided check among its failures, but need not call it one."""
    check = carried_by(report) if report.failed and report.when == "call" else None
    return ("failed", "U", "UNDECIDED") if check and check.status == "undecided" else None


def _status(call: pytest.CallInfo[None]) -> Status:
    """Only an assertion that is false counts against a claim. A crash does not, nor a fixture."""
    from approxts.claims.evidence.base import Undecided

    error = call.excinfo.value if call.excinfo and call.when == "call" else None
    is_refutation = isinstance(error, AssertionError) and not isinstance(error, Undecided)
    return "failed" if is_refutation else "undecided"


def _message(error: BaseException) -> str:
    """The error, and the example that a search attached to it, on one line each."""
    notes = " ".join(getattr(error, "__notes__", ()))
    example = " ".join(notes.split())
    return f"{type(error).__name__}: {error}\n{example}".strip()
