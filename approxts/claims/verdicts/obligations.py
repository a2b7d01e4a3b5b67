"""A proof's obligations: the numbered steps under its note's heading "Proof"."""

import hashlib
import json
import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from approxts.claims.verdicts.results import Check, Claim, ProofStep


def _section(note: str, heading: str) -> list[SyntaxTreeNode]:
    """The blocks under `heading`, and under any second-level heading that starts with it."""
    blocks = []
    is_inside = False
    for node in SyntaxTreeNode(MarkdownIt().parse(note)).children:
        if node.tag in ("h1", "h2"):
            title = node.children[0].content
            # A note's own title, such as "Proof of the bound", opens no section.
            is_inside = title == heading or (node.tag == "h2" and title.startswith(heading))
        elif is_inside:
            blocks.append(node)
    return blocks


def _markdown(note: str, blocks: list[SyntaxTreeNode]) -> list[str]:
    lines = note.splitlines()
    return ["\n".join(lines[slice(*block.map)]) for block in blocks if block.map]


def text_digest(statement: str, note: str) -> str:
    """It changes with any word of a claim's statement or note, and not with their line ends."""
    return hashlib.sha256(json.dumps([statement, note.splitlines()]).encode()).hexdigest()


def statement_text(note: str) -> str:
    """The Markdown under the heading "Statement", or the whole note if it has none."""
    return "\n\n".join(_markdown(note, _section(note, "Statement"))) or note


def step_texts(note: str) -> list[str]:
    """The Markdown of each step. A proof with no numbered list is one step.

    Text before the list sets the scene. Text after it is one more step, so that a slip in the
    numbering cannot hide a part of the proof.
    """
    proof = _section(note, "Proof")
    lists = [block for block in proof if block.type == "ordered_list"]
    if not lists:
        return ["\n\n".join(_markdown(note, proof))] if proof else []
    items = [item for block in lists for item in block.children]
    strays = [block for block in proof[proof.index(lists[0]) :] if block not in lists]
    strays += [block for item in items for block in item.children if _continues_a_list(block)]
    steps = _markdown(note, items)
    if strays:
        steps.append("\n\n".join(_markdown(note, strays)))
    return steps


def _continues_a_list(block: SyntaxTreeNode) -> bool:
    """Whether it holds a step that was indented by mistake, and so fell inside the one before."""
    if block.type == "ordered_list":
        return "start" in block.attrs  # a list of the step's own would start from 1
    return block.type == "paragraph" and bool(
        re.search(r"\n\s*\d+\. +\*\*", block.children[0].content)
    )


def read_steps(note: str) -> list[ProofStep]:
    """A step's title is the bold text that opens it."""
    steps = []
    for number, text in enumerate(step_texts(note), 1):
        bold = re.match(r"\d+\.\s+\*\*(.+?)\*\*", text, re.DOTALL)
        steps.append(ProofStep(number=number, title=" ".join(bold[1].split()) if bold else ""))
    return steps


def overreach(claim: Claim, check: Check) -> str | None:
    """Why `check` cannot discharge a step that it declares, if it cannot."""
    steps = {step.number: step for step in claim.steps or ()}
    for number in check.discharges or ():
        if number not in steps:
            return f"discharges step {number}, and the proof of {claim.id} has {len(steps)}"
        if check.kind == "certified" and not steps[number].is_witness:
            return f"holds at stated points only, and step {number} is not a witness"
        if check.kind not in ("symbolic", "certified"):
            return f"is {check.kind}, so it cannot discharge a step"
    return None


def written_steps(claim: Claim, checks: list[Check]) -> list[int]:
    """Steps that no check declares, or that share a check which did not pass."""

    def discharged(number: int) -> bool:
        statuses = {check.status for check in checks if number in (check.discharges or ())}
        return statuses == {"passed"}

    return [step.number for step in claim.steps or () if not discharged(step.number)]
