"""Every figure that `approxts figures` draws and a claim can show."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from approxts.figures import paper, theory
from approxts.figures.plot import Plot
from approxts.simulation.simulate import Progress


class Entry(NamedTuple):
    draw: Callable[[], Plot]
    caption: str


FIGURES = {
    "figure-1": Entry(paper.figure_1, "The Gaussian closest to a mixture of our choosing."),
    "figure-2a": Entry(paper.figure_2a, "Posteriors after 100 steps, over 1000 runs."),
    "figure-2b": Entry(paper.figure_2b, "Regret of exact sampling, the wide Q and the narrow Z."),
    "figure-3a": Entry(paper.figure_3a, "Five policies on two arms: 1000 runs, 95% bands."),
    "figure-3b": Entry(paper.figure_3b, "The same on 50 arms, with a fresh instance in each run."),
    "theorems": Entry(
        theory.theorems, "Regret beside its prediction, in grey: 100 runs, 95% bands."
    ),
    "budget-map": Entry(theory.budget_map, "The limit of q_max as the posterior concentrates."),
    "mappings": Entry(theory.mappings, "A posterior's density, and its image under each mapping."),
}


def save_figures(names: Collection[str], folder: Path, progress: Progress) -> None:
    for done, name in enumerate(names):
        progress(done, len(names))
        FIGURES[name].draw().save(folder, name)
        progress(done + 1, len(names))
