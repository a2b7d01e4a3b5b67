"""CSV files as people save them, and the line that an error names."""

import gzip
import zipfile

import pytest

from approxts import InputError, audit_log
from approxts.tools.audit.logs import csv_file
from tests.approxts.tools.audit.logs.cases import (
    ALIKE,
    CLEAN,
    FRAME,
    NAMED,
    NOISY,
    UNLIKE,
    assert_same,
)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        *(CLEAN.replace(",", each) for each in (";", "\t", " ", ", ", " | ")),
        CLEAN.replace("arm,reward", " Arm ,REWARD").replace("2,1\n", "2.0,1.0\n\n,\n"),
        CLEAN.replace("\n", ",\n").rstrip(),
        CLEAN.replace(",", "    "),
        FRAME.astype({"reward": float}).to_csv(sep=";", decimal=",", lineterminator="\r"),
        "# arm,reward\n" + "".join(f"{a:.18e},{r:.18e}\n" for a, r in FRAME.to_numpy()),
        FRAME.to_csv() + "  \n\t\n",
        FRAME.assign(arm=FRAME.arm + 1, reward=FRAME.reward > 0, note='a, "b"\nc').to_csv(),
        FRAME[["reward", "arm"]].astype(str).to_csv(quoting=1),
    ],
)
def test_a_file_as_it_is_really_saved(saved, content):
    assert_same(audit_log(UNLIKE, saved(content)))


def test_a_compressed_file_in_several_chunks(saved, monkeypatch):
    monkeypatch.setattr(csv_file, "CELLS_AT_ONCE", 3)
    assert_same(audit_log(UNLIKE, saved(gzip.compress(CLEAN.encode()), "pulls.csv.gz")))
    with pytest.raises(InputError, match="line 9: the reward"):
        audit_log(UNLIKE, saved(CLEAN + "\n1,7\n"))


def test_an_archive_that_cannot_be_read(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("pulls.csv", CLEAN)
        archive.writestr("__MACOSX/._pulls.csv", "")
    damaged = saved(gzip.compress(CLEAN.encode())[:10] + b"\xff" * 30, "damaged.gz")
    misnamed = [saved(CLEAN, f"plain.{kind}") for kind in ("zip", "xz", "tar", "bz2", "gz")]
    for path in (tmp_path / "two.zip", damaged, *misnamed):
        with pytest.raises(InputError, match=f"cannot read .*{path.name}: ."):
            audit_log(ALIKE, path)


@pytest.mark.parametrize(
    ("tables", "content", "message"),
    [
        (ALIKE, CLEAN + "1,0.5\n", "line 8: the reward must be 0, 1, True or False.* not '0.5'"),
        (ALIKE, CLEAN + "\n\n1,\n", "line 10: the reward is missing"),
        (ALIKE, CLEAN + "1", "line 8: the reward is missing"),
        (ALIKE, CLEAN + ",1\n", "line 8: the arm is missing"),
        (ALIKE, CLEAN + "7,1\n", "line 8: the arm '7' is one too many"),
        (ALIKE, CLEAN + "arm,reward\n", "line 8: the reward must be"),
        (ALIKE, "arm,reward\n0,1\n0,1\nNA,1\n", "line 4: the arm 'NA' is no whole number"),
        (ALIKE, "arm,reward\nA,1\nA,1\na,1\n", "line 4: the arm 'a' differs only in case"),
        (NAMED, "arm,reward\nz,1\ny,1\n", "line 3: the arm 'y' is not in bandit.names"),
        (ALIKE, 'arm,reward,note\n0,1,"two\nlines"\n0,2,\n', "line 4: the reward"),
        (NOISY, "arm,reward\n0,0,5\n", "line 2 has more cells.*decimal comma"),
        (NOISY, CLEAN + "0,1,2,3\n", "line 8 has 4 cells"),
        (NOISY, "arm;reward\n0;1,250\n", "line 2: the reward must .* no thousands separator"),
        (NOISY, "arm;reward\n0;1.250\n0;0,5\n", "line 3: the reward must be a number such as 0.5"),
        (ALIKE, 'arm,reward,note\r0,1,"two\rlines"\r0,2,\r', "line 4: the reward"),
        (NOISY, CLEAN + "0,inf\n", "line 8: the reward must be"),
        (NOISY, CLEAN + '"0,1\n1,1\n', "line 8 opens a quote"),
        (ALIKE, "action,click\n0,1\n", "no column 'arm'. It has 'action', 'click'.*--arm-column"),
        (ALIKE, "arm,reward,arm\n0,1,1\n", "2 columns called 'arm'"),
        (ALIKE, "arm,reward\n", "no rows"),
        (ALIKE, "", "is empty"),
        (ALIKE, CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_its_line(saved, tables, content, message):
    with pytest.raises(InputError, match=message):
        audit_log(tables, saved(content))
