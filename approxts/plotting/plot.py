"""A figure with its data, and the look that all figures share."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from approxts.files import write_csv

# Okabe and Ito's colours, without the yellow. Dashes tell the lines apart in grey too.
COLOURS = ("#000000", "#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
DASHES = ("-", "-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))

STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    "pdf.fonttype": 42,
    "text.parse_math": True,
    "text.usetex": False,
}


Arguments = ParamSpec("Arguments")


def styled(draw: Callable[Arguments, "Plot"]) -> Callable[Arguments, "Plot"]:
    return matplotlib.rc_context(STYLE)(draw)


def line(index: int) -> dict[str, Any]:
    laps, colour = divmod(index, len(COLOURS))  # a colour that comes round again has other dashes
    return {"color": COLOURS[colour], "linestyle": DASHES[(index + laps) % len(DASHES)]}


@contextmanager
def _rendering() -> Iterator[None]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the table still has the name
        yield


class NotebookFigure(Figure):
    """A notebook shows a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        with io.BytesIO() as image, _rendering():
            self.savefig(image, format="png")
            return image.getvalue()


def blank(width: float, height: float) -> Figure:
    return NotebookFigure(figsize=(width, height), layout="constrained")


def panels(
    count: int, width: float, height: float, sharex: bool = False, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    figure = blank(width, height)
    return figure, list(figure.subplots(1, count, squeeze=False, sharex=sharex, sharey=sharey)[0])


def legend(figure: Figure, handles: Sequence[Artist], labels: Sequence[str], columns: int) -> None:
    """Below the panels. Labels may be users' text, so they are never read as markup."""
    box = figure.legend(handles, ["name"] * len(labels), loc="outside lower center", ncols=columns)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)


class Plot(NamedTuple):
    """A Matplotlib figure, and the table of the data behind it."""

    figure: Figure
    header: Sequence[str]
    rows: Iterable[Sequence[object]]

    def save(self, folder: Path, name: str) -> None:
        with _rendering():
            self.figure.savefig(folder / f"{name}.png", dpi=200)
            self.figure.set_layout_engine("none")  # it is laid out now, and that takes a while
            self.figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
        write_csv(folder / f"{name}.csv", self.header, self.rows)
