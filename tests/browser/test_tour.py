"""The film in a real browser. The voices are stand-ins, as a test machine may have none."""

import json

from playwright.sync_api import expect

from learnloop.labs.tour.lab import caption
from learnloop.labs.tour.script import BEATS
from support.pages import PHONE, press, scrolls_sideways

TOUR = "lessons/tour/"
VOICES = """
window.spoken = [];
window.cancelled = 0;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => window.voices,
  speak: (utterance) => spoken.push(utterance),
  cancel: () => cancelled++,
}});
window.voices = """
ONLINE = {"name": "online", "lang": "en-GB", "localService": False, "default": True}
FRENCH = {"name": "french", "lang": "fr-FR", "localService": True}
LOCAL = {"name": "local", "lang": "en_IN", "localService": True}
CAPTIONS = """async (film, count) => {
  const words = film.querySelector(".words"), seen = [words.textContent.trim()];
  while (seen.length < count) {
    film.querySelector(".step").click();
    while (words.textContent.trim() === seen.at(-1)) await new Promise(requestAnimationFrame);
    seen.push(words.textContent.trim());
  }
  return seen;
}"""
# How many different pictures the film shows in the 30 screen refreshes after a Step.
PICTURES = """async (film) => {
  const seen = new Set(), words = film.querySelector(".words"), before = words.textContent;
  film.querySelector(".step").click();
  while (words.textContent === before) await new Promise(requestAnimationFrame);
  for (let i = 0; i < 30 && seen.size < 2; i++) {
    await new Promise(requestAnimationFrame);
    seen.add(film.querySelector(".film-wide canvas").toDataURL());
  }
  return seen.size;
}"""


def test_it_is_in_view_matches_its_transcript_and_glides_unless_asked_not_to(visit):
    page = visit(TOUR)
    film = page.locator("#film")
    expect(film).to_have_attribute("data-state", "idle")
    for part in (".transport", ".film-wide", ".words", ".film-scenes"):
        expect(film.locator(part)).to_be_in_viewport(ratio=1)
    page.emulate_media(reduced_motion="reduce")
    assert film.evaluate(CAPTIONS, len(BEATS)) == [caption(beat) for _, beat in BEATS]
    press(film, "Reset")
    expect(film.locator(".words")).to_have_text(caption(BEATS[0][1]))
    assert film.evaluate(PICTURES) == 1
    page.emulate_media(reduced_motion="no-preference")
    page.wait_for_timeout(200)  # Frames that come very close together jump.
    assert film.evaluate(PICTURES) == 2

    scene = film.get_by_role("button", name="Scene 8.")
    scene.press("Enter")
    expect(film.locator("h3").first).to_contain_text("8. ")
    expect(scene).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Scene 8.")
    page.set_viewport_size(PHONE)
    expect(film.locator(".film-tall canvas")).to_be_visible()
    assert not scrolls_sideways(page)


def test_only_a_voice_on_the_device_reads_and_nothing_is_announced_over_it(visit):
    page = visit(TOUR, script=VOICES + json.dumps([ONLINE, FRENCH]))
    film = page.locator("#film")
    aloud = film.get_by_label("Read aloud")
    aloud.click()
    expect(film.locator(".refusal")).to_contain_text("no voice of its own")
    expect(aloud).not_to_be_checked()
    assert page.evaluate("spoken.length") == 0

    page.evaluate("voice => voices.push(voice)", LOCAL)
    aloud.click()
    press(film, "Step")
    expect(film.locator(".words")).to_contain_text("Each dot")
    assert page.evaluate("spoken.map((each) => each.voice.name)") == ["local"] * 2
    assert page.evaluate("spoken[1].text") == film.locator(".words").inner_text().strip()
    page.wait_for_timeout(400)  # An announcement would have been made by now.
    expect(page.locator("#announcer")).to_be_empty()

    page.evaluate("spoken[1].onerror({ error: 'synthesis-failed' })")
    expect(film.locator(".refusal")).to_contain_text("did not work")


def test_the_transcript_and_first_picture_need_no_script(visit):
    page = visit(TOUR, wait=False, java_script_enabled=False)
    expect(page.locator(".film-wide .still")).to_be_visible()
    expect(page.get_by_role("heading", name="12. Likely is not the same as true")).to_be_visible()


def test_keys_read_the_picture_close_a_panel_skip_the_lab_and_explain_a_term(visit):
    page = visit(TOUR)
    film, said = page.locator("#film"), page.locator("#announcer")
    picture = film.get_by_role("application")
    expect(picture).to_have_accessible_description(
        "Arrow keys read what is written in the picture."
    )
    picture.press("End")
    expect(said).to_have_text("cheese")

    table = film.get_by_role("button", name="Table")
    table.press("Enter")
    film.get_by_role("group", name="The whole made-up diary").press("Escape")
    expect(table).to_be_focused()
    expect(table).to_have_attribute("aria-expanded", "false")

    film.get_by_role("button", name="Skip past this lab").press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("a.term").first).to_be_focused()
    page.locator("a.term").first.press("Enter")
    expect(said).to_contain_text(page.locator(".meaning").first.inner_text())
