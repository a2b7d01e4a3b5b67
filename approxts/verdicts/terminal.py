"""The table that ends a run."""

from collections import Counter

import pytest

from approxts.verdicts.results import Results

COLOURS = {"failed": "red", "unchecked": "yellow", "corrected": "cyan", "cited": "blue"}


def print_verdicts(results: Results, terminal: pytest.TerminalReporter) -> None:
    terminal.write_sep("=", f"verdicts (seed {results.seed})")
    rows = [("claim", "verdict", "evidence", "key measurement")]
    for claim in results.claims:
        cited = ", ".join(results.cited_by(claim))
        remark = claim.headline + (f" (cites {cited})" if cited else "")
        rows.append((claim.id, claim.verdict, " ".join(claim.kinds) or "-", remark))
    widths = [max(len(row[column]) for row in rows) + 2 for column in range(3)]
    for number, (name, verdict, kinds, remark) in enumerate(rows):
        style = {COLOURS.get(verdict, "green") if number else "bold": True}
        terminal.write(name.ljust(widths[0]))
        terminal.write(verdict.ljust(widths[1]), **style)
        terminal.write_line((kinds.ljust(widths[2]) + remark).rstrip())
    tally = Counter(claim.verdict for claim in results.claims)
    terminal.write_line("\n" + ", ".join(f"{count} {name}" for name, count in tally.most_common()))
    for claim in results.claims:
        for check in claim.evidence:
            if check.status == "failed":
                terminal.write_line(f"\n{claim.id} failed: {check.failure}", red=True)
                terminal.write_line(f"  in {check.file}::{check.name}")
                terminal.write_line(f"  rerun: {results.rerun(claim)}")
