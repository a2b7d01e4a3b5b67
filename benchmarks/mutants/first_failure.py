"""A pytest plugin that writes down the first test to fail, and whether an assertion failed it."""

import json
from pathlib import Path

import pytest

FAILURE = "failure.json"


def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    if call.excinfo is None or call.excinfo.errisinstance(pytest.skip.Exception):
        return
    by_assertion = call.excinfo.errisinstance((AssertionError, pytest.fail.Exception))
    if not Path(FAILURE).exists():
        Path(FAILURE).write_text(json.dumps([item.nodeid, by_assertion]), encoding="utf-8")
