"""Drawing by mouse, finger and keyboard, and real picture files, on the real runtime."""

from playwright.sync_api import expect

from learnloop.labs.drawings.samples import sample
from support.drawings import HOUSE_KEYS, photo, run_script
from support.pages import PHONE, at_round, play_to_the_end, press, ready, saved, scrolls_sideways

DRAG = """(spot, [type, files]) => {
  const dataTransfer = new DataTransfer();
  for (const bytes of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.png"));
  spot.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}"""


def spots(pad, kind):
    pad.scroll_into_view_if_needed()
    box, (stroke,) = pad.bounding_box(), sample(kind, 70)
    return [
        (box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100) for x, y in stroke
    ]


def test_mouse_keys_and_files_reach_the_model_and_the_script_agrees(visit, tmp_path):
    page = visit("workbench/drawings/")
    lab, pad = page.locator("#drawings"), page.locator("[data-pad]")
    words = lab.locator("[data-description]")
    lab.get_by_label("Name of class 3").fill("<b>Star</b>")
    files = [
        {"name": "notes.png", "mimeType": "image/png", "buffer": b"not a picture"},
        {"name": "star.jpg", "mimeType": "image/jpeg", "buffer": photo(2, format="JPEG")},
    ]
    lab.get_by_label("Add pictures").last.set_input_files(files)
    expect(lab.locator(".class-card").last).to_contain_text("10 pictures")
    expect(lab.locator(".refusal")).to_contain_text("“notes.png”: This browser cannot read it")
    cards, fish = lab.locator(".class-card"), [list(photo(1, format="PNG"))]
    cards.nth(1).locator(".chart").first.evaluate(DRAG, ["dragover", fish])
    expect(cards.nth(1).locator("[data-aimed]")).to_have_count(1)
    cards.nth(1).locator(".chart").first.evaluate(DRAG, ["drop", fish])
    lab.locator(".class-cards").evaluate(DRAG, ["drop", [list(photo(0, format="PNG"))]])
    expect(words).to_contain_text("For the pad")  # Between the cards, it joins no class.
    expect(lab.locator(".class-head small")).to_have_text([f"{n} pictures" for n in (9, 10, 10)])
    press(lab, "Clear")
    play_to_the_end(lab)

    first, *rest = spots(pad, 2)
    page.mouse.move(*first)
    page.mouse.down()
    for spot in rest:
        page.mouse.move(*spot, steps=3)
    page.mouse.up()
    expect(words).to_contain_text("guesses “<b>Star</b>”")

    press(lab, "Clear")
    pad.focus()
    for key in HOUSE_KEYS:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("guesses “House”")
    press(lab, "Save")
    with page.expect_download() as download:
        press(lab, "Download the model")
    on_pad = run_script(download.value.path().read_bytes(), tmp_path)[0]
    assert f"{on_pad['chances'][0]:.0%}".replace("100%", "over 99%") in words.inner_text()

    said = words.text_content()
    saved(page).reload()
    at_round(ready(page).locator("#drawings"), 30)
    expect(words).to_have_text(said)


def test_a_finger_draws_on_a_phone_and_does_not_scroll_the_page(visit):
    page = visit("workbench/drawings/", viewport=PHONE, has_touch=True, is_mobile=True)
    lab = page.locator("#drawings")
    play_to_the_end(lab)
    path, screen = spots(page.locator("[data-pad]"), 0), page.context.new_cdp_session(page)
    scrolled = page.evaluate("scrollY")
    for index, (x, y) in enumerate(path):
        touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    assert page.evaluate("scrollY") == scrolled
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(lab.locator("[data-description]")).to_contain_text("guesses “House”")
    assert not scrolls_sideways(page)
