"""Things that go wrong in a school, each of which must recover and lose nothing."""

import threading

from playwright.sync_api import expect

from support.pages import at_round, press, ready, state
from support.tables import as_csv, houses

DOTS = "lessons/dots/"


def test_a_stalled_download_ends_in_a_message_and_retry_keeps_the_click(visit, host):
    host.faults["runtime/stdlib"] = stall = threading.Event()
    hurry = """const wait = setTimeout; self.hurried = true;
        self.setTimeout = (then, ms) => wait(then, hurried && ms === 20000 ? 1000 : ms)"""
    page = visit(DOTS, wait=False, script=hurry)
    press(page.locator("#watch"), "Step")
    expect(page.locator("#python-failed")).to_be_visible()
    page.evaluate("hurried = false")
    stall.set()
    press(page, "Retry")
    at_round(page.locator("#watch"), 1)


def test_a_worker_killed_in_mid_run_can_be_restarted_with_the_work(visit):
    page = visit(DOTS)
    lab = page.locator("#edit")
    press(lab, "Add a dot")
    lab.get_by_label("Rounds, as a number").fill("1000")
    press(lab, "Play")
    expect(lab).not_to_have_attribute("data-round", "0")
    page.evaluate("document.querySelector('script[type=py]').xworker.terminate()")
    page.locator("#restart").click()
    expect(lab).to_have_attribute("data-state", "idle")
    press(lab, "Step")
    at_round(lab, 1)
    expect(lab.locator("[data-description]")).to_contain_text("of 25")


# What a full disk does to each kind of storage.
FULL = """const full = () => { throw new DOMException("full", "QuotaExceededError") };
Storage.prototype.setItem = IDBObjectStore.prototype.put = full;
if (self.Cache) Cache.prototype.put = async () => full();"""


def test_a_worker_killed_on_a_workbench_page_keeps_the_work_even_with_storage_full(visit):
    page = visit("workbench/table/", script=FULL)
    lab = page.locator("[data-lab]")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": as_csv(houses())}
    page.locator("[data-drop]").set_input_files(file)
    expect(lab.locator(".preview")).to_contain_text("mine.csv")
    press(lab, "Step")
    at_round(lab, 1)
    expect(page.get_by_text("This browser is not saving your work")).to_be_visible()

    page.evaluate("document.querySelector('script[type=py]').xworker.terminate()")
    press(lab, "Step")
    page.locator("#restart").click()
    state(page, "python", "loading")
    press(ready(page).locator("[data-lab]"), "Step")
    at_round(lab, 2)
    expect(lab.locator(".preview")).to_contain_text("mine.csv")


def test_a_connection_lost_while_caching_is_made_good_on_the_next_visit(visit, host):
    host.faults["runtime/numpy"] = "cut"
    page = visit("about/", wait=False, offline_copy=True)
    page.evaluate("""async () => {
        const { installing } = await navigator.serviceWorker.register("../service-worker.js");
        while (installing && installing.state !== "redundant") {
            await new Promise(requestAnimationFrame);
        }
    }""")
    assert page.locator("html").get_attribute("data-offline") is None
    host.faults.clear()
    page.reload()
    state(page, "offline", "ready")


def test_all_but_offline_works_on_plain_http_and_through_back_and_forward(visit, host):
    page = visit(host.url.replace("127.0.0.1", "classroom.test") + DOTS, offline_copy=True)
    assert not page.evaluate("isSecureContext")
    press(page.locator("#watch"), "Step")
    at_round(page.locator("#watch"), 1)
    page.get_by_role("link", name="Glossary").first.click()
    page.go_back()
    press(ready(page).locator("#watch"), "Return to round 1")
    at_round(page.locator("#watch"), 1)
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Glossary")


def test_it_trains_in_another_sites_frame(visit, host):
    page = visit(
        host.url.replace("127.0.0.1", "classroom.test") + "notices/licences.txt", wait=False
    )
    page.evaluate(
        "html => document.body.innerHTML = html",
        f'<iframe src="{host.url}{DOTS}" width=1200 height=700></iframe>',
    )
    lab = page.frame_locator("iframe").locator("#watch")
    press(lab, "Step")
    at_round(lab, 1)
