"""How soon a lesson is ready, and how much it fetches, beside an empty stock PyScript page."""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.turns import in_turns
from learnloop.build.downloads import node_modules
from learnloop.build.runtime.python import numpy_wheel
from support.browsers import chromium_on_path
from support.host import TYPES, Host
from support.labs import PAGES, SLUGS
from support.pages import LAPTOP, play_to_the_end, ready, state

VISITS = 5
STAY = 5000  # milliseconds on an early visit, in which the browser stores the code it has compiled
READY = "performance.getEntriesByName('learnloop:ready')[0]?.startTime"
_CONFIG = {"interpreter": "./pyodide/pyodide.mjs", "files": {"./numpy.zip": "./*"}}
_STOCK_PAGE = f"""<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{json.dumps(_CONFIG)}'>
import numpy, js
js.performance.mark("learnloop:ready")
</script>"""


def stock_host(folder):
    """The peer gets a good host: right types, and files that may be cached for ever."""
    shutil.copytree(node_modules() / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
    shutil.copy(numpy_wheel().filename, folder / "numpy.zip")
    (folder / "index.html").write_text(_STOCK_PAGE)
    types = TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}
    return Host(folder, types, [("Cache-Control", "max-age=31536000")])


def time_visit(context, url, stay=0):
    page = context.new_page()
    page.goto(url)
    time = page.wait_for_function(READY, polling=250, timeout=120_000).json_value()
    page.wait_for_timeout(stay)
    page.close()
    return time


def train_once(profile, host):
    """Chromium stores compiled code only once enough of it has run, as it does in a lesson."""
    page = profile.new_page()
    page.goto(host.url + PAGES["next-word"])
    play_to_the_end(ready(page).locator("#train"))
    page.wait_for_timeout(STAY)
    page.close()


def repeat_visits(chromium, host, slugs):
    """In a profile with its cache on disk."""
    with tempfile.TemporaryDirectory() as folder:
        stock = stock_host(Path(folder, "stock"))
        profile = chromium.launch_persistent_context(
            Path(folder, "profile"), executable_path=chromium_on_path(), viewport=LAPTOP
        )
        urls = {"stock PyScript": stock.url} | {s: f"{host.url}lessons/{s}/" for s in slugs}
        time_visit(profile, stock.url, STAY)
        figures = {"MB, stock PyScript": sum(size for _, size in stock.log) / 1e6}
        page = profile.new_page()
        page.goto(urls[slugs[0]])
        state(page, "snapshot", "settled")
        page.close()
        second = {name: time_visit(profile, urls[name], STAY) for name in list(urls)[:2]}
        visits = {name: lambda _, url=url: time_visit(profile, url) for name, url in urls.items()}
        later = in_turns(visits, range(VISITS))
        train_once(profile, host)
        trained = in_turns(visits, range(VISITS))
        profile.close()
        stock.stop()
    for kind, times in {"second": second, "later": later, "after training": trained}.items():
        figures |= {f"repeat visit ms, {kind}, {name}": time for name, time in times.items()}
    return figures


def first_visit(browser, host, path, megabits=None):
    """Milliseconds to the text and to Python, and all that is fetched by then."""
    with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
        page = context.new_page()
        if megabits:
            line = {"latency": 20, "downloadThroughput": megabits * 125_000, "uploadThroughput": -1}
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", {"offline": False, **line})
        host.log.clear()
        page.goto(host.url + path)
        painted = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        ready(page)
        return page.evaluate(painted), page.evaluate(READY), sum(size for _, size in host.log) / 1e6


def measure(browser, host):
    sizes = {slug: first_visit(browser, host, path)[2] for slug, path in PAGES.items()}
    text, python, _ = first_visit(browser, host, PAGES["dots"], megabits=10)
    return {
        **{f"MB before the first round, {slug}": size for slug, size in sizes.items()},
        "first visit at 10 Mbit/s, ms to text": text,
        "first visit at 10 Mbit/s, ms to ready": python,
        **repeat_visits(browser.browser_type, host, sorted(SLUGS, key=lambda slug: slug != "dots")),
    }
