"""The code page: how long a run takes, and how promptly Pause is heard."""

from support.pages import LAPTOP, at_round, press, ready
from support.strain import play_and_pause, timed


def measure(browser, host):
    context = browser.new_context(viewport=LAPTOP, service_workers="block")
    page = context.new_page()
    page.goto(f"{host.url}workbench/code/")
    lab = ready(page).locator("[data-lab]")
    figures = {"run": timed(browser, lambda: (press(lab, "Run my code"), at_round(lab, 150)))}
    figures["slowed, ms"] = play_and_pause(browser, lab)
    context.close()
    return figures
