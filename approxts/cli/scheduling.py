"""`approxts schedule`."""

from contextlib import nullcontext
from typing import Annotated

from typer import Option

import approxts
from approxts.cli.experiments import File, Horizon, Out, Seed, Workers
from approxts.cli.numbers import count, real
from approxts.cli.output import Json, print_result, progress_bar, reserve_stdout, save_result
from approxts.files import staged


def schedule(
    file: File,
    alpha: Annotated[
        float | None,
        Option(metavar="A", parser=real, help="With --epsilon: the worst case within this budget."),
    ] = None,
    epsilon: Annotated[
        float | None, Option(metavar="E", parser=real, help="The budget ε on D_α.")
    ] = None,
    sampler: Annotated[
        str | None, Option(metavar="path.py:Name", help="Your own sampler class.")
    ] = None,
    horizon: Horizon = None,
    runs: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=count,
            help="Fresh runs for each choice. [default: what fits in about 10 s]",
        ),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    out: Out = None,
    json: Json = False,
) -> None:
    """Find how much to force each policy, for your horizon.

    It searches the schedules by simulation, and measures its choice again on fresh runs. A budget
    or a sampler takes the place of the file's policies.
    """
    from approxts.tools.audit.loading import load_class

    with staged(out) if out else nullcontext() as folder:
        printing = reserve_stdout()
        tables = approxts.read_experiment(file)
        with progress_bar("Searching") as progress:
            result = approxts.schedule(
                tables,
                alpha=alpha,
                epsilon=epsilon,
                sampler=None if sampler is None else load_class(sampler),
                horizon=horizon,
                runs=runs,
                seed=seed,
                workers=workers,
                progress=progress,
            )
        with printing:
            print_result(result, json)
        save_result(result, folder, "schedule")
