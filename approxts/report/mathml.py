"""LaTeX as MathML, which needs no script or font, cut up so that it wraps on a narrow screen."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

RELATIONS = set("=<>≤≥≠→∼")
SIGNS = set("+−")
OPENING = set("([{⌈")
CLOSING = set(")]}⌉")
ORDINARY = set("∞…")  # The converter takes these for operators, and TeX does not.
PRIMES = set("′″")
ACTIVE_ATTRIBUTES = ("href", "style", "class")  # LaTeX can set these, and a formula needs none.

# Lengths are in characters. A phone has room for about 30.
SHORTEST_END = 4
LONGEST_UNCUT = 12
LONGEST_SUM = 20
LONGEST_TERM = 30

# The spaces that TeX puts around an operator in the middle of a row.
RELATION_SPACE = "0.278em"
SIGN_SPACE = "0.222em"


def mathml(latex: str, display: bool) -> str:
    """The HTML for a formula, or for its source if that cannot be read."""
    try:
        rows = [_row(part) for part in _tidied(latex).split(r"\qquad")]
    except Exception:  # The converter has no base class for its errors.
        return f"<code>{html.escape(latex)}</code>"
    return "".join(_breakable(row, display) for row in rows)


def _breakable(row: list[Element], display: bool) -> str:
    """Browsers break no line inside a <math>, so a long row becomes several."""
    style = ' displaystyle="true"' if display else ""
    formulas = []
    for piece in _pieces(row):
        content = "".join(tostring(element, encoding="unicode") for element in piece)
        formulas.append(f"<math{style}><mrow>{content}</mrow></math>")
    return f'<span class="formula">{"<wbr>".join(formulas)}</span>'


def _tidied(latex: str) -> str:
    latex = re.sub(r"\\bar ?(\\Pi|\w)", r"\\overline{\1}", latex)
    # Browsers do not space operator names as TeX does.
    latex = re.sub(r"\\(log|arcsin|det)(?![a-z]|\(|\\left)", r"\\\1\\,", latex)
    return re.sub(r"(?<=[\w)}]) ?\\(log|exp)", r"\\,\\\1", latex)


def _row(latex: str) -> list[Element]:
    [row] = convert_to_element(latex)
    for element in row.iter():
        if element.text:  # The converter writes symbols as character references.
            element.text = html.unescape(element.text)
        for name in ACTIVE_ATTRIBUTES:
            element.attrib.pop(name, None)
    for element in row.iter():
        _set_as_tex_does(element)
    return list(row)


def _set_as_tex_does(element: Element) -> None:
    text = element.text or ""
    if element.tag == "mo" and text == "/":
        element.attrib.update(lspace="0", rspace="0")
    elif element.tag == "mo" and text in ORDINARY:
        element.tag = "mi"
    elif element.tag == "mi" and re.fullmatch("[Γ-Ω]", text):
        element.attrib.setdefault("mathvariant", "normal")
    elif element.tag == "msup" and element[-1].text in PRIMES:
        # A prime is raised already, so it needs no superscript.
        element.tag = "mrow"
        element[-1].tag = "mi"


def _pieces(row: list[Element]) -> Iterator[list[Element]]:
    """Cut at the relations, then at the signs of a long side, and as a last resort in brackets."""
    for side in _cut(row, RELATIONS, LONGEST_UNCUT):
        for term in _cut(side, SIGNS, LONGEST_SUM):
            yield from _cut(term, SIGNS, LONGEST_TERM, deepest=1)


def _cut(
    row: list[Element], operators: set[str], longest: int, deepest: int = 0
) -> list[list[Element]]:
    """Cut a row that is over `longest` before its words, and after its `operators`.

    An operator counts only if it is inside at most `deepest` brackets.
    """
    if _length(row) <= longest:
        return [row]
    pieces: list[list[Element]] = [[]]
    depth = 0
    for index, element in enumerate(row):
        text = _text(element)
        depth += _brackets_opened(text)
        if _is_word(element) and depth == 0:
            pieces.append([])
        pieces[-1].append(element)

        is_operator = element.tag == "mo" and text in operators and depth <= deepest
        has_left_side = len(pieces[-1]) > 1
        if is_operator and has_left_side and _length(row[index + 1 :]) >= SHORTEST_END:
            space = RELATION_SPACE if text in RELATIONS else SIGN_SPACE
            element.attrib.update(form="infix", lspace=space, rspace=space)
            pieces.append([])
    return [piece for piece in pieces if piece]


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _length(row: list[Element]) -> int:
    return sum(len(_text(element)) for element in row)


def _brackets_opened(text: str) -> int:
    opened = sum(map(text.count, OPENING))
    closed = sum(map(text.count, CLOSING))
    return opened - closed


def _is_word(element: Element) -> bool:
    """Whether it is a word such as "for" or "exp"."""
    text = _text(element)
    return text == "exp" or (element.tag == "mtext" and text.strip().isalpha())
