"""The reading grade of every page of the built site."""

from support.reading import grades


def test_the_grade_tells_hard_text_from_easy():
    easy = "<p>The cat sat.\nIt was warm.</p>" * 99
    hard = "<p>Regularization constrains parameter magnitude, mitigating variance.</p>" * 9
    assert grades(f"<main>{easy}<div class=deep>{hard}</div>")["text"] < 2
    assert grades(f"{easy}<form class=question>{hard}</form>")["questions"] > 12


def test_every_page_reads_at_grade_8_or_lower(site):
    pages = {
        f.relative_to(site).as_posix(): grades(f.read_text("utf-8")) for f in site.rglob("*.html")
    }
    assert all(pages.values())
    found = {(page, part): grade for page in pages for part, grade in pages[page].items()}
    assert {where: round(grade, 2) for where, grade in found.items() if grade > 8} == {}
