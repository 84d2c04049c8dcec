"""Before Python is ready, and where it never will be."""

import threading

import pytest
from playwright.sync_api import expect

from support.labs import Bench, activities
from support.pages import at_round, press, ready, state, violations

DOTS = "lessons/dots/"


def test_the_page_is_there_before_python_and_a_click_is_honoured(visit, host):
    host.faults["runtime/wasm"] = gate = threading.Event()
    page = visit(DOTS, wait=False)
    lab = page.locator("#watch")
    state(page, "python", "loading")
    expect(lab.locator(".still").first).to_be_visible()
    expect(lab.locator("[data-description]")).to_have_text(Bench("dots/watch").text())
    page.wait_for_function("() => document.getElementById('python-progress').value > 0.3")
    assert page.locator("#python-progress").evaluate("bar => bar.value") < 0.6
    press(lab, "Step")
    page.locator("[data-question=hollow] [value=new]").check()
    press(page.locator("[data-question=hollow]"), "Check")
    expect(page.get_by_text("Your click will be carried out")).to_be_visible()
    gate.set()
    at_round(lab, 1)
    expect(page.locator("[data-question=hollow] [data-feedback]")).to_contain_text("Right.")
    assert page.evaluate("performance.getEntriesByName('learnloop:ready').length") == 1
    assert sum(size for _, size in host.log) < 8_000_000


@pytest.mark.parametrize("lacking", ["JavaScript", "WebAssembly", "a server"])
def test_the_lesson_reads_whole_without(visit, site, lacking):
    page, advice = {
        "JavaScript": lambda: (visit(DOTS, wait=False, java_script_enabled=False), "turn on"),
        "WebAssembly": lambda: (visit(DOTS, wait=False, script="delete self.WebAssembly"), "newer"),
        "a server": lambda: (
            visit((site / DOTS / "index.html").as_uri(), wait=False),
            "http.server",
        ),
    }[lacking]()
    state(page, "python", "unavailable")
    assert advice in page.locator(".when-unavailable").inner_text()
    assert page.locator("#watch").evaluate("lab => getComputedStyle(lab).borderRadius") != "0px"
    shown, bench = " ".join(page.locator("#watch").inner_text().split()), Bench("dots/watch")
    for _ in range(11):
        assert bench.text() in shown
        bench.step()
    expect(page.get_by_role("button", name="Step")).to_have_count(0)
    form = page.locator("[data-question=hollow]")
    form.get_by_text("See the answer").click()
    for choice in activities("dots").questions["hollow"].choices.values():
        assert choice.why in form.inner_text()
    if lacking == "WebAssembly":
        assert violations(page) == []


def test_a_failed_start_says_so_and_retry_recovers(visit, host):
    host.faults["runtime/numpy"] = "cut"
    page = visit(DOTS, wait=False)
    expect(page.locator("#python-failed")).to_be_visible()
    expect(page.locator("#watch .recorded")).to_be_visible()
    host.mend()
    press(page, "Retry")
    state(page, "python", "ready")
    press(page.locator("#watch"), "Step")
    at_round(page.locator("#watch"), 1)


def test_it_works_where_storage_is_denied(visit):
    deny = """for (const name of ["localStorage", "caches"])
        Object.defineProperty(self, name, { get() { throw new DOMException("denied") } })"""
    page = visit(DOTS, script=deny)
    press(page.locator("#watch"), "Step")
    at_round(page.locator("#watch"), 1)
    expect(page.get_by_text("This browser is not saving your work")).to_be_visible()


def test_the_policy_stops_requests_to_another_origin(visit, host, site):
    page = ready(visit(DOTS, wait=False))
    other = host.url.replace("127.0.0.1", "localhost") + "about/index.html"
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'stopped')"
    assert page.evaluate(attempt, host.url + "glossary/index.html") == "sent"
    assert page.evaluate(attempt, other) == "stopped"
    assert page.workers[0].evaluate(attempt, other) == "stopped"
    assert "about/index.html" not in dict(host.log)
    suffixes = {file.suffix for file in site.rglob("*") if file.is_file()}
    assert not suffixes & {".whl", ".mjs", ".wasm", ".gz"}
