"""Parsing TOML, with a limit on the depth of keys, and the cause of a word processor's errors."""

import re
import tomllib
import unicodedata
from typing import Any

from constructions.errors import InputError

MOST_DEPTH = 16  # of a dotted key. The parser's time and memory grow with its square

_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# Comments, strings and words are matched whole, so that no search starts inside one.
_TOKEN = re.compile(
    r"#[^\n]*+"
    r'|"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']|'(?!''))*+(?:'{3,5})?"
    rf"|(?P<deep>(?:{_PART}[ \t]*+\.[ \t]*+){{{MOST_DEPTH}}})"
    rf"|{_PART}|[\"'][^\n]*+",
    re.DOTALL,
)
_PLAIN_TWINS = {"“”„«»″": '"', "‘’‚′": "'", "−–—‐‑": "-", "，": ",", "＝": "="}


def parse(text: str, name: str) -> dict[str, Any]:
    for token in _TOKEN.finditer(text):
        if token["deep"]:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(
                f"{name}: line {line} is past the limit of {MOST_DEPTH} levels in a key"
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{name} is not valid TOML: its brackets are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid TOML: {_lookalike(text, error) or error}") from None


def _lookalike(text: str, error: ValueError) -> str | None:
    """The character at the error that only looks like a plain one, if there is such."""
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    lines = text.split("\n")
    number, column = map(int, place.groups()) if place else (len(lines), 1)
    line = lines[number - 1]
    # An unclosed string is reported at the line's end, and a bad exponent at its "e".
    for character in line[column - 1 :].partition("#")[0].strip(" \t\r") or line:
        twin = next((plain for odd, plain in _PLAIN_TWINS.items() if character in odd), None)
        category = "" if character.isascii() else unicodedata.category(character)
        if twin or category in ("Zs", "Cf"):
            remedy = "delete it" if category == "Cf" else f"type {twin or 'a space'} in its place"
            described = f"U+{ord(character):04X}, {unicodedata.name(character).lower()}"
            return f"line {number} has {character!r} ({described}): {remedy}"
    return None
