import pytest
from playwright.sync_api import sync_playwright

from support.host import Host
from support.pages import LAPTOP, PATIENCE, launch, ready


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # A name for this machine that the browser treats as any plain-HTTP host.
        yield launch(playwright, "--host-resolver-rules=MAP classroom.test 127.0.0.1")


@pytest.fixture
def host(site):
    host = Host(site)
    yield host
    host.stop()


@pytest.fixture
def visit(browser, host):
    """Opens a page in a clean browser. Any page error or outside request fails the test."""
    contexts, problems = [], []

    def open_page(path, *, wait=True, script=None, offline_copy=False, **options):
        workers = "allow" if offline_copy else "block"
        context = browser.new_context(**{"viewport": LAPTOP, "service_workers": workers, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        ours = (
            host.url,
            host.url.replace("127.0.0.1", "classroom.test"),
            "blob:",
            "data:",
            "file:",
        )

        def check(request):
            """Even to our own host, a request may only name a file."""
            bare = request.is_navigation_request() or "?" not in request.url
            if not (request.url.startswith(ours) and request.method == "GET" and bare):
                problems.append(request.url)

        context.on("request", check)
        context.on("weberror", lambda error: problems.append(error.error))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(path if "://" in path else host.url + path)
        return ready(page) if wait else page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
