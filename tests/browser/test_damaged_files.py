"""Each file that a page starts from, when it is missing, cut short, stalled or blocked."""

import re
import threading
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from support.host import Host, Midway
from support.pages import LAPTOP, PATIENCE, at_round, press, ready, state, violations

DOTS = "lessons/dots/index.html"
FAULTS = ["missing", "cut", "dropped", "blocked", threading.Event, Midway]
# The page waits 20 seconds for a stalled file. Any other fault must be seen without that wait.
CLOCK = """const wait = setTimeout, stall = location.search === "?hurry" ? 1500 : 1e9;
self.setTimeout = (then, ms, ...rest) => wait(then, ms === 20000 ? stall : ms, ...rest)"""


@pytest.fixture(scope="module")
def fetched(browser, site):
    """What a sound start asks the host for."""
    host = Host(site)
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(host.url + DOTS)
        ready(page)
    host.stop()
    return list(dict(host.log))


@pytest.fixture
def page(browser):
    """Not from `visit`, as half of a script is an error in the page."""
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


def named(names, pattern):
    found = [name for name in names if re.search(pattern, name)]
    assert found, pattern
    return found


def offers_retry(page, of_python=False):
    if of_python:
        state(page, "python", "failed")
    told = page.locator("#python-failed:visible" if of_python else "#incomplete:visible")
    expect(told).to_contain_text("Your work is kept")
    expect(page.get_by_role("button", name="Retry")).to_have_count(1)
    expect(page.locator("h1")).to_be_visible()


@pytest.mark.parametrize("kind", [r"^assets/.*\.(js|css)$", r"^runtime/.*\.js$", r"\.bin$"])
def test_each_fault_in_each_file_leads_to_a_message(page, host, fetched, kind):
    assert set(fetched) == {DOTS, *named(fetched, r"^(assets|runtime)/.*\.(js|css|bin|woff2|svg)$")}
    names, (wasm,) = named(fetched, kind), named(fetched, "/wasm")
    cases = [(name, fault) for name in names for fault in FAULTS[:-1]]
    # One function fetches all the parts, and one all of PyScript, so those share out the faults.
    if alike := [name for name in names if re.search(r"\.bin$|/pyscript", name)]:
        cases = [case for case in cases if case[0] not in alike]
        cases += islice(zip(cycle(alike), cycle(FAULTS)), max(len(alike), len(FAULTS)))
    page.add_init_script(CLOCK)
    for name, fault in cases:
        print(name, fault)
        stalls = not isinstance(fault, str)
        # Holding back the binary saves the time that it takes to compile.
        host.faults = {name: fault()} if stalls else {wasm: threading.Event(), name: fault}
        address = host.url.replace("127.0.0.1", "classroom.test")  # where nothing is kept
        page.goto(address + DOTS + "?hurry" * stalls, wait_until="commit")
        offers_retry(page, name.startswith("runtime/"))
        page.goto("about:blank")
        host.mend()


def test_no_damaged_file_sticks_in_a_cache_and_the_work_is_kept(page, host, fetched):
    host.headers = [("Cache-Control", "max-age=9999")]
    answer = '{"v": 1, "choice": "new", "first": "new", "solved": true}'
    page.goto(host.url + "notices/licences.txt")
    key = "learnloop:/school/course/:answer/dots/hollow"
    page.evaluate("([key, text]) => localStorage[key] = text", [key, answer])

    # Put a damaged copy of each in the browser's cache, as a bad day would.
    names = [*fetched, "service-worker.js", "about/index.html", "manifest.json"]
    host.faults = dict(zip(names, cycle(["cut", "blocked"]))) | {DOTS: "cut"}
    keep = "urls => Promise.all(urls.map((url) => fetch(url).then((reply) => reply.blob())))"
    page.evaluate(keep, [host.url + name for name in names])
    host.mend()

    page.goto(host.url + DOTS)
    offers_retry(page)
    press(page, "Retry")
    offers_retry(page, of_python=True)
    expect(page.locator("#watch .recorded")).to_be_visible()
    press(page, "Retry")
    state(page, "python", "ready")
    expect(page.locator("[data-question=hollow] [data-feedback]")).to_contain_text("Right.")
    state(page, "offline", "ready")

    host.stop()
    page.reload()
    press(page.locator("#watch"), "Step")
    at_round(page.locator("#watch"), 1)
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]


@pytest.mark.parametrize("fault", ["cut", "dropped"])
def test_half_of_the_page_itself_leads_to_a_message(page, host, fault):
    host.faults[DOTS] = fault
    page.add_init_script(CLOCK)
    page.goto(host.url + DOTS + "?hurry", wait_until="commit")
    expect(page.locator("#incomplete")).to_be_visible()
    host.mend()
    press(page, "Retry")
    expect(page.locator("#page-end")).to_be_attached()


@pytest.mark.parametrize("name", ["shell", "styles"])
def test_a_file_that_is_only_late_takes_the_message_away(page, host, name):
    host.faults[f"assets/{name}"] = threading.Event()
    page.add_init_script(CLOCK)
    page.goto(host.url + DOTS + "?hurry", wait_until="commit")
    offers_retry(page)
    expect(page.locator("#watch .recorded")).to_be_visible()
    if name == "shell":
        assert violations(page) == []
    host.mend()
    expect(page.locator("#incomplete")).to_be_hidden()
    expect(page.locator("html")).not_to_have_attribute("data-python", "unavailable")


def test_without_the_font_or_the_service_worker_it_still_trains(page, host):
    host.faults = {".woff2": threading.Event(), "service-worker": "blocked"}
    page.goto(host.url + DOTS, wait_until="commit")
    press(page.locator("#watch"), "Step")
    at_round(page.locator("#watch"), 1)
    expect(page.get_by_role("button", name="Retry")).to_have_count(0)
    expect(page.get_by_text("saved for use offline")).to_be_hidden()
