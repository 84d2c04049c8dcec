"""Time and memory of the text page, on made-up text with and without spaces between words."""

from pathlib import Path
from tempfile import TemporaryDirectory

from learnloop.labs.text.reading import MOST_BYTES
from support.pages import LAPTOP, play_to_the_end, ready
from support.strain import LONG, SHOWS, WATCH_MEMORY, memory_grown_mb, play_and_pause, timed
from support.texts import made_up_text

ROUNDS = 30
MODELS = {"network": "The lesson’s model", "transformer": "A small transformer"}


def one(browser, host, script, size, pauses=False):
    with (
        TemporaryDirectory() as folder,
        browser.new_context(viewport=LAPTOP, service_workers="block") as context,
    ):
        file = Path(folder, "made-up.txt")
        file.write_text(made_up_text(script, size), "utf-8")
        context.set_default_timeout(LONG)
        page = context.new_page()
        page.goto(f"{host.url}workbench/text/")
        lab, (worker,) = ready(page).locator("[data-lab]"), page.workers
        worker.evaluate(WATCH_MEMORY)

        def read():
            lab.locator("[data-drop]").set_input_files(file)
            shown = ("#text--notice", "MB") if size > MOST_BYTES else (".about", file.name)
            page.wait_for_function(SHOWS, arg=shown, polling=100)

        def rounds(count):
            lab.get_by_label("Rounds, as a number").fill(str(count))
            page.keyboard.press("Enter")

        figures = {"read": timed(browser, read)}
        if size > MOST_BYTES:
            return figures
        figures["memory_grew_mb"] = memory_grown_mb(worker)
        lab.get_by_role("button", name="Settings").click()
        for kind, label in MODELS.items():
            lab.get_by_label(label).check()
            rounds(ROUNDS)
            lab.get_by_text(f"Round 0 of {ROUNDS}").wait_for()
            figures[f"{kind}_{ROUNDS}_rounds"] = timed(browser, lambda: play_to_the_end(lab))
        if pauses:
            rounds(1000)
            figures["slowed, ms"] = play_and_pause(browser, lab)
        return figures


def measure(browser, host):
    figures = {
        f"{script} {size // 1000} KB": one(browser, host, script, size)
        for script in ("latin", "chinese")
        for size in (200_000, 2_000_000)
    }
    figures["at the limit"] = one(browser, host, "latin", MOST_BYTES - 1000, pauses=True)
    figures["beyond it"] = one(browser, host, "latin", MOST_BYTES + 10**6)
    return figures
