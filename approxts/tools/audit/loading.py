"""Loading the class that `--sampler path.py:Name` names."""

import importlib.util
import sys
from pathlib import Path

from approxts.errors import SamplerError, described
from approxts.simulation.samplers.user import SamplerClass
from constructions.errors import InputError


def load_class(address: str) -> SamplerClass:
    """Import the file that `path.py:Name` names, and return its class."""
    file, _, name = address.rpartition(":")
    path = Path(file).expanduser()
    spec = importlib.util.spec_from_file_location(f"approxts_user_{path.stem}", path)
    if not name or spec is None or spec.loader is None:
        raise InputError(f"sampler must be written path.py:Name, not {address!r}")
    if not path.is_file():
        raise InputError(f"sampler: there is no file {path}")
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # A dataclass in the file looks its module up there.
    sys.path.append(str(path.resolve().parent))  # The file may import its neighbours.
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise SamplerError(f"importing {path} raised {described(error)}") from error
    found = getattr(module, name, None)
    if not isinstance(found, type):
        raise InputError(f"sampler: {path} has no class {name}")
    return found
