"""Time and memory of the table page, on made-up tables of ten columns."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from learnloop.labs.table.table import MOST_ROWS
from support.pages import LAPTOP, play_to_the_end, ready
from support.strain import LONG, SHOWS, WATCH_MEMORY, memory_grown_mb, play_and_pause, timed
from support.tables import as_csv, as_xlsx, houses


def _one(browser, host, name, data, refused=False):
    context = browser.new_context(viewport=LAPTOP, service_workers="block")
    page = context.new_page()
    page.goto(f"{host.url}workbench/table/")
    lab, (worker,) = ready(page).locator("[data-lab]"), page.workers
    worker.evaluate(WATCH_MEMORY)

    def read():
        page.locator("[data-drop]").set_input_files(file)
        shown = ("#table--notice", "too big") if refused else (".preview caption", name)
        page.wait_for_function(SHOWS, arg=shown, polling=100, timeout=LONG)

    with TemporaryDirectory() as folder:  # Playwright takes seconds to hand over a large buffer.
        (file := Path(folder, name)).write_bytes(data)
        figures = {"file_mb": round(len(data) / 1e6, 1), "read": timed(browser, read)}
    if not refused:
        lab.get_by_role("button", name="Settings").click()
        lab.get_by_label("Turbo").check()
        figures["train"] = timed(browser, lambda: play_to_the_end(lab))
        figures["memory_grew_mb"] = memory_grown_mb(worker)
        lab.get_by_label("Rounds, as a number").fill("1000")
        page.keyboard.press("Enter")
        figures["slowed, ms"] = play_and_pause(browser, lab)
    context.close()
    print(name, figures, file=sys.stderr, flush=True)
    return figures


def measure(browser, host):
    figures = {}
    for count in (5_000, 50_000):
        rows = houses(count, more=5)
        figures[f"csv {count}"] = _one(browser, host, "made-up.csv", as_csv(rows))
        figures[f"xlsx {count}"] = _one(browser, host, "made-up.xlsx", as_xlsx(rows))
    rows = houses(MOST_ROWS, more=15)
    figures["csv at the limit"] = _one(browser, host, "made-up.csv", as_csv(rows))
    figures["csv beyond it"] = _one(
        browser, host, "made-up.csv", as_csv(houses(2 * MOST_ROWS, more=5)), True
    )
    return figures
