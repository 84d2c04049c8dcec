"""A right-to-left language, on the real runtime."""

import pytest
from jinja2 import Environment
from playwright.sync_api import expect

from learnloop.build.built import built_site
from learnloop.build.locales.pseudo import TAG, disguised
from learnloop.build.places import SITE
from support.english import english_in, spoken_html
from support.pages import PHONE, at_round, press, ready, scrolls_sideways


@pytest.fixture
def site():
    return built_site(("dots",), pseudo=True)


def test_a_learner_changes_language_and_keeps_their_work(visit):
    page = visit("lessons/dots/")
    question = page.locator("[data-question]").first
    question.locator("input").first.check()
    press(question, "Check")
    expect(question.locator("[data-result]")).to_be_visible()

    page.get_by_role("link", name=disguised("Pseudo")).click()
    expect(page.locator(f"html[lang={TAG}][dir=rtl]")).to_be_visible()
    lab = ready(page).locator("#edit")
    expect(question.locator("[data-result]")).to_be_visible()
    expect(page.locator("#badge--status")).to_contain_text(disguised("more questions"))
    press(lab, disguised("Step"))
    at_round(lab, 1)
    lab.locator("input[type=text][name=step_size]").fill("?")
    page.keyboard.press("Enter")
    expect(lab.locator(".refusal")).to_contain_text(disguised("is not a number"))
    shown = page.locator("body").inner_html()
    assert english_in(spoken_html(shown, also_without=[".listing", ".reference li"])).keys() == {
        "learnloop",
        "English",
    }
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="English").click()
    expect(page.locator("html[lang=en][dir=ltr] h1")).to_have_text("Watch it learn")


def test_no_english_is_left_on_the_teachers_pages(site):
    files = sorted((site / TAG).glob("teachers/**/*.html"))
    assert len(files) == 5
    for file in files:
        shown = spoken_html(file.read_text("utf-8"), also_without=[".reference li"])
        assert english_in(shown).keys() == {"learnloop", "English"}, file


def test_no_template_has_words_that_skip_the_catalogue():
    """This reaches the pages of routes, which a site of one lesson does not have."""
    for file in (SITE / "templates").glob("*.html"):
        parts = Environment().lex(file.read_text("utf-8"))
        html = "".join(text for _line, kind, text in parts if kind == "data")
        assert english_in(spoken_html(html)).keys() <= {"learnloop"}, file
