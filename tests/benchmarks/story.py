"""What the next-word model writes ten seconds after Play, on its page."""

from playwright.sync_api import expect

from learnloop.data.stories import well_formed
from support.pages import LAPTOP, press, ready

TEN_SECONDS = """async (lab) => {
  const start = performance.now();
  lab.querySelector(".transport .play").click();
  while (performance.now() - start < 10000 && lab.dataset.state !== "finished") {
    await new Promise((done) => setTimeout(done, 50));
  }
  lab.querySelector(".transport .pause")?.click();
  return (performance.now() - start) / 1000;
}"""


def measure(browser, host):
    with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{host.url}lessons/next-word/")
        lab = ready(page).locator("#train")
        lab.scroll_into_view_if_needed()
        page.wait_for_timeout(1000)
        seconds = lab.evaluate(TEN_SECONDS)
        expect(lab).not_to_have_attribute("data-state", "running")
        expect(lab).not_to_have_attribute("data-awaited", "true")
        sayings, samples = lab.locator(".sayings"), []
        for _ in range(30):
            samples += (shown := sayings.inner_text()).split("\n")
            press(lab, "Write more")
            expect(sayings).not_to_have_text(shown, use_inner_text=True)
        return {
            "seconds": float(seconds),
            "round": lab.get_attribute("data-round"),
            "readouts": " ".join(lab.locator(".readouts").inner_text().split()),
            "samples that fit a pattern": f"{sum(map(well_formed, samples))} of {len(samples)}",
            "the first three": samples[:3],
        }
