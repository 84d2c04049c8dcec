"""What holds for every page, on the real runtime."""

import pytest
from playwright.sync_api import expect

from support.labs import PAGES
from support.pages import LAPTOP, PHONE, at_round, depth, press, scrolls_sideways, state, violations

# A theme changes nothing that axe's other rules look at.
COLOURS = ["color-contrast", "link-in-text-block"]
# On a phone, a lab's main buttons float over whatever scrolls by, which axe takes for crowding.
UNSTICK = """for (const each of document.querySelectorAll("[data-lab] *")) {
  if (getComputedStyle(each).position === "sticky") each.style.position = "static";
}"""
WITH_PYTHON = {slug: f"{path}index.html" for slug, path in PAGES.items()} | {
    "home": "index.html",
    "progress": "progress/index.html",
    "class": "teachers/class.html",
}


def flaws(page):
    """What axe finds in both themes, and whether the page fits 320 pixels."""
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(LAPTOP)
    found = violations(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    page.evaluate(UNSTICK)
    found += violations(page, [*COLOURS, "target-size", "scrollable-region-focusable"])
    return found + ["scrolls sideways"] * scrolls_sideways(page)


@pytest.mark.parametrize("name", WITH_PYTHON)
def test_every_lab_runs_and_the_page_is_accessible(visit, name):
    # Safari before 27 cannot switch stacks, so neither may we.
    page = visit(WITH_PYTHON[name], script="delete WebAssembly.Suspending")
    if page.locator("input[name=depth]").count():
        depth(page, "deep")
    assert violations(page) == []

    for lab in page.locator("[data-lab]:visible").all():
        lab.scroll_into_view_if_needed()
        if lab.get_attribute("data-round") == "0" and lab.locator(".transport .step").count():
            press(lab, "Step")
            at_round(lab, 1)
        for panel in reversed(lab.locator("[data-panel]:visible").all()):
            panel.click()
            expect(lab.locator(".panel:visible")).not_to_contain_text("once the labs are ready")
        expect(lab.locator(".still")).to_have_count(0)
    state(page, "python", "ready")
    assert flaws(page) == []


@pytest.mark.parametrize("half", range(2))  # one for each process
def test_every_other_page_is_accessible(visit, host, site, half):
    paths = {file.relative_to(site).as_posix() for file in site.rglob("*.html")}
    page, found = visit("about/", wait=False), {}
    for path in sorted(paths - {*WITH_PYTHON.values()})[half::2]:
        page.goto(host.url + path)
        assert page.locator("html[data-python]").count() == 0, "add it to WITH_PYTHON"
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        found[path] = flaws(page)
    assert {path: each for path, each in found.items() if each} == {}
