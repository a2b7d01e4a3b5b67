"""Cutting a Coq project down to the files that a few of its theorems need.

The cut is a guess from the names that each file declares. It is never trusted: the kernel still
checks each statement, so a wrong guess can only fail to compile.
"""

import re
from collections.abc import Collection, Mapping

from approxts.claims.proofs.coq import required_files
from approxts.claims.proofs.statements import without_comments

THEOREM = re.compile(r"^Theorem (\w+?)(?:_witness)? :.*?\bQed\.", re.DOTALL | re.MULTILINE)
IMPORT = re.compile(r"From Approxts Require (Import|Export) [\w\s]+\.")
# A name of one letter is left out, as nearly every statement binds such a name of its own.
DECLARATION = re.compile(
    r"^(?:Theorem|Lemma|Definition|Fixpoint|Record|Ltac|Notation) [\"']*(\w[\w']+?)'?[\s:]",
    re.MULTILINE,
)
FINAL_FILES = ("Theorems.v", "Witnesses.v")


def narrowed(
    files: Mapping[str, str], theorems: Collection[str], always: Collection[str]
) -> dict[str, str]:
    """The text of each file that `theorems` and their witnesses need, and of those in `always`.

    `files` has the whole project, with each file after those that it requires.
    """
    cut = dict(files)
    for name in FINAL_FILES:
        kept = THEOREM.sub(
            lambda theorem: theorem[0] if theorem[1] in theorems else "",
            without_comments(files[name]),
        )
        cut[name] = _with_fewer_imports(kept, files)
    needed = _with_requirements([*FINAL_FILES, *always], cut)
    return {name: cut[name] for name in needed}


def _with_fewer_imports(text: str, files: Mapping[str, str]) -> str:
    """Each import is replaced by those of the files behind it that declare a name in `text`."""
    words = set(re.findall(r"[\w']+", text))

    def replacement(sentence: re.Match[str]) -> str:
        offered = _with_requirements(required_files(sentence[0] + " "), files)
        used = [name for name in offered if words.intersection(DECLARATION.findall(files[name]))]
        modules = " ".join(name.removesuffix(".v") for name in used)
        return f"From Approxts Require {sentence[1]} {modules}." if used else ""

    return IMPORT.sub(replacement, text)


def _with_requirements(names: Collection[str], files: Mapping[str, str]) -> list[str]:
    """`names` and all that they require, however indirectly, in the project's order."""
    needed = set(names)
    for name in reversed(list(files)):
        if name in needed:
            needed.update(required_files(files[name]))
    return [name for name in files if name in needed]
