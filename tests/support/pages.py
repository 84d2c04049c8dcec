"""Driving the built site in a real browser."""

from playwright.sync_api import expect

from learnloop.build.places import SITE
from support.browsers import chromium_on_path

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 320, "height": 640}
PATIENCE = 60_000  # a limit for hangs, not a measure of speed
expect.set_options(timeout=PATIENCE)
# A start that fails from the snapshot does without it, and leaves an empty one.
SNAPSHOT_SIZE = """caches.match(document.documentElement.dataset.home + "runtime/snapshot")
    .then((kept) => kept.blob()).then((blob) => blob.size)"""
# A read waits for every write that was begun before it.
_WRITES_DONE = """async () => {
  const done = (request) => new Promise((to) => (request.onsuccess = () => to(request.result)));
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      await done(database.transaction(store).objectStore(store).count());
    }
    database.close();
  }
}"""

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=chromium_on_path(), args=[*_QUIET, *flags])


def state(page, name, value):
    expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


def ready(page):
    page.wait_for_selector("html:is([data-python=ready], [data-python=failed])", timeout=PATIENCE)
    assert page.locator("html").get_attribute("data-python") == "ready"
    return page


def saved(page):
    """A script can leave a page sooner than a person, in the moment that a write takes."""
    page.evaluate(_WRITES_DONE)
    return page


def depth(page, name):
    page.locator(f"input[name=depth][value={name}]").check()


def press(lab, name):
    lab.get_by_role("button", name=name, exact=True).click()


def at_round(lab, round):
    expect(lab).to_have_attribute("data-round", str(round))


def play_to_the_end(lab):
    start = lab.get_attribute("data-round")
    press(lab, "Play")
    expect(lab).not_to_have_attribute("data-round", start)
    expect(lab).not_to_have_attribute("data-state", "running")


def violations(page, only=None):
    """What axe-core finds, with these rules, or else all for WCAG 2.2 AA and best practice."""
    for frame in (frame for frame in page.frames if not frame.evaluate("'axe' in self")):
        frame.evaluate((SITE / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    rules = {"runOnly": only} if only else {"rules": {"target-size": {"enabled": True}}}
    options = {"resultTypes": ["violations"], **rules}
    found = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
    return [(v["id"], [(n["target"], n["failureSummary"]) for n in v["nodes"][:3]]) for v in found]


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )
