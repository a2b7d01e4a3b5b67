"""How kernels are compiled.

Nothing is cached on disk: numba's cache misses edits to a kernel that the loop calls, and it
fails in a read-only install.
"""

import inspect

from numba import njit
from numba.extending import register_jitable

from constructions import terms
from constructions.posteriors import masses

# Kernels never allocate, so reference counting, which would double a step's cost, is off.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": {"contract"}}

kernel = register_jitable(**_OPTIONS, forceinline=True)
subroutine = register_jitable(**_OPTIONS)
entry_point = njit(**_OPTIONS, nogil=True)

for _module in (terms, masses):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            subroutine(_function)
