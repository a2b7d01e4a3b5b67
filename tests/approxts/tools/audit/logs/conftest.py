"""A fixture that writes a file for a test to read."""

import pytest


@pytest.fixture
def saved(tmp_path):
    def save(content, name="pulls.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save
