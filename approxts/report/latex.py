"""The table of verdicts in LaTeX that needs no package."""

import re
import unicodedata
from collections.abc import Sequence

from pylatexenc.latexencode import unicode_to_latex

from approxts.claims.verdicts.results import Finding
from approxts.report.companion import Companion
from approxts.report.markup import one_line, scripts
from approxts.report.tables import basis_cell, closing, evidence_cell, opening, verdict_cell

COLUMNS = {"Claim": 0.16, "Statement": 0.34, "Verdict": 0.12, "Basis": 0.33}  # shares of the line
BOLD = r"\textbf{%s}"
SCRIPTS = {"": "%s", "sub": r"\textsubscript{%s}", "sup": r"\textsuperscript{%s}"}
# Unicode's tags for characters such as ₂ and ².
UNICODE_SCRIPTS = {"<sub>": SCRIPTS["sub"], "<super>": SCRIPTS["sup"]}
# The default font has other signs in the places of the first two, and none for the last.
NOT_IN_THE_FONT = {"|": r"\ensuremath{|}", '"': "''", "√": r"\ensuremath{\surd}"}


def latex_table(site: Companion) -> str:
    """The text of `verdicts.tex`.

    A float cannot run over pages, so inside one the table is smaller, and has no statements.
    """
    title = BOLD % f"{_latex(site.paper.title)}: verdicts."
    head = " ".join([title, *map(_latex, opening(site))]) + r"\par\smallskip"
    notes = closing(site)
    brief_notes = {heading: lines for heading, lines in notes.items() if heading != "Terms"}
    lines = [
        r"\par\begingroup\scriptsize\raggedright\setlength{\parskip}{0pt}",
        r"\ifinner % in a float or a box",
        r"\fontsize{6}{7}\selectfont\setlength{\tabcolsep}{3pt}",
        head,
        *_short_rows(site),
        *_notes(brief_notes, separator=" "),
        r"\else",
        head,
        *_long_rows(site),
        *_notes(notes, separator="\\par\n"),
        r"\fi\par\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _notes(notes: dict[str, list[str]], separator: str) -> list[str]:
    paragraphs = []
    for heading, lines in notes.items():
        body = separator.join(map(_latex, lines))
        paragraphs.append(rf"\par\smallskip\textbf{{{heading}.}} {body}")
    return paragraphs


def _short_rows(site: Companion) -> list[str]:
    lines = [r"\begin{tabular}{@{}lllll@{}}"]
    for group, claims in site.groups.items():
        lines.append(rf"\hline {group} & Where & Verdict & Evidence & Basis \\ \hline")
        lines += [_short_row(claim) for claim in claims]
    lines.append(r"\hline\end{tabular}")
    return lines


def _short_row(claim: Finding) -> str:
    cells = [
        rf"\texttt{{{claim.id}}}",
        _latex(claim.where),
        verdict_cell(claim, BOLD),
        evidence_cell(claim),
        claim.basis or "not recorded",
    ]
    return " & ".join(cells) + r" \\"


def _long_rows(site: Companion) -> list[str]:
    lines = []
    for group, claims in site.groups.items():
        lines.append(rf"\medbreak\textbf{{{group}}}\par\nobreak\smallskip")
        lines.append(_boxed(list(COLUMNS)) + r"\nobreak\vskip2pt")
        lines += [_long_row(site, claim) for claim in claims]
    return lines


def _long_row(site: Companion, claim: Finding) -> str:
    breakable_id = re.sub("[-.]", r"\g<0>\\allowbreak ", claim.id)
    cells = [
        rf"\texttt{{{breakable_id}}}\newline {_latex(claim.where)}",
        _latex(claim.statement),
        verdict_cell(claim, BOLD),
        _latex(f"{basis_cell(site, claim)} Evidence: {evidence_cell(claim)}."),
    ]
    return _boxed(cells) + r"\vskip2pt"


def _boxed(cells: Sequence[str]) -> str:
    """A row in a box of its own, and not in a tabular, so that a page can end after it."""
    boxes = r"\hfil".join(
        rf"\parbox[t]{{{width}\linewidth}}{{\raggedright\strut {cell}\strut}}"
        for width, cell in zip(COLUMNS.values(), cells, strict=True)
    )
    return rf"\hbox to\linewidth{{{boxes}}}\nobreak\vskip2pt\hrule"


def _latex(text: str) -> str:
    """Plain text, with its subscripts and powers, in ASCII."""
    pieces = []
    for level, piece in scripts(one_line(text)):
        characters = "".join(map(_character, piece))
        pieces.append(SCRIPTS[level] % characters)
    return "".join(pieces)


def _character(character: str) -> str:
    """A character that LaTeX has no command for is shown by its code point."""
    if character in NOT_IN_THE_FONT:
        return NOT_IN_THE_FONT[character]
    match unicodedata.decomposition(character).split():
        case [tag, code_point] if tag in UNICODE_SCRIPTS:
            full_size = chr(int(code_point, base=16))
            return UNICODE_SCRIPTS[tag] % _character(full_size)
    return unicode_to_latex(character, unknown_char_policy="unihex", unknown_char_warning=False)
