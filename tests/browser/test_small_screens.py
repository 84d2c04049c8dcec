"""On a phone and a small laptop, a control is in view with what it changes."""

import re

from playwright.sync_api import expect

from support.labs import PAGES, SLUGS
from support.pages import LAPTOP, PHONE, at_round, press, scrolls_sideways, state, violations
from support.touch import swipe

DOTS = "lessons/dots/"
UNDER_TOOLBARS = 640  # pixels of a 768-pixel screen that a browser leaves for the page
TABLET = {"width": 768, "height": 1024}
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}

# Each of these gives the ids of the labs that fail.
TOO_TALL = """(labs, room) => labs.filter((lab) => {
  const top = (parts) => lab.querySelector(parts).getBoundingClientRect().top;
  const working = top(".panel-buttons") - top(".transport, .lab-body");
  return lab.offsetHeight > innerHeight || working > room;
}).map((lab) => lab.id)"""
OUT_OF_REACH = """(controls) => controls.filter((control) =>
  [[".lab-body", "start"], [".words", "end"]].some(([part, block]) => {
    control.closest(".lab").querySelector(part).scrollIntoView({ block });
    const { x, y, width, height } = control.getBoundingClientRect();
    return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }),
).map((control) => control.closest(".lab").id)"""


def test_every_lab_fits_a_small_laptop_and_keeps_its_main_control_on_a_phone(visit, host):
    # A page is laid out before Python starts. To save time it never does, and the page is told
    # that it has.
    page = visit("glossary/", wait=False)
    host.faults["runtime/"] = "missing"
    for path in map(PAGES.get, SLUGS):
        page.set_viewport_size(LAPTOP)
        page.goto(host.url + path)
        state(page, "python", "failed")
        page.evaluate("document.documentElement.dataset.python = 'ready'")
        page.evaluate("document.fonts.ready.then(() => {})")
        assert page.locator(".lab:visible").evaluate_all(TOO_TALL, UNDER_TOOLBARS) == [], path
        page.set_viewport_size(TABLET)
        assert not scrolls_sideways(page), path
        page.set_viewport_size(PHONE)
        controls = page.locator(".lab:not(.film):visible :is(.transport .main, .at-hand)")
        assert controls.evaluate_all(OUT_OF_REACH) == [], path


def test_the_links_wait_behind_a_menu_only_on_a_narrow_screen(visit):
    page = visit("about/", wait=False, **TOUCH)
    link = page.locator(".masthead").get_by_role("link", name="Glossary")
    menu = page.get_by_role("button", name="Menu")
    expect(link).to_be_hidden()
    menu.tap()
    assert violations(page) == []
    link.tap()
    page.wait_for_url("**/glossary/index.html")
    page.set_viewport_size({"width": 1024, "height": 768})
    expect(menu).to_be_hidden()
    expect(page.get_by_role("navigation", name="Site")).to_be_visible()


def test_the_answer_to_a_prediction_is_seen_from_play_and_then_makes_way(visit):
    page = visit(DOTS, **TOUCH)
    lab = page.locator("#watch")
    answer = lab.locator(".outcome")
    page.add_style_tag(content=".outcome { animation-play-state: paused !important }")
    lab.locator(".predict input").first.tap()
    lab.get_by_role("slider", name="Round").fill("10")
    at_round(lab, 10)
    lab.evaluate("lab => lab.scrollIntoView()")
    expect(answer).to_be_in_viewport(ratio=0.9)
    answer.evaluate("answer => answer.getAnimations()[0].finish()")
    expect(answer).not_to_be_in_viewport()


def test_a_tap_on_a_chart_squeezed_to_nothing_is_ignored(visit):
    page = visit(DOTS)
    lab = page.locator("#edit")
    press(lab, "Step")
    at_round(lab, 1)
    chart = lab.locator("[data-figure=dots]")
    chart.locator(".plot").evaluate("plot => plot.style.cssText = 'width: 0; height: 0'")
    chart.click()
    press(lab, "Step")
    at_round(lab, 2)
    state(page, "python", "ready")
    expect(lab.locator(".lab-notice")).to_be_empty()


def test_a_letter_of_the_glossary_leads_to_its_first_word(visit):
    page = visit("glossary/", wait=False, **TOUCH)
    page.get_by_role("link", name="T", exact=True).tap()
    first = page.locator("dt", has_text=re.compile("^t", re.IGNORECASE)).first
    expect(first).to_be_in_viewport()


def test_a_finger_turns_a_dial_without_scrolling_the_page(visit):
    page = visit("lessons/dials/", **TOUCH)
    lab = page.locator("#hand")
    dial = lab.locator("[data-figure=chai]")
    dial.evaluate("dial => dial.scrollIntoView({block: 'center'})")
    expect(dial.locator("canvas")).to_be_visible()
    box, scrolled = dial.bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + 0.75 * box["width"], box["y"] + 0.6 * box["height"]
    swipe(page, [(x, y - up) for up in range(0, 70, 10)])
    expect(lab.locator("[data-description]")).not_to_contain_text("chai dial is at ₹5")
    assert page.evaluate("scrollY") == scrolled
