"""Every control of every lab, from the input to the paint of Python's answer."""

from pathlib import Path
from statistics import quantiles

from support.labs import PAGES
from support.pages import LAPTOP, depth, ready

SWEEP = Path(__file__).with_suffix(".js").read_text("utf-8")


def sweep(browser, host, path):
    with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
        page, uses = context.new_page(), []
        page.goto(host.url + path)
        if ready(page).locator("input[name=depth]:visible").count():
            depth(page, "deep")
        for lab in page.locator("[data-lab]").all():
            lab.scroll_into_view_if_needed()
            id = lab.get_attribute("id")
            page.wait_for_selector(f"#{id}:not(:has(.still))")
            page.wait_for_timeout(500)  # its neighbours are made too
            uses += [use | {"name": f"{id} {use['name']}"} for use in lab.evaluate(SWEEP)]
        return uses


def summary(uses):
    answer, sign = (
        quantiles([use[time] for use in uses], n=20, method="inclusive")[-1]
        for time in ("answered", "noticed")
    )
    slowest = sorted(uses, key=lambda use: -use["answered"])[:4]
    worst = ", ".join(f"{use['answered']:.0f} ({use['name']})" for use in slowest)
    longer = sum((use["finished"] or 600) > use["answered"] + 5 for use in uses)
    most = f"95% of {len(uses)} in {answer:.0f}, or {sign:.0f} to an answer or a moving bar"
    return f"{most}; {longer} went on working; slowest {worst}"


def measure(browser, host):
    uses = {slug: sweep(browser, host, path) for slug, path in PAGES.items()}
    uses["all pages"] = [use for each in uses.values() for use in each]
    return {f"{slug}, ms": summary(each) for slug, each in uses.items()}
