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
    """Read an experiment file, to change it and pass it to `simulate`, `audit` or `schedule`.

    Only the syntax is checked here. The keys and values are checked when they are used.

    Args:
        path: A TOML file in UTF-8, of at most 32 MiB.

    Returns:
        The file's tables, as a dictionary.

    Raises:
        InputError: If the file cannot be read, is too large, or is not TOML in UTF-8.

    Example:
        >>> import approxts, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "experiment.toml")
        ...     _ = path.write_text("horizon = 100")
        ...     tables = approxts.read_experiment(path)
        >>> tables | {"runs": 20}
        {'horizon': 100, 'runs': 20}
    """
    text = read_text(Path(path), MOST_FILE_BYTES)
    return parse(text, name=str(path))


def load(source: Source, **overrides: object) -> Experiment:
    """Read and check an experiment. Each override that is not None replaces its own value."""
    tables = source if isinstance(source, Mapping) else read_experiment(source)
    given = {key: value for key, value in overrides.items() if value is not None}
    return build_experiment({**tables, **given})
