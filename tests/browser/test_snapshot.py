"""Starting from a snapshot of Python's memory, which the device makes for itself."""

from playwright.sync_api import expect

from support.labs import Bench
from support.pages import at_round, press, ready, state

# Notes, for each worker that is started, whether it was handed a snapshot.
WATCH = """const post = MessagePort.prototype.postMessage; self.handed = [];
MessagePort.prototype.postMessage = function (...all) {
  if (all[0]?.wasm && !all[0].imports) handed.push(Boolean(all[0].snapshot));
  return post.apply(this, all);
}"""
SPOIL = """async ([slot, how]) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("inflated")));
  const kept = await cache.match(slot);
  const bytes = new Uint8Array(await kept.arrayBuffer());
  if (how === "damaged") bytes.fill(0, 4096);
  const headers = how === "old" ? { etag: "of another version" } : kept.headers;
  await cache.put(slot, new Response(bytes, { headers }));
}"""


def trains_as_plain_python_does(page):
    lab, bench = ready(page).locator("#watch"), Bench("dots/watch")
    press(lab, "Reset")
    press(lab, "Step")
    at_round(lab, 1)
    bench.step()
    expect(lab.locator("[data-description]")).to_have_text(bench.text())


def test_a_later_visit_starts_from_it_unless_it_is_old_or_damaged(visit, host):
    page = visit("lessons/dots/", offline_copy=True, script=WATCH)
    assert page.evaluate("handed") == [False]
    visits = [("old", [False]), ("whole", [True]), ("damaged", [True, False]), ("whole", [False])]
    for how, handed in visits:  # After one has failed, no more are tried.
        state(page, "snapshot", "settled")
        page.evaluate(SPOIL, [f"{host.url}runtime/snapshot", how])
        page.reload()
        trains_as_plain_python_does(page)
        assert page.evaluate("handed") == handed
