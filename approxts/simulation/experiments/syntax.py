"""Parsing TOML, with a limit on the depth of keys, and the cause of a word processor's errors."""

import re
import tomllib
import unicodedata
from typing import Any

from constructions.errors import InputError

# tomllib's time and memory grow with the square of a dotted key's depth. A key of 8000 parts takes
# 1 s and 240 MB, so a file of 200 kB could exhaust the memory. No experiment needs over 3 parts.
MOST_DEPTH = 16

_BEFORE_KEY = r"(?:^[ \t\[]*+|[{,][ \t]*+)"  # a line's start, a header's, or an inline table's
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""  # bare, or in quotes
_DOT = r"[ \t]*+\.[ \t]*+"
_DEEP_KEY = re.compile(f"{_BEFORE_KEY}(?:{_KEY_PART}{_DOT}){{{MOST_DEPTH}}}", re.MULTILINE)

# What a word processor puts in place of each plain character.
_LOOKALIKES = {'"': "“”„«»″", "'": "‘’‚′", "-": "−–—‐‑", ",": "，", "=": "＝"}


def parse(text: str, name: str) -> dict[str, Any]:
    """The tables of a TOML text. `name` is what an error calls the file."""
    deep_key = _DEEP_KEY.search(text)
    if deep_key:
        line = text.count("\n", 0, deep_key.start()) + 1
        raise InputError(f"{name}: line {line} is past the limit of {MOST_DEPTH} levels in a key")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{name} is not valid TOML: its brackets are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid TOML: {_cause(text, error)}") from None


def _cause(text: str, error: ValueError) -> str:
    """A character at the error that only looks like a plain one, or else tomllib's own words."""
    lines = text.split("\n")
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    if place:
        number = int(place[1])
        column = int(place[2])
    else:  # the error is at the end of the text
        number = len(lines)
        column = 1
    for character in _suspects(lines[number - 1], column):
        remedy = _remedy(character)
        if remedy:
            described = f"U+{ord(character):04X}, {unicodedata.name(character).lower()}"
            return f"line {number} has {character!r} ({described}): {remedy}"
    return str(error)


def _suspects(line: str, column: int) -> str:
    """The characters that may have caused an error at this column.

    A bad exponent is reported at its "e", so the rest of the line is suspect, up to a comment. An
    unclosed string is reported at the line's end, and then all of the line is.
    """
    rest, _, _ = line[column - 1 :].partition("#")
    return rest.strip(" \t\r") or line


def _remedy(character: str) -> str | None:
    """What to do about a character from a word processor, or None for any other."""
    if character.isascii():
        return None
    for plain, lookalikes in _LOOKALIKES.items():
        if character in lookalikes:
            return f"type {plain} in its place"
    category = unicodedata.category(character)
    if category == "Zs":  # an unusual space
        return "type a space in its place"
    if category == "Cf":  # an invisible formatting character
        return "delete it"
    return None
