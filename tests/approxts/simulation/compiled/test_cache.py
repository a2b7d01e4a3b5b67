"""Compiled code is kept between runs, and is never stale."""

import os
import subprocess
import sys

import pytest

from tests.support import GAUSSIAN, copy_of_project, experiment, text

FILES = {
    "constants.py": "STEP = 1\n",
    "inner.py": "from approxts.simulation.compiled.compiler import subroutine\n"
    "from constants import STEP\n"
    "@subroutine\ndef rise(x):\n    return x + STEP\n",
    "outer.py": "import inner\nfrom approxts.simulation.compiled.compiler import entry_point\n"
    "def times(factor):\n    @entry_point\n    def compute(x):\n"
    "        return factor * inner.rise(x)\n    return compute\n",
}
ASK = "import outer\nf = outer.times(2)\nprint(f(10), 'kept' if f.stats.cache_hits else 'compiled')"


def python(folder, program, **environment):
    environment = (
        os.environ | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder / "cache")} | environment
    )
    command = [sys.executable, "-B", "-c", program]
    finished = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.strip()


def edit(path, old, new):
    assert old in text(path)
    path.write_text(text(path).replace(old, new), encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    assert python(tmp_path, ASK) == "22 compiled"
    return tmp_path


def test_it_is_kept_until_something_that_it_uses_changes(folder):
    assert python(folder, ASK) == "22 kept"
    edit(folder / "inner.py", "x + STEP", "x - STEP")
    assert python(folder, ASK) == "18 compiled"
    edit(folder / "constants.py", "1", "3")
    assert python(folder, ASK) == "14 compiled"
    assert python(folder, ASK, NUMBA_CPU_NAME="generic") == "14 compiled"
    assert python(folder, f"import numpy\nnumpy.__version__ += '1'\n{ASK}") == "14 compiled"


def test_an_edit_after_the_import_does_not_poison_it(folder):
    edited = FILES["inner.py"].replace("+", "-")
    late = f"import outer\nopen('inner.py', 'w').write({edited!r})\n{ASK}"
    assert python(folder, late) == "22 compiled"
    assert python(folder, ASK) == "18 compiled"


def test_closures_from_different_processes_do_not_collide(folder):
    assert python(folder, ASK.replace("times(2)", "times(3)")) == "33 compiled"
    assert python(folder, "import outer\nprint(*(outer.times(k)(10) for k in (2, 3)))") == "22 33"


def test_damage_and_nowhere_to_write_only_cost_time(folder):
    [entry] = folder.glob("**/compiled/*")
    whole, middle = entry.read_bytes(), entry.stat().st_size // 2
    for damaged in (b"", whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]):
        entry.write_bytes(damaged)
        assert python(folder, ASK) == "22 compiled"
    assert python(folder, ASK) == "22 kept"
    assert python(folder, ASK, HOME=os.devnull, XDG_CACHE_HOME=os.devnull) == "22 compiled"


def test_a_write_that_fails_leaves_no_file(folder):
    """A limit on a file's size stops the write part of the way, as a full disk would."""
    [entry] = folder.glob("**/compiled/*")
    half = entry.stat().st_size // 2
    entry.unlink()
    limit = f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({half}, {half}))"
    assert python(folder, f"{limit}\n{ASK}") == "22 compiled"
    assert list(entry.parent.iterdir()) == []


@pytest.mark.slow
def test_the_real_loop_is_kept_and_sees_an_edit_three_calls_down(tmp_path):
    program = (
        "import approxts\nfrom numba.core import event\n"
        "with event.install_recorder('numba:compile') as compiled:\n"
        f"    print(approxts.simulate({experiment(GAUSSIAN)}).regret[0, -1], bool(compiled.buffer))"
    )
    first, again = (
        python(copy_of_project(tmp_path), program).split(),
        python(tmp_path, program).split(),
    )
    assert (first[1], again) == ("True", [first[0], "False"])
    edit(tmp_path / "approxts/simulation/compiled/stream.py", "np.uint64(24)", "np.uint64(23)")
    assert python(tmp_path, program).split()[0] != first[0]
