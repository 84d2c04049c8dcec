"""Play and Pause in every lab that trains, with a quarter of the CPU. Not on Windows."""

from support.labs import PAGES
from support.pages import LAPTOP, depth, press, ready
from support.strain import play_and_pause


def measure(browser, host):
    figures = {}
    for slug, path in PAGES.items():
        with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
            page = context.new_page()
            page.goto(host.url + path)
            if ready(page).locator("input[name=depth]:visible").count():
                depth(page, "deep")
            for lab in page.locator("[data-round]:has(.transport .play)").all():
                lab.scroll_into_view_if_needed()
                name = f"{slug}/{lab.get_attribute('id')}"
                page.wait_for_selector(f"#{lab.get_attribute('id')}:not(:has(.still))")
                page.wait_for_timeout(800)  # its neighbours are made too
                figures[name] = play_and_pause(browser, lab)
                if name == "networks/playground":
                    press(lab, "The largest")
                    figures[f"{name}, the largest"] = play_and_pause(browser, lab)
    return figures
