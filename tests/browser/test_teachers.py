"""The class summary, a lab alone, and paper."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from support.classes import CLASS
from support.host import Host
from support.labs import ONLY, activities
from support.pages import PHONE, at_round, press, scrolls_sideways, state, violations

DROP = """(lab, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  lab.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_dropped_files_are_summed_up_and_never_stored(visit):
    page = visit("teachers/class.html")
    files = [[name, data.decode()] for name, data in CLASS.items()] + [["notes.txt", "hello"]]
    page.locator("[data-lab]").evaluate(DROP, files)
    expect(page.locator("[data-description]")).to_contain_text("1 file was left out")
    expect(page.locator(".ideas li").first).to_contain_text("3 of 4")
    with page.expect_download() as saved:
        press(page, "Download learners as CSV")
    assert "'=1+1" in saved.value.path().read_text("utf-8-sig")
    assert page.evaluate("localStorage.length") == 0
    assert violations(page) == []
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)


def test_the_share_panel_s_code_frames_one_lab_on_another_site(visit, host, browser, tmp_path):
    lab = visit("lessons/dots/").locator("#edit")
    lab.scroll_into_view_if_needed()
    press(lab, "Step")
    at_round(lab, 1)
    press(lab, "Share")
    lab.get_by_text("Hide controls, for a class").click()
    lab.get_by_label("Hide “Step size”").check()
    expect(lab.locator("textarea[readonly]")).to_contain_text("hide=step_size")
    code = lab.locator("textarea[readonly]").input_value()

    (tmp_path / "index.html").write_text(f'{code}<p style="height:200vh">', "utf-8")
    blog, page = Host(tmp_path), browser.new_page()
    try:
        page.goto(blog.url)
        frame = page.frame_locator("iframe")
        state(frame, "python", "ready")
        at_round(frame.locator("#edit"), 1)
        expect(frame.locator("[data-lab]:visible")).to_have_count(1)
        expect(
            frame.locator(".prose:visible, .masthead:visible, [data-question]:visible")
        ).to_have_count(0)
        expect(frame.locator("#edit .controls.region")).not_to_contain_text("Step size")
        press(frame.locator("#edit"), "Step")
        at_round(frame.locator("#edit"), 2)
        assert page.evaluate("scrollY") == 0
        assert not any("service-worker" in name for name, _size in host.log)
    finally:
        page.close()
        blog.stop()


def test_a_deep_lab_opens_alone_from_the_notes_and_fills_a_projector(visit):
    page = visit("teachers/dots/", wait=False, viewport={"width": 1920, "height": 1080})
    page.get_by_role("link", name="Dots that a line can split").click()
    state(page, "python", "ready")
    lab = page.locator("[data-lab]:visible")
    press(lab, "Step")
    at_round(lab, 1)
    assert lab.bounding_box()["width"] > 1400
    assert violations(page) == []
    press(page, "Full screen")
    expect(page.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "true")


def printed(page):
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]


def test_paper_has_the_questions_and_only_the_key_has_the_answers(visit):
    question = activities("dots").questions["changes"]
    why = question.choices[question.right].why
    lesson = " ".join(printed(visit("lessons/dots/")))
    sheet, key = (
        printed(visit(f"teachers/dots/{n}.html", wait=False)) for n in ("worksheet", "key")
    )
    for text in (lesson, " ".join(sheet)):
        assert question.ask in text
        assert why not in text
        assert not any(button in text for button in ("Check my work", "Print", "Glossary"))
    assert why in " ".join(key)


def test_each_worksheet_and_key_fits_on_one_sheet(visit, site, host):
    """Letter is the shorter paper, so A4 is tried only for two of the longest."""
    page, long = visit("teachers/", wait=False), {}
    for file in sorted(site.glob("teachers/**/*.html")):
        if file.stem in ("worksheet", "key"):
            page.goto(host.url + (path := file.relative_to(site).as_posix()))
            papers = ["Letter", "A4"] if file.parent.name in ("bias", "line") else ["Letter"]
            long[path] = max(len(pypdfium2.PdfDocument(page.pdf(format=each))) for each in papers)
    assert long
    assert {path: sides for path, sides in long.items() if sides > 2} == {}


@pytest.mark.skipif(bool(ONLY), reason="A route needs all of its lessons")
def test_a_route_sets_each_depth_and_leaves_the_learner_s_own_alone(visit, host):
    page = visit("routes/hour/", wait=False, script="delete window.WebAssembly")
    assert violations(page) == []
    page.get_by_role("link", name="The same loop, on text").click()
    expect(page.locator("input[name=depth][value=short]")).to_be_checked()
    expect(page.locator(".onward:visible")).to_have_count(1)
    page.get_by_role("link", name="Next: Why answers vary").click()
    expect(page.locator("input[name=depth][value=lesson]")).to_be_checked()
    page.get_by_role("link", name="Finish").click()
    expect(page.locator("#finish")).to_be_in_viewport()
    page.goto(host.url + "lessons/bias/")
    state(page, "depth", "lesson")
    expect(page.locator(".onward:visible")).to_contain_text("Next: Text becomes numbers")
    page.goto(host.url + "teachers/routes/hour/1/")
    assert violations(page) == []
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)
