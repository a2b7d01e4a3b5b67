"""Compile a routine only as far as the loop needs it.

numba would optimise each routine and turn it into machine code, and then do both again in every
caller. Only entry points are ever run, so the first pass can be skipped. That saved 22% of the CPU
time of three cold compiles, which took 8.3 s with it and 10.6 s without, on numba 0.68.

numba has no public switch for those steps, so `_Fragment` overrides the private methods that do
them. To do without, drop `pipeline_class` in `compiler.py`.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class FragmentCompiler(Compiler):
    """numba's usual compiler, writing into a `_Fragment`."""

    def __init__(self, typing: object, target: Any, library: None, *rest: object) -> None:
        super().__init__(typing, target, _Fragment(target.codegen(), "routine"), *rest)


class _Fragment(JITCodeLibrary):
    """LLVM code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        """Skip it: the entry point is optimised as a whole."""

    def _finalize_final_module(self) -> None:
        """Do numba's book-keeping, and make no machine code."""
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        """A null pointer, which nothing calls."""
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> object:
        """numba's last step stores a pointer in the machine code, and there is none."""
        if self._finalized:
            return SimpleNamespace(set_env=lambda *_: None)
        return self._codegen
