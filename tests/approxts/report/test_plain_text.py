"""Text from a results file, a paper or a note is shown, and never obeyed."""

import pytest
from markdown_it import MarkdownIt

from approxts import InputError, Paper, PaperFigure
from approxts.report.companion import Companion
from approxts.report.site import write_pages
from approxts.report.tables import markdown_table
from tests.approxts.report.runs import changed_run
from tests.support import text

TAG = "<img class=obeyed src=//localhost/x>"
NOTE = r"""---
myst: {substitutions: {word: SUBSTITUTED}}
---
## Proof

TAG {sub-ref}`today` {{ word }} $\text{TAG}$ $\href{javascript:x}{y} \style{color:red}{z}$ $\left($
[script](javascript:x) [file](../secret.txt) ![far](https://localhost/x.png) ![near](../secret.png)

<div class=obeyed>

```{include} SECRET
```
```{raw} html
TAG
```
```{eval-rst}
.. include:: SECRET
```

> ## A heading in a quotation
"""


def hostile_text(secret):
    directives = ["{raw} html\n" + TAG, f"{{include}} {secret}", "{toctree}\n"]
    fences = "".join(
        f"\n\n{'`' * size}{each}\n{'`' * size}" for each in directives for size in (3, 5)
    )
    return f'"></title>{TAG} *em* [link](x) {{sub-ref}}`today` | $x$ &amp;\n```{fences}\n# Heading'


def test_nothing_in_the_site_is_obeyed(tmp_path, page):
    for name in ("secret.txt", "secret.png"):
        (tmp_path / name).write_text("CONFIDENTIAL")
    hostile = hostile_text(tmp_path / "secret.txt")
    results = changed_run({"divergence-family#test_generator": "failed"}, only=["lemma-2"])
    results.platform, results.versions = hostile, {hostile: hostile, "approxts": hostile}
    results.paper.command, results.paper.formulas = hostile, {hostile: hostile}
    for claim in results.claims:
        claim.where = claim.statement = hostile
        claim.figures = [hostile]
        for check in claim.evidence:
            check.name += hostile
            check.description = check.file = check.source = check.correction = hostile
            check.failure, check.trusted, check.formulas = hostile, [hostile], [hostile]
            for each in check.measurements:
                each.label = each.method = each.quantity = hostile
                each.against = [hostile]
            if check.proof:
                check.proof.scope = check.proof.theorems[0].statement = hostile
    notes = tmp_path / "notes"
    notes.mkdir()
    note = NOTE.replace("TAG", TAG).replace("SECRET", str(tmp_path / "secret.txt"))
    (notes / "errata.md").write_text(note)
    (notes / "lemma-2.md").write_text(f"# {TAG} *em*\n\n{note}")
    words = dict.fromkeys(["title", "about", "citation", "install", "terms"], hostile)
    figures = {hostile: PaperFigure(None, hostile)}
    paper = Paper(**words, claims=[], notes=notes, trusted=[hostile], figures=figures)
    write_pages(paper, results, tmp_path / "site")

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for path in (tmp_path / "site").glob("*.html"):
        page.goto(path.as_uri())
        assert not page.locator(".obeyed, [href=x], [href^=javascript], math [style]").count(), path
        assert "em" not in page.locator("em").all_inner_texts(), path
        assert page.locator("h1").count() <= 1, path
    assert all(url.startswith((tmp_path / "site").as_uri()) for url in requests)
    for path in (tmp_path / "site").rglob("*.*"):
        assert b"CONFIDENTIAL" not in path.read_bytes()
    page.goto((tmp_path / "site/divergence-family.html").as_uri())
    assert page.locator(".failure pre").first.text_content().strip() == hostile
    assert page.inner_text(".summary > p") == " ".join(hostile.split())
    page.goto((tmp_path / "site/errata.html").as_uri())
    assert f"{TAG} {{sub-ref}}today {{{{ word }}}}" in page.inner_text("#proof")

    table = MarkdownIt().enable("table").render(text(tmp_path / "site/verdicts.md"))
    assert not [tag for tag in ("<img", "<em", "<a", "<pre") if tag in table]


def test_a_markdown_cell_keeps_its_text():
    results = changed_run(only=["lemma-2"])
    results.claims[0].where = "50% | a_b"
    table = markdown_table(Companion(Paper(title="T", claims=[]), results))
    assert r"| `divergence-family` | 50% \| a\_b | confirmed |" in table


def test_a_claim_cannot_take_the_search_pages_name(tmp_path):
    results = changed_run(only=["divergence-family"])
    results.claims[0].id = "search"
    with pytest.raises(InputError, match="cannot be search"):
        write_pages(Paper(title="T", claims=[]), results, tmp_path)
