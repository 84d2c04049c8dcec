"""Screenshots of a lesson, wide and narrow, light and dark, before and after training.

Run it with the project's Python:  PYTHONPATH=py .venv/bin/python tests/look.py dots --out DIR
"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from learnloop.build.built import built_site
from support.host import Host
from support.labs import PAGES
from support.pages import LAPTOP, depth, launch, play_to_the_end, ready

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("lesson")
parser.add_argument("--out", type=Path, required=True)
options = parser.parse_args()
host = Host(built_site((options.lesson,)))

with sync_playwright() as playwright:
    page = launch(playwright).new_context(viewport=LAPTOP, service_workers="block").new_page()
    page.on("console", lambda message: message.type == "error" and print(message.text))
    page.goto(host.url + PAGES[options.lesson])
    ready(page)
    if page.locator("input[name=depth]").count():
        depth(page, "deep")

    def shoot(lab, name):
        lab.scroll_into_view_if_needed()
        page.wait_for_timeout(500)
        lab.screenshot(path=options.out / f"{lab.get_attribute('id')}-{name}.png")

    labs = page.locator("[data-lab]").all()
    for lab in labs:
        shoot(lab, "before")
        if lab.get_attribute("data-round") is not None:
            play_to_the_end(lab)
        page.emulate_media(color_scheme="dark")
        shoot(lab, "after-dark")
        page.emulate_media(color_scheme="light")
        print(lab.get_attribute("id"), "is", round(lab.bounding_box()["height"]), "px tall")
    page.screenshot(path=options.out / "page.png", full_page=True)
    page.set_viewport_size({"width": 360, "height": 740})
    for lab in labs:
        shoot(lab, "narrow")
