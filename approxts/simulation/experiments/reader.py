"""Reading an experiment from a TOML file, or from a dictionary of the same shape."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from approxts.files import read_text
from approxts.simulation.bandits.fields import MOST_FILE_BYTES
from approxts.simulation.experiments.experiment import Experiment, build_experiment
from approxts.simulation.experiments.syntax import parse

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, object]


def read_experiment(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The tables of an experiment file, to change and pass to `simulate` or `audit`."""
    return parse(read_text(Path(path), MOST_FILE_BYTES), str(path))


def load(source: Source, **overrides: object) -> Experiment:
    """Each of `overrides` that is not None replaces the source's own value."""
    tables = source if isinstance(source, Mapping) else read_experiment(source)
    given = {key: value for key, value in overrides.items() if value is not None}
    return build_experiment({**tables, **given})
