"""With pytest-xdist's workers, a run finds what one process finds."""

import pytest

from tests.approxts.claims.suite import FALSE, SAMPLED, TRUE, proof, run_suite

CLAIMS = 'claim("base"), claim("top", rests_on=["base"]), claim("sampled"), claim("bare")'
MEASURED = (
    TRUE.replace("test_true", "test_other") + "    numeric.record('x', numeric.rng.random())\n"
)
CHECKS = {"base": TRUE + MEASURED, "top": TRUE, "sampled": SAMPLED}


@pytest.fixture
def suite(tmp_path):
    def run(*arguments, **replaced):
        notes = {name: proof("So.") for name in CHECKS}
        return run_suite(tmp_path, CLAIMS, CHECKS | replaced, notes, *arguments)

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "replaced"),
    [([], {}), (["--seed=3"], {"top": FALSE}), (["-k", "not other"], {}), (["--claim=top"], {})],
)
def test_the_same_results(suite, arguments, replaced):
    alone, shared = suite(*arguments, **replaced), suite("-n2", *arguments, **replaced)
    assert shared.returncode == alone.returncode
    shared.results.seconds = alone.results.seconds
    assert shared.results.as_text() == alone.results.as_text()


def test_a_worker_that_dies_leaves_its_claim_undecided(suite):
    finished = suite("-n2", base=TRUE + "    import os\n    os._exit(1)\n")
    assert (finished.returncode, finished.verdicts[:3]) == (
        1,
        ["undecided", "undecided", "supported"],
    )
    assert "crashed" in finished.claims["base"].evidence[0].failure


def test_stopping_at_the_first_failure_still_gives_verdicts(suite):
    finished = suite("-n2", "-x", base=FALSE)
    assert (finished.returncode, finished.verdicts[0]) == (1, "failed")


@pytest.mark.parametrize(
    ("arguments", "replaced", "words"),
    [(["--claim=absent"], {}, "--claim must be one of"), ([], {"other": TRUE}, "is not declared")],
)
def test_a_mistake_is_told_once(suite, arguments, replaced, words):
    finished = suite("-n2", *arguments, **replaced)
    assert finished.returncode == pytest.ExitCode.USAGE_ERROR
    assert (finished.stdout + finished.stderr).count(words) == 1


def test_shared_work_is_done_once(suite, tmp_path):
    body = (
        "import os\n@pytest.mark.parametrize('case', range(4))\ndef test_it(numeric, case):\n"
        "    work = lambda: open('calls', 'a').write('x') and os.getpid()\n"
        "    numeric.less('a process id', 0, numeric.shared('work', work))\n"
        "    open(f'process {os.getpid()}', 'w')\n"
    )
    assert suite("-n2", base=body, top=body).returncode == 0
    assert len(list(tmp_path.glob("process *"))) == 2
    assert (tmp_path / "calls").read_text() == "x"
