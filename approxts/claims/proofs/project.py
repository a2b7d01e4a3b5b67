"""A paper's Coq files, the questions that we put to the kernel about them, and their digest."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from approxts.claims.proofs.statements import statements

# What the standard library's real numbers and classical logic rest on.
AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
)
# The proofs are loaded and not imported, so none of their names or notations can alter a statement.
PREAMBLE = """
From Approxts Require Theorems Witnesses.
From Approxts Require Import {modules}.
Set Printing Width 96.
Set Printing Depth 1000.
"""
DIVIDER = "-- next --"


class Project:
    """The files in `folder`, and those that `generate` makes in this run."""

    def __init__(self, folder: Path, generate: Callable[[], Mapping[str, str]] = dict) -> None:
        self.folder = folder
        self.generate = generate

    @cached_property
    def generated(self) -> Mapping[str, str]:
        """The text of each generated file, by its name."""
        return self.generate()

    @cached_property
    def stated(self) -> dict[str, str]:
        """Each final theorem's statement, by its name."""
        return statements(self.folder)

    @cached_property
    def _contents(self) -> dict[str, bytes]:
        paths = [self.folder / "_CoqProject", *sorted(self.folder.glob("*.v"))]
        stored = {path.name: path.read_bytes() for path in paths}
        return stored | {name: text.encode() for name, text in self.generated.items()}

    @cached_property
    def files(self) -> dict[str, str]:
        """The text of each file that `_CoqProject` lists, in its order."""
        listed = self._contents["_CoqProject"].decode().split()
        return {name: self._contents[name].decode() for name in listed if name.endswith(".v")}

    @property
    def vocabulary(self) -> list[str]:
        """The files in whose terms a statement is read."""
        return [*self.generated, "Definitions.v", "Satisfiable.v"]

    def statement_query(self, name: str) -> str:
        """Coq prints the statement only if both it and its witness are proved."""
        return (
            f"Definition stated_{name} : {self.stated[name]} := @Theorems.{name}.\n"
            f"Definition met_{name} : satisfiable stated_{name} := Witnesses.{name}_witness.\n"
            f"Check stated_{name}."
        )

    def assumption_queries(self, names: Sequence[str]) -> list[str]:
        """What those theorems and their witnesses assume, and where each allowed axiom is from."""
        proofs = ", ".join(f"@Theorems.{name}, Witnesses.{name}_witness" for name in names)
        origins = "\n".join(f"Locate {axiom}." for axiom in AXIOMS)
        return [f"Definition proofs := ({proofs}).\nPrint Assumptions proofs.", origins]

    def script(self, queries: Sequence[str]) -> str:
        """A Coq file that prints each query's answer, with `DIVIDER` between them."""
        preamble = PREAMBLE.format(modules=" ".join(Path(name).stem for name in self.vocabulary))
        return preamble + f'\nGoal True. idtac "{DIVIDER}". Abort.\n'.join(queries)

    def digest(self, *claimed: object) -> str:
        """It changes with any byte of any file, with our questions, and with `claimed`."""
        files = {name: hashlib.sha256(data).hexdigest() for name, data in self._contents.items()}
        queries = [self.statement_query(name) for name in self.stated]
        queries += self.assumption_queries(list(self.stated))
        everything = json.dumps([files, self.script(queries), claimed], sort_keys=True)
        return hashlib.sha256(everything.encode()).hexdigest()
