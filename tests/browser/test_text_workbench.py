"""The text page on the real runtime. `visit` fails any request that leaves the site."""

import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from support.labs import PAGES
from support.pages import PHONE, at_round, press, ready, saved, scrolls_sideways, state, violations
from support.texts import made_up_text

pytestmark = pytest.mark.skipif("text" not in PAGES, reason="the page is not in this build")

DROP = """(lab, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "<b>dropped</b>.txt"));
  lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def downloaded(page, lab, name):
    with page.expect_download() as download:
        press(lab, name)
    return download.value.path()


def test_from_my_text_to_a_script_and_back_with_nothing_sent(visit, tmp_path):
    page, requests = visit(PAGES["text"]), []
    state(page, "late", "ready")
    page.context.on("request", lambda request: requests.append(request.url))
    lab, chooser = page.locator("#text"), page.locator("#text--text")

    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": bytes(range(99))})
    expect(lab.locator(".refusal")).to_contain_text("not plain text")
    expect(lab.locator(".refusal")).to_be_in_viewport()
    lab.locator(".attachment summary").click()
    lab.get_by_role("textbox", name="Paste text").fill(made_up_text("arabic", 4000))
    press(lab, "Use this text")
    expect(lab.locator(".about")).to_contain_text("pasted text")
    lab.evaluate(DROP, made_up_text("hindi", 6000))
    expect(lab.locator(".about")).to_contain_text("<b>dropped</b>.txt")

    lab.get_by_label("A small transformer").check()
    press(lab, "Play")
    page.wait_for_function("() => document.querySelector('#text').dataset.round > 8")
    press(lab, "Pause")
    expect(lab).to_have_attribute("data-state", "idle")
    round = int(lab.get_attribute("data-round")) + 1
    press(lab, "Step")
    at_round(lab, round)
    lab.get_by_label("Your prompt").fill(prompt := "कर 👩‍🔬 ab")
    expect(lab.locator(".reply b")).to_have_text(prompt)
    for key in ("ArrowDown", "ArrowDown"):
        lab.locator("[data-figure=attention]").press(key)
    expect(lab.locator(".looks figcaption")).to_contain_text("looks at")

    press(lab, "History")
    table = lab.get_by_role("table", name="Chances for the next token")
    expect(table).to_be_visible()
    shown = table.locator("td").all_inner_texts()[:5]
    press(lab, "Save")
    zipfile.ZipFile(downloaded(page, lab, "Download the model and script")).extractall(tmp_path)
    command = [sys.executable, "-I", "-X", "utf8", tmp_path / "write.py", prompt, "--chances"]
    chances = json.loads(subprocess.check_output(command))["chances"]
    assert len(shown) == 5
    for text, chance in zip(shown, np.sort(chances)[::-1], strict=False):
        assert text == f"{100 * chance:.{len(text[:-1].partition('.')[2])}f}%"

    work, written = downloaded(page, lab, "Save my work as a file"), lab.locator(".stage .sayings")
    samples = written.text_content()
    assert [url for url in requests if not url.startswith("blob:")] == []
    saved(page).reload()
    ready(page)
    at_round(lab, round)
    expect(written).to_have_text(samples)
    press(lab, "Go back to the sample")
    at_round(lab, 0)
    press(lab, "Save")
    lab.get_by_label("Open saved work").set_input_files(work)
    at_round(lab, round)
    expect(written).to_have_text(samples)

    assert violations(page) == []
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)
