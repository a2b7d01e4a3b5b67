"""The pages of a small paper."""

from approxts import Paper
from approxts.report.site import write_pages
from tests.approxts.report.runs import changed_run
from tests.support import text

ORDINARY_NOTE = """# Errata

% of runs is the unit, and each claim is at <id>.html.

```{note}
An example of a directive.
```
"""


def test_a_former_checks_address_leads_to_the_claim_to_see_instead(tmp_path, page):
    results = changed_run(only=["lemma-2"])
    redirects = {
        ("lemma-2", "test_moved"): "divergence-family",
        ("lemma-2", "test_deleted"): "lemma-2",
        ("divergence-family", "test_generator"): "lemma-2",  # This run still has the check.
    }
    paper = Paper(title="T", claims=results.claims, redirects=redirects)
    assert write_pages(paper, results, tmp_path) == []
    assert 'class="redirect"' not in text(tmp_path / "divergence-family.html")

    address = (tmp_path / "lemma-2.html").as_uri()
    shown = page.locator(".redirect:visible")
    page.goto(address)
    assert shown.count() == 0
    page.goto(f"{address}#test_deleted")
    assert shown.inner_text() == "This claim has no check test_deleted. Its checks follow."
    page.goto(f"{address}#test_moved")
    assert shown.inner_text() == "This claim has no check test_moved. See divergence-family."
    assert shown.get_by_role("link").get_attribute("href") == "divergence-family.html"


def test_a_note_is_read_as_plain_markdown_and_not_as_myst(tmp_path):
    (tmp_path / "errata.md").write_text(ORDINARY_NOTE)
    paper = Paper(title="T", claims=[], notes=tmp_path)
    write_pages(paper, changed_run(only=["divergence-family"]), tmp_path / "site")
    errata = text(tmp_path / "site/errata.html")
    assert "<p>% of runs is the unit, and each claim is at &lt;id&gt;.html.</p>" in errata
    assert "An example of a directive.\n</pre>" in errata
