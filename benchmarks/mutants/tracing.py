"""A pytest plugin that writes down each check's time, and the lines that it runs."""

import json
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import coverage
import pytest

_tracer = coverage.Coverage(data_file=None, source=["approxts", "constructions"])
_checks: dict[str, dict[str, Any]] = {}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--trace-file", type=Path, help="where to write the trace")


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """Leave out the formal checks, so that the figure holds for a reviewer without Coq."""
    items[:] = [item for item in items if "formal" not in item.fixturenames]


def pytest_collection_finish() -> None:
    _tracer.start()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    _tracer.switch_context(item.nodeid)
    start = time.monotonic()
    try:
        yield
    finally:
        _checks[item.nodeid] = {"seconds": time.monotonic() - start, "lines": {}}


def pytest_sessionfinish(session: pytest.Session) -> None:
    _tracer.stop()
    data = _tracer.get_data()
    for path in data.measured_files():
        file = Path(path).relative_to(Path.cwd()).as_posix()
        for line, contexts in data.contexts_by_lineno(path).items():
            for check in filter(None, contexts):
                _checks[check]["lines"].setdefault(file, []).append(line)
    session.config.option.trace_file.write_text(json.dumps(_checks), encoding="utf-8")
