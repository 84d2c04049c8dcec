"""Memory over a long sitting, in the two heaviest labs. Linux only."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from support.pages import LAPTOP, press, ready

MINUTES = int(os.environ.get("MINUTES", 10))

KEEP_PLAYING = "lab => setInterval(() => lab.querySelector('.transport .play')?.click(), 200)"
RESETS = """async (lab) => {
  const until = async (round) => {
    while (lab.dataset.round !== round) await new Promise((done) => setTimeout(done));
  };
  for (let i = 0; i < 100; i++) {
    lab.querySelector(".transport .reset").click();
    await until("0");
    lab.querySelector(".transport .step").click();
    await until("1");
  }
}"""


def open_lab(context, host, lesson, id):
    page = context.new_page()
    page.goto(f"{host.url}lessons/{lesson}/")
    lab = ready(page).locator(f"#{id}")
    lab.scroll_into_view_if_needed()
    expect(lab.locator(".still")).to_have_count(0)
    page.wait_for_timeout(1000)
    return lab


def megabytes(browser):
    """Resident memory of the largest page process, which holds its worker too."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    states = (
        Path(f"/proc/{p['id']}/status").read_text() for p in processes if p["type"] == "renderer"
    )
    return max(int(re.search(r"VmRSS:\s*(\d+)", state)[1]) for state in states) // 1000


def measure(browser, host):
    figures = {}
    for lesson, id, set_up in [
        ("networks", "playground", "The largest"),
        ("next-word", "train", ""),
    ]:
        with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
            lab = open_lab(context, host, lesson, id)
            if set_up:
                press(lab, set_up)
            resets = [(lab.evaluate(RESETS), megabytes(browser))[1] for _ in range(5)]
            lab.evaluate(KEEP_PLAYING)
            wait = lab.page.wait_for_timeout
            play = [(wait(60_000), megabytes(browser))[1] for _ in range(MINUTES)]
            figures[f"{id}: MB after each 100 resets"] = resets
            figures[f"{id}: MB after each minute of Play"] = play
            figures[f"{id}: round reached"] = lab.get_attribute("data-round")
    return figures
