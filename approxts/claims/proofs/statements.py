"""The text of the final statements, and a fingerprint of what each one says."""

import hashlib
import re
from pathlib import Path


def without_comments(text: str) -> str:
    """Coq's comments nest, so the innermost go first."""
    removed = 1
    while removed:
        text, removed = re.subn(r"\(\*(?:(?!\(\*).)*?\*\)", " ", text, flags=re.DOTALL)
    return text


def _sentences(path: Path) -> list[str]:
    """Without comments or layout."""
    text = without_comments(path.read_text(encoding="utf-8"))
    return [" ".join(each.split()) for each in re.split(r"\.(?:\s|$)", text) if each.strip()]


def statements(folder: Path) -> dict[str, str]:
    """Each theorem in Theorems.v, by name."""
    sentences = _sentences(folder / "Theorems.v")
    found = [re.fullmatch(r"Theorem (\w+) : (.*)", each) for each in sentences]
    return {match[1]: match[2] for match in found if match}


def fingerprint(folder: Path, statement: str) -> str:
    """It changes with the statement, with any definition that this uses, however indirectly, and
    with any notation. The generated formulas are left out: the proofs are what checks those."""
    parts = [statement, *_sentences(folder / "Satisfiable.v")]
    words = set(re.findall(r"[\w']+", statement))
    for sentence in reversed(_sentences(folder / "Definitions.v")):
        defined = re.match(r"(?:Definition|Fixpoint|Record) ([\w']+)", sentence)
        if not defined or defined[1] in words:
            parts.append(sentence)
            words.update(re.findall(r"[\w']+", sentence))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:8]
