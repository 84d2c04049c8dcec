"""Finding a browser. This runs before the test environment exists, so it imports nothing of it."""

import shutil


def chromium_on_path():
    # The headless shell is the same engine with no windows to draw, so tests run much sooner.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def firefox_on_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def webkit_on_path():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
