"""The plot of mean regret."""

import csv

from approxts import simulate
from approxts.simulation.plots.regret import regret_plot
from tests.support import GAUSSIAN, experiment

EXACT = {"sampler": "exact"}


def test_names_stay_text(tmp_path):
    names = ["=1+1", r"$\broken{$", "_hidden", 'a, "b"\nc', "[bold]漢字"]
    plot = regret_plot(simulate(experiment(GAUSSIAN, *(EXACT | {"name": name} for name in names))))
    plot.save(tmp_path, "regret")
    assert len(plot.figure.legends[0].get_texts()) == len(names)
    assert [text.get_text() for text in plot.figure.legends[0].get_texts()][:3] == names[:3]
    with (tmp_path / "regret.csv").open(encoding="utf-8", newline="") as table:
        assert {row["policy"] for row in csv.DictReader(table)} == {"'=1+1", *names[1:]}
