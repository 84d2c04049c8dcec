"""Workbench work in the browser's real storage: two tabs, and a shared computer."""

from playwright.sync_api import expect

from support.pages import at_round, press, ready, saved, violations
from support.tables import as_csv, houses

PAGE = "workbench/table/"
DEAF = "addEventListener('storage', (event) => event.stopImmediatePropagation())"


def bring(page, name, count):
    file = {"name": name, "mimeType": "text/csv", "buffer": as_csv(houses(count))}
    page.locator("[data-drop]").set_input_files(file)
    expect(page.locator(".preview")).to_contain_text(name)
    press(lab := page.locator("[data-lab]"), "Step")
    at_round(lab, 1)


def test_two_tabs_keep_both_versions_through_start_fresh_and_back(visit, host):
    # Neither tab hears of the other, as when both save at the same moment.
    first = visit(PAGE, script=DEAF)
    page = first.context.new_page()
    page.goto(first.url)
    ready(page)
    first.bring_to_front()
    bring(first, "first.csv", 40)
    words = first.locator("[data-description]").inner_text()
    page.bring_to_front()
    bring(page, "second.csv", 50)
    expect(page.locator(".versions bdi")).to_have_text("first.csv, at round 1")
    assert violations(page) == []
    saved(first).close()

    page.goto(f"{host.url}progress/")
    press(ready(page), "Start fresh")
    files = []
    page.on("download", lambda download: files.append(download))
    with page.expect_download(lambda download: download.suggested_filename.endswith(".zip")):
        press(page, "Export first")
    press(page, "Erase everything")
    expect(page.locator("#fresh")).to_be_visible()
    assert len(files) == 2
    ready(page).get_by_label("Import progress").set_input_files([f.path() for f in files])
    expect(page.locator("#keep")).to_contain_text("the work is on its workbench pages")

    page.goto(host.url + PAGE)
    expect(ready(page).locator(".preview")).to_contain_text("second.csv")
    press(page, "Switch to it")
    expect(page.locator("[data-description]")).to_have_text(words)
    expect(page.locator(".versions bdi")).to_have_text("second.csv, at round 1")
