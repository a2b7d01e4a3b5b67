"""Finding the paper that a folder of checks is about, without running them."""

import importlib
import sys
from pathlib import Path

from approxts.claims.paper import Paper
from approxts.errors import described
from constructions.errors import InputError


def load_paper(folder: Path) -> Paper:
    """This imports the folder's conftest.py as pytest would, and calls its hook."""
    conftest = folder.resolve() / "conftest.py"
    if not conftest.is_file():
        raise InputError(f"paper must be a folder with a conftest.py, and {folder} is not")
    # As for pytest, the import starts from the first folder that is not a package.
    root = next(parent for parent in conftest.parents if not (parent / "__init__.py").exists())
    sys.path.insert(0, str(root))
    module_name = ".".join(conftest.relative_to(root).with_suffix("").parts)
    try:
        hook = getattr(importlib.import_module(module_name), "pytest_approxts_paper", None)
        paper = hook() if hook else None
    except Exception as error:
        raise InputError(f"{conftest} raised {described(error)}") from error
    if not isinstance(paper, Paper):
        raise InputError(f"{conftest} must define pytest_approxts_paper, which returns a Paper")
    return paper
