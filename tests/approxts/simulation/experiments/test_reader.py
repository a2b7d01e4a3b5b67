"""Experiment files as people save them, and those that cannot be read."""

import numpy as np
import pytest

from approxts import InputError, read_experiment
from approxts.simulation.experiments.reader import load
from tests.support import ROOT

TEXT = (ROOT / "examples/section-6-1.toml").read_text()


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.name
)
def test_examples_load(path):
    assert load(path).policies


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("= 1000", "= 1e3").encode(),
    ],
    ids=["byte-order mark", "Windows line ends", "1e3"],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "file.toml").write_bytes(content)
    assert load(tmp_path / "file.toml") == load(ROOT / "examples/section-6-1.toml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("utf-16"), "UTF-8 encoding"),
        (TEXT.encode("utf-16-le"), "UTF-8 encoding"),
        (f"# é\n{TEXT}".encode("cp1252"), "UTF-8 encoding"),
        (b"horizon = = 1", "not valid TOML.*line 1"),
        (b"a = " + b"[" * 10**5, "not valid TOML"),
        (b"#" * (32 * 2**20 + 1), "limit of 32 MiB"),
        (b"a" + b".a" * 16000 + b" = 1", "line 1 is past the limit of 16 levels"),
        (b"\n[format" + b' . "a"' * 2000 + b"]", "line 2 is past the limit of 16 levels"),
        (b"x = {a" + b".'a'" * 2000 + b" = 1}", "past the limit of 16 levels"),
        (b"x = {b = 1, a" + b'.","' * 2000 + b" = 1}", "past the limit of 16 levels"),
        (b"[[ a" + b".a" * 2000 + b"]]", "past the limit of 16 levels"),
        ("kind = “beta”".encode(), 'line 1 has .* left double quotation mark.: type " in its'),
        ('kind = "beta”\nruns = 1'.encode(), "line 1 has .* right double quotation mark"),
        ("\nmeans = [1, −1]".encode(), "line 2 has .* minus sign.: type - in its place"),
        ("epsilon = 1e–3".encode(), "en dash.: type - in its place"),
        ("runs =\u00a01".encode(), "no-break space.: type a space"),
        ("runs\u200b = 1".encode(), "zero width space.: delete it"),
        ('name = "“α”" x  # −'.encode(), "Expected newline"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files(tmp_path, content, message):
    (tmp_path / "file.toml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_experiment(tmp_path / "file.toml")


def test_dots_in_comments_text_and_numbers_are_not_levels_of_a_key(tmp_path):
    dotted = "a." * 50
    lines = [f"# {dotted}", f"# from NumPy, {np.zeros(20)}", f"name = '{dotted}'"]
    lines.append(f"means = {[0.5] * 1000}")
    (tmp_path / "file.toml").write_text("\n".join(lines))
    assert read_experiment(tmp_path / "file.toml") == {"name": dotted, "means": [0.5] * 1000}
