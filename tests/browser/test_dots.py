"""The dots lesson, taken as learners take it."""

import csv
import io

import pytest
from playwright.sync_api import expect

from support.labs import Bench, activities
from support.pages import PHONE, at_round, depth, play_to_the_end, press, ready, scrolls_sideways
from support.touch import swipe

DOTS = "lessons/dots/"
QUESTIONS = activities("dots").questions


def spot(lab, x, y):
    """Where a warmth and a wind are on the screen."""
    lab.locator(".plot").first.scroll_into_view_if_needed()
    box = lab.locator(".plot").first.bounding_box()
    return box["x"] + box["width"] * (x + 5) / 10, box["y"] + box["height"] * (5 - y) / 10


def picture(lab):
    return lab.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def test_the_browser_gives_the_same_run_as_cpython(visit):
    page, bench = visit(DOTS), Bench("dots/watch")
    lab = page.locator("#watch")
    press(lab, "New random start")
    play_to_the_end(lab)
    bench.do("new_start")
    bench.step(10)
    expect(lab).to_have_attribute("data-state", "finished")
    expect(lab.locator("[data-description]")).to_have_text(bench.text())
    press(lab, "History")
    with page.expect_download() as download:
        press(lab, "Download as CSV")

    def numbers(text):
        return [float(cell) for row in list(csv.reader(io.StringIO(text)))[1:] for cell in row[:-1]]

    theirs = numbers(download.value.path().read_text("utf-8-sig"))
    assert len(theirs) == 11 * 8
    assert theirs == pytest.approx(numbers(bench.do("download").download[1]), rel=1e-9)


def test_step_back_scrub_pause_and_reset(visit):
    page = visit(DOTS, reduced_motion="reduce")
    lab = page.locator("#watch")
    words = lab.locator("[data-description]")
    expect(lab.locator(".still")).to_have_count(0)
    start, first_picture = words.inner_text(), picture(lab)
    press(lab, "Step")
    expect(words).to_contain_text("12 of 24 filled dots are on the wrong side, down from 16")
    expect(page.locator("#announcer")).to_contain_text("Round 1: 12 of 24")
    repainted = "first => document.querySelector('#watch canvas').toDataURL() !== first"
    page.wait_for_function(repainted, arg=first_picture)
    lab.get_by_role("slider", name="Round", exact=True).fill("7")
    at_round(lab, 7)
    press(lab, "Back")
    at_round(lab, 6)
    press(lab, "Reset")
    expect(words).to_have_text(start, use_inner_text=True)

    press(lab, "Settings")
    lab.get_by_label("Rounds, as a number").fill("1,000")
    press(lab, "Play")
    expect(lab).to_have_attribute("data-state", "running")
    press(lab, "Pause")
    expect(lab).to_have_attribute("data-state", "idle")
    expect(lab.get_by_role("button", name="Play", exact=True)).to_be_focused()


def tab_to(page, target):
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_the_lesson_can_be_finished_by_keyboard_and_survives_a_reload(visit):
    page = visit(DOTS)
    keys, watch, edit = page.keyboard, page.locator("#watch"), page.locator("#edit")
    tab_to(page, watch.get_by_label("Falling to the right"))
    keys.press("Space")
    tab_to(page, watch.get_by_role("button", name="Step", exact=True))
    for _ in range(10):
        keys.press("Enter")
    expect(watch.locator(".outcome")).to_contain_text("As you predicted")

    chart = edit.locator("[data-figure=dots]")
    tab_to(page, chart)
    for key in ["ArrowRight", "ArrowRight", "Shift+ArrowUp"]:
        keys.press(key)
    expect(page.locator("#announcer")).to_contain_text(
        "Dot 2 of 32: a circle at warmth −4.0, wind −3.7"
    )
    tab_to(page, edit.get_by_label("Step size, as a number"))
    keys.press("Control+a")
    keys.type("10,5\n")
    expect(edit.get_by_role("slider", name="Step size")).to_have_attribute("aria-valuetext", "10.5")
    tab_to(page, edit.get_by_role("button", name="Remove it"))
    keys.press("Enter")
    expect(edit.locator("[data-description]")).to_contain_text("of 23")
    tab_to(page, edit.get_by_role("button", name="Play", exact=True))
    keys.press("Enter")
    at_round(edit, 10)
    tab_to(page, page.locator("[data-challenge=overshoot] button"))
    keys.press("Enter")
    expect(page.locator("[data-challenge=overshoot]")).to_contain_text("it overshot")

    for name, question in QUESTIONS.items():
        form = page.locator(f"[data-question={name}]")
        tab_to(page, form.get_by_role("radio").first)
        for key in ["Space"] + ["ArrowDown"] * list(question.choices).index(question.right):
            keys.press(key)
        tab_to(page, form.get_by_role("button", name="Check"))
        keys.press("Enter")
        expect(form.locator("[data-feedback]")).to_contain_text("Right.")
    expect(page.locator("#badge")).to_have_attribute("data-badge", "earned")

    page.reload()
    ready(page)
    expect(page.locator("#badge")).to_have_attribute("data-badge", "earned")
    expect(page.locator("[data-question] :checked")).to_have_count(len(QUESTIONS))
    expect(page.locator("[data-result=right]")).to_have_count(len(QUESTIONS) + 1)
    edit.scroll_into_view_if_needed()
    press(edit, "Return to round 10")
    expect(edit.locator("[data-description]")).to_contain_text("Round 10")
    expect(edit.locator("[data-description]")).to_contain_text("of 23")
    page.get_by_role("link", name="learnloop").click()
    expect(page.locator("[data-lesson=dots]")).to_have_attribute("data-badge", "earned")


@pytest.mark.parametrize("size", [PHONE, {"width": 768, "height": 1024}])
def test_the_lesson_can_be_finished_by_touch(visit, size):
    page = visit(DOTS, viewport=size, has_touch=True, is_mobile=True)
    edit = page.locator("#edit")
    edit.get_by_role("button", name="Step", exact=True).tap()
    at_round(edit, 1)
    page.touchscreen.tap(*spot(edit, -0.5, -3.3))
    expect(edit.locator("figcaption").first).to_contain_text("Dot 33 of 33: a circle")

    swipe(page, [spot(edit, -0.5 + step, -3.3 + step) for step in range(3)])
    edit.get_by_role("button", name="Switch its shape").tap()
    expect(edit.locator("figcaption").first).to_contain_text("a square at warmth 1.5, wind −1.3")

    for name, question in QUESTIONS.items():
        form = page.locator(f"[data-question={name}]")
        form.locator(f"[value={question.right}]").tap()
        form.get_by_role("button", name="Check").tap()
    expect(page.locator("#badge")).to_have_attribute("data-badge", "earned")
    assert not scrolls_sideways(page)

    chart = edit.locator("[data-figure=dots]")
    chart.focus()
    page.set_viewport_size({"width": size["height"], "height": size["width"]})
    page.keyboard.press("Home")
    expect(edit.locator("figcaption").first).to_contain_text("Dot 1 of 33")
    expect(chart).to_be_focused()


def test_a_line_of_ones_own_is_dragged_and_compared(visit):
    page = visit(DOTS)
    lab = page.locator("#watch")
    lab.get_by_label("A line of my own").check()
    for start, end in [((-3, 0), (-3, 3)), ((3, 0), (3, -3))]:
        page.mouse.move(*spot(lab, *start))
        page.mouse.down()
        page.mouse.move(*spot(lab, *end), steps=3)
        page.mouse.up()
    lab.get_by_role("slider", name="Round", exact=True).fill("10")
    expect(lab.locator(".outcome")).to_contain_text("Your line splits 22 of the 24")


def test_a_wrong_answer_is_explained_and_depth_is_remembered(visit):
    page = visit(DOTS)
    form = page.locator("[data-question=hollow]")
    press(form, "Check")
    expect(form.locator("[data-feedback]")).to_contain_text("Choose an answer")
    form.locator("[value=bad]").check()
    press(form, "Check")
    expect(form.locator("[data-feedback]")).to_contain_text(QUESTIONS["hollow"].choices["bad"].why)
    expect(page.locator("#badge")).not_to_have_attribute("data-badge", "earned")
    page.locator("a.term").first.click()
    expect(page.locator(".meaning:visible")).to_have_count(1)

    for name, labs in [("lesson", 2), ("deep", 3), ("short", 1)]:
        depth(page, name)
        expect(page.locator("[data-lab]:visible")).to_have_count(labs)
    page.reload()
    expect(page.locator("[data-lab]:visible")).to_have_count(1)


def test_a_link_replays_the_run_in_a_clean_browser(visit):
    lab = visit(DOTS).locator("#edit")
    press(lab, "Step")
    lab.get_by_label("Step size, as a number").fill("0,7")
    press(lab, "Step")
    at_round(lab, 2)
    press(lab, "Share")
    lab.get_by_text("Hide controls, for a class").click()
    lab.get_by_label("Hide “Step size”").check()
    field = lab.locator("input[readonly]")
    expect(lab.locator("input[readonly][value*=hide]")).to_be_visible()

    other = visit(field.input_value())
    expect(other.locator("#edit [data-description]")).to_have_text(
        lab.locator("[data-description]").text_content()
    )
    expect(other.locator("#edit").get_by_role("slider", name="Step size")).to_have_count(0)
    other.goto(field.input_value()[:-20])
    expect(other.locator("#page--notice")).to_contain_text("Part of it is missing")
    expect(other.locator("#page--notice")).to_be_in_viewport()


def test_fifty_quick_keys_leave_one_message_and_sound_waits_to_be_asked(visit):
    count_tones = """const start = OscillatorNode.prototype.start; window.tones = [];
        OscillatorNode.prototype.start = function (at) {
            tones.push(this.frequency.value);
            start.call(this, at);
        }"""
    page = visit(DOTS, script=count_tones)
    lab = page.locator("#watch")
    lab.get_by_role("button", name="Step", exact=True).focus()
    for _ in range(50):
        page.keyboard.press("Enter")
    expect(page.locator("#announcer > *")).to_contain_text(["Round 50"])
    expect(page.locator("#announcer > *")).to_have_count(1)
    assert page.evaluate("tones") == []
    press(lab, "Sound")
    press(lab, "Hear the whole run")
    expect(lab.get_by_label("Play the loss as a tone")).to_be_checked()
    training = page.evaluate("tones")[::2]
    assert training == sorted(training, reverse=True)
    assert 1000 >= training[0] > training[-1] >= 200
