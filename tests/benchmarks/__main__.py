"""The benchmark: `python3 tests/run.py --benchmark [PART ...]`. Run it on an idle machine."""

import importlib
import sys

from playwright.sync_api import sync_playwright

from learnloop.build.built import built_site
from learnloop.build.recipes import asset
from learnloop.data import assets
from support.host import Host
from support.labs import ONLY
from support.pages import launch

PARTS = ["startup", "races", "playground", "story", "controls", "starved"]
PARTS += ["table", "text", "drawings", "own_code", "endurance"]

assets.provide(asset)
host = Host(built_site(tuple(ONLY)))
with sync_playwright() as playwright:
    browser = launch(playwright)
    print(f"Chromium {browser.version}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}")
        for name, value in (
            importlib.import_module(f"benchmarks.{part}").measure(browser, host).items()
        ):
            shown = f"{value:,.{0 if value >= 100 else 2}f}" if isinstance(value, float) else value
            print(f"  {name:56} {shown}", flush=True)
