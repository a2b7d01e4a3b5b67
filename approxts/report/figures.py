"""Drawing a paper's figures into a folder."""

from collections.abc import Callable, Mapping
from pathlib import Path

from approxts.claims.paper import PaperFigure


def save_figures(
    figures: Mapping[str, PaperFigure], folder: Path, progress: Callable[[int, int], None]
) -> None:
    """Draw and save each figure, and tell `progress` how many of them are done."""
    for done, (name, figure) in enumerate(figures.items()):
        progress(done, len(figures))
        figure.draw().save(folder, name)
        progress(done + 1, len(figures))
