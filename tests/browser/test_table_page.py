"""The table page on the real runtime, where files are read by the libraries that it ships."""

import json
import re
import threading
import zipfile

from playwright.sync_api import expect

from learnloop.labs.table.predict import predict
from support.pages import at_round, play_to_the_end, press, ready, saved, state, violations
from support.tables import as_csv, as_xlsx, german, houses, respelt

ROWS = houses(120)
PAGE = "workbench/table/"


def choose(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("[data-drop]").set_input_files(file)


def test_a_table_goes_from_file_to_export_and_is_sent_nowhere(visit, host):
    page = visit(PAGE)
    state(page, "late", "ready")
    lab, requests = page.locator("[data-lab]"), []
    page.context.on("request", lambda request: requests.append(request.url))
    served = len(host.log)
    untidy = respelt(ROWS, Area=german, Growth=german, Price=lambda p: f"{german(p)} €")
    dated = as_xlsx([[*row[:-1], "<img src=x>", row[-1]] for row in ROWS])
    said = set()
    for name, data in {"a.xlsx": dated, "b.csv": as_csv(untidy, ";", "cp1252")}.items():
        choose(page, name, data)
        expect(lab.locator(".preview")).to_contain_text(name)
        expect(lab.locator(".preview")).to_contain_text("Köln")
        expect(lab.locator("img")).to_have_count(0)
        press(lab, "Step")
        at_round(lab, 1)
        said.add(lab.locator("[data-description]").inner_text().replace("€", ""))
    assert len(said) == 1
    play_to_the_end(lab)

    page.get_by_label("Try a new row").check()
    row = {"Town": "Köln", "Area": "99,5", "Growth": "", "Garden": "no"}
    for name in ("Town", "Garden"):
        page.get_by_label(name, exact=True).select_option(row[name])
    for name in ("Growth", "Area"):
        page.get_by_label(name, exact=True).fill(row[name])
        page.keyboard.press("Enter")
    press(lab, "Save")
    with page.expect_download() as download:
        press(lab, "Export the model")
    model = json.loads(zipfile.ZipFile(download.value.path()).read("model.json"))
    expect(lab).to_contain_text(f"“Price” is €{predict(model, row)[0]:,.0f}.")
    assert violations(page) == []
    assert [url for url in requests if not url.startswith("blob:")] == []
    assert len(host.log) == served

    words = lab.locator("[data-description]").inner_text()
    saved(page).reload()
    ready(page)
    at_round(lab, 60)
    assert lab.locator("[data-description]").inner_text() == words


def test_pasting_dropping_and_stopping(visit):
    page = visit(PAGE)
    lab = page.locator("[data-lab]")
    page.get_by_text("Or paste cells").click()
    lab.locator("textarea").fill(as_csv(ROWS, "\t").decode())
    press(lab, "Use this text")
    expect(lab.locator(".preview")).to_contain_text("pasted text")

    russian = as_csv([["Город", "Цена"], *[["Москва", 5], ["Казань", 7]] * 10], ";", "cp1251")
    drop = """(lab, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.csv"));
        lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    lab.evaluate(drop, list(russian))
    expect(lab.locator(".preview")).to_contain_text("Москва")

    # Stop is pressed by the page itself as soon as it shows, so there is no race with the reading.
    page.evaluate("""() => new MutationObserver((_, observer) => {
        const stop = document.querySelector(".working button");
        if (stop) observer.disconnect(), stop.click(), document.body.classList.add("stopped");
    }).observe(document.body, { childList: true, subtree: true })""")
    choose(page, "long.csv", as_csv(houses(20_000)))
    expect(page.locator("body")).to_have_class(re.compile("stopped"))
    expect(lab).to_have_attribute("data-state", "idle")
    expect(lab.locator(".preview")).to_contain_text("dropped.csv")


def test_the_readers_come_late_and_a_failed_fetch_loses_nothing(visit, host):
    host.faults["sheet-reader"] = "cut"
    page = visit(host.url.replace("127.0.0.1", "classroom.test") + PAGE)
    lab, book = page.locator("[data-lab]"), as_xlsx(ROWS)
    choose(page, "first.csv", as_csv(ROWS))
    expect(lab.locator(".preview")).to_contain_text("first.csv")
    state(page, "late", "no")
    choose(page, "second.xlsx", book)
    expect(lab.locator(".refusal")).to_contain_text("Check your connection")
    expect(lab.locator(".preview")).to_contain_text("first.csv")

    host.faults["sheet-reader"] = arrival = threading.Event()
    choose(page, "second.xlsx", book)
    expect(lab.locator(".working")).to_contain_text("Downloading")
    arrival.set()
    expect(lab.locator(".preview")).to_contain_text("second.xlsx")
