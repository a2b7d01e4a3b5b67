"""Cutting up and rearranging a note's Markdown tokens, by its sections and its proof's steps."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from markdown_it.token import Token

DEEPEST_HEADING = 6


def sections(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """Each second-level section with its heading's text. What precedes the first has none."""
    starts = [index for index, token in enumerate(tokens) if _opens_a_section(token)]
    for start, end in pairwise([0, *starts, len(tokens)]):
        section = tokens[start:end]
        if section:
            heading = section[1].content if _opens_a_section(section[0]) else ""
            yield heading, section


def _opens_a_section(token: Token) -> bool:
    return token.type == "heading_open" and token.tag == "h2" and token.level == 0


def after_each_step(tokens: list[Token], addition: Callable[[int], list[Token]]) -> list[Token]:
    """End each step of the proof with `addition(number)`. A proof with no list is one step."""
    result = []
    number = 0
    for heading, section in sections(tokens):
        if heading != "Proof":
            result += section
            continue
        for token in section:
            if _closes_a_step(token):
                number += 1
                result += addition(number)
            result.append(token)
        if number == 0:
            number = 1
            result += addition(number)
    return result


def _closes_a_step(token: Token) -> bool:
    """A step is an item of a numbered list that is inside nothing else."""
    is_numbered = token.markup in (".", ")")
    return token.type == "list_item_close" and is_numbered and token.level == 1


def nested(tokens: list[Token], note: str) -> list[Token]:
    """Move headings one level down, with anchors that differ from those of a page's other notes."""
    for token in tokens:
        if token.type == "heading_open":
            level = int(token.tag.removeprefix("h"))
            token.tag = f"h{min(level + 1, DEEPEST_HEADING)}"
            token.attrs["id"] = f"{note}--{token.attrs['id']}"
    return tokens
