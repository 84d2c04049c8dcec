"""The whole course with the server stopped, and moving from one version to the next."""

import base64
import hashlib
import json
import shutil

from playwright.sync_api import expect

from support.pages import SNAPSHOT_SIZE, at_round, press, ready, state

DOTS = "lessons/dots/"
EVICT = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


def test_after_one_visit_every_page_opens_and_trains_with_the_server_stopped(visit, host, site):
    page = visit("index.html", offline_copy=True)
    state(page, "offline", "ready")
    state(page, "snapshot", "settled")
    host.stop()
    for file in sorted(site.rglob("index.html")):
        page.goto(host.url + file.relative_to(site).as_posix().removesuffix("index.html") + "?a=b")
        expect(page.locator("h1")).to_be_visible()
        if page.locator("[data-lab]").count():
            ready(page)
        for lab in page.locator("[data-round='0']:visible:has(.step)").all()[:1]:
            lab = page.locator(f"#{lab.get_attribute('id')}")
            press(lab, "Step")
            at_round(lab, 1)
    assert page.evaluate(SNAPSHOT_SIZE) > 0


def test_nothing_is_fetched_twice_and_an_evicted_copy_is_made_whole(visit, host):
    page = visit(DOTS, offline_copy=True)
    state(page, "offline", "ready")
    parts = [name for name, _ in host.log if name.endswith(".bin")]
    assert len(parts) == len(set(parts))
    page.evaluate(EVICT)
    page.goto(host.url + "about/")
    state(page, "offline", "ready")
    host.stop()
    page.goto(host.url + DOTS)
    ready(page)


def next_version(site, folder):
    """The same site with a word changed on two pages, listed as the build would list it."""
    shutil.copytree(site, folder)
    listing, worker = (folder / "service-worker.js").read_text("utf-8").split(";\n", 1)
    files = json.loads(listing.removeprefix("self.FILES = "))
    for entry in files:
        if entry["url"] in (DOTS + "index.html", "about/index.html"):
            data = (folder / entry["url"]).read_bytes().replace(b"<h1>", b"<h1>Second ")
            (folder / entry["url"]).write_bytes(data)
            digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
            entry |= {"revision": "second", "integrity": f"sha256-{digest}"}
    (folder / "service-worker.js").write_text(
        f"self.FILES = {json.dumps(files)};\n{worker}", "utf-8"
    )
    return folder


def test_a_page_that_was_evicted_and_has_since_changed_still_opens(visit, host, site, tmp_path):
    page = visit("glossary/", wait=False, offline_copy=True)
    state(page, "offline", "ready")
    page.evaluate(EVICT)
    host.folder = next_version(site, tmp_path / "next")
    page.goto(host.url + "about/")
    expect(page.locator("h1")).to_contain_text("Second")


def test_an_update_is_offered_whole_and_keeps_progress(visit, host, site, tmp_path):
    page = visit(DOTS, offline_copy=True)
    state(page, "offline", "ready")
    page.locator("[data-question=hollow] [value=new]").check()
    press(page.locator("[data-question=hollow]"), "Check")
    expect(page.locator("[data-result=right]")).to_have_count(1)

    # A version that arrives damaged is never installed.
    host.folder, host.faults["about/"] = next_version(site, tmp_path / "next"), "cut"
    outcome = page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        const found = new Promise((resolve) => (registration.onupdatefound = resolve));
        registration.update();
        await found;
        const worker = registration.installing;
        await new Promise((resolve) => (worker.onstatechange = resolve));
        return worker.state;
    }""")
    assert outcome == "redundant"
    expect(page.get_by_role("button", name="Update")).to_be_hidden()

    host.faults.clear()
    other = page.context.new_page()
    other.goto(host.url + "about/")
    expect(other.get_by_role("button", name="Update")).to_be_visible()
    other.reload()
    expect(other.locator("h1")).not_to_contain_text("Second")
    press(other, "Update")
    expect(other.locator("h1")).to_contain_text("Second")

    press(page.locator("#watch"), "Step")  # the old tab runs on
    at_round(page.locator("#watch"), 1)
    press(page, "Update")
    expect(page.locator("h1")).to_contain_text("Second")
    expect(page.locator("[data-result=right]")).to_have_count(1)
