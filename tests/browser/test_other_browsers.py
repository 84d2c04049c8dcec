"""One learner's visit in Firefox and in WebKitGTK, where they are installed."""

import threading

import pytest

from support.browsers import firefox_on_path, webkit_on_path
from support.other_browsers import firefox, webkit
from support.pages import SNAPSHOT_SIZE


@pytest.fixture(params=["Firefox", "WebKitGTK"])
def tab(request, tmp_path):
    installed, start = {
        "Firefox": (firefox_on_path, firefox),
        "WebKitGTK": (webkit_on_path, webkit),
    }[request.param]
    if not installed():
        pytest.skip(f"{request.param} is not installed")
    with start(tmp_path) as tab:
        yield tab


def test_it_starts_trains_checks_an_answer_and_works_offline(tab, host):
    host.faults["assets/styles"] = threading.Event()  # so that the script comes first
    threading.Timer(1, host.mend).start()
    tab.go(host.url + "lessons/dots/")
    tab.reach("#watch .step", click=True)
    assert "12 of 24" in tab.reach("#watch[data-round='1'] [data-description]")
    tab.reach("[data-question=hollow] [value=new]", click=True)
    tab.reach("[data-question=hollow] button", click=True)
    assert tab.reach("[data-question=hollow] [data-result]").startswith("Right.")
    tab.reach("html[data-offline=ready][data-snapshot=settled]")
    host.stop()
    tab.go(host.url)
    tab.reach("#hero .step", click=True)
    assert "12 of 24" in tab.reach("#hero[data-round='1'] [data-description]")
    assert tab.evaluate(SNAPSHOT_SIZE) > 0
