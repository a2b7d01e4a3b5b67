"""Compile a kernel only as far as the loop needs it.

numba would optimise each kernel and turn it into machine code, and then do both again in every
caller. No kernel is called except from an entry point, so that would nearly double the time.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class FragmentCompiler(Compiler):
    def __init__(self, typing: object, target: Any, library: None, *rest: object) -> None:
        super().__init__(typing, target, _Fragment(target.codegen(), "kernel"), *rest)


class _Fragment(JITCodeLibrary):
    """LLVM code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> object:
        """numba's last step stores a pointer in the machine code, and there is none."""
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen
