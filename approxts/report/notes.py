"""Reading a note or a guide as plain Markdown, with its links led to the site's pages.

It may be anyone's, so it gets no HTML, no directives and no roles, and loads nothing from afar.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from approxts.claims.verdicts.results import Check
from approxts.report.companion import Companion
from approxts.report.markup import anchor, escaped

PICTURES = (".png", ".svg", ".jpg", ".jpeg")

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, allow_labels=False)
    .use(anchors_plugin, max_level=6)
)


class Reader:
    """`pictures` gathers the files that the pages show, by the names that they use."""

    def __init__(self, site: Companion) -> None:
        self.site = site
        self.pictures: dict[str, Path] = {}

    def read(self, text: str, file: Path, page: str) -> list[Token]:
        """The tokens of `file`, for showing on `page`, without its title."""
        tokens = _MARKDOWN.parse(text)
        if tokens and tokens[0].tag == "h1":
            del tokens[:3]
        for token in tokens:
            if token.tag == "h1":
                token.tag = "h2"
            elif token.type == "fence":  # a language, and never a directive
                token.info = token.info.strip() if token.info.strip().isalnum() else "text"
            elif token.children:
                _keep_punctuation_with_formulas(token.children)
                token.children = list(self._linked(token.children, file, page))
        return tokens

    def _linked(self, tokens: list[Token], file: Path, page: str) -> Iterator[Token]:
        """A check's name is looked for in this note's claim, then in those linked just before."""
        own = self.site.page_of_file.get(file, "")
        linked: list[str] = []
        link = None
        for token in tokens:
            if token.type == "link_open":
                target, link = self._address(str(token.attrs["href"]), file, page)
                linked.insert(0, target)
                if link:
                    yield _opening(link)
            elif token.type == "link_close":
                if link:
                    yield token
                link = None
            elif token.type == "image":
                yield self._picture(token, file)
            elif token.type == "code_inline" and not link:
                yield from self._mention(token, [own, *linked], page)
            else:
                yield token

    def _address(self, href: str, file: Path, page: str) -> tuple[str, str | None]:
        """The page linked to, and the link. One to a file that has no page becomes plain text."""
        if href.startswith(("https://", "http://", "mailto:")):
            return "", href
        path, _, fragment = href.partition("#")
        target = self.site.page_of_file.get(_beside(file, path) if path else file)
        return (target, _relative(page, target, fragment)) if target else ("", None)

    def _mention(self, code: Token, claims: list[str], page: str) -> list[Token]:
        for claim in filter(None, map(self.site.claims.get, claims)):
            for check in claim.evidence:
                if check.name == code.content:
                    link = _opening(_relative(page, claim.id, anchor(check.name)))
                    return [link, code, Token("link_close", "a", -1), *_warning(check)]
        return [code]

    def _picture(self, image: Token, file: Path) -> Token:
        path = _beside(file, str(image.attrs["src"]))
        if path.suffix in PICTURES and path.is_relative_to(file.parent) and path.is_file():
            name = f"pictures/{anchor('-'.join(path.relative_to(file.parent.parent).parts))}"
            self.pictures[name] = path
            image.attrs["src"] = f"/{name}"
            return image
        return Token("text", "", 0, content=image.content)


def _beside(file: Path, href: str) -> Path:
    return (file.parent / unquote(href).replace("\0", "")).resolve()


def _relative(page: str, target: str, fragment: str) -> str:
    address = quote(posixpath.relpath(f"/{target}.html", posixpath.dirname(f"/{page}")))
    return f"{address}#{fragment}" if fragment else address


def _opening(href: str) -> Token:
    return Token("link_open", "a", 1, attrs={"href": href})


def _warning(check: Check) -> list[Token]:
    """A note speaks as if its checks had passed, so mark one that did not."""
    if check.status == "passed":
        return []
    tone = check.status if check.status in ("failed", "undecided") else "unchecked"
    badge = f' <span class="badge {tone}">{escaped(check.status)}</span>'
    return [Token("html_inline", "", 0, content=badge)]


def _keep_punctuation_with_formulas(tokens: list[Token]) -> None:
    """Or a line could start with a full stop."""
    for formula, text in pairwise(tokens):
        if (
            formula.type == "math_inline"
            and text.type == "text"
            and re.match("[,.:;]", text.content)
        ):
            formula.content += rf"\text{{{text.content[0]}}}"
            text.content = text.content[1:]


def sections(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """Each second-level section with its heading's text. What precedes the first has none."""
    starts = [i for i, token in enumerate(tokens) if _opens_a_section(token)]
    for start, end in pairwise([0, *starts, len(tokens)]):
        if start < end:
            heading = tokens[start + 1].content if _opens_a_section(tokens[start]) else ""
            yield heading, tokens[start:end]


def _opens_a_section(token: Token) -> bool:
    return token.type == "heading_open" and token.tag == "h2" and token.level == 0


def after_each_step(tokens: list[Token], addition: Callable[[int], list[Token]]) -> list[Token]:
    """End each step of the proof with `addition(number)`. A proof with no list is one step."""
    result, number = [], 0
    for heading, section in sections(tokens):
        for token in section:
            is_numbered = token.markup in (".", ")") and token.level == 1
            if heading == "Proof" and token.type == "list_item_close" and is_numbered:
                number += 1
                result += addition(number)
            result.append(token)
        if heading == "Proof" and not number:
            number = 1
            result += addition(number)
    return result
