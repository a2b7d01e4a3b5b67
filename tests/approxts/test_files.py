"""A folder gains all of its new files, or none."""

from pathlib import Path

import pytest

from approxts.files import staged


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("step", range(5))
def test_an_interruption_between_any_two_moves_is_undone(tmp_path, monkeypatch, step):
    for name in ("a", "b"):
        (tmp_path / name).write_text("earlier")
    before, moves, replace = contents(tmp_path), iter(range(100)), Path.replace

    def interrupted(source, target):
        replace(source, target)
        if next(moves) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt), staged(tmp_path) as scratch:
        (scratch / "inner").mkdir()
        for name in ("a", "b", "inner/c"):
            (scratch / name).write_text("later")
    assert contents(tmp_path) == before
