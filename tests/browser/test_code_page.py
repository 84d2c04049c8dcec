"""The code page's editor, on the real runtime."""

from playwright.sync_api import expect

from support.pages import at_round, press, ready, saved, state, violations


def replace_code(page, code):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def test_editing_by_keyboard_changes_the_run_and_mistakes_show_at_their_line(visit):
    page = visit("workbench/code/")
    lab, editor = page.locator("#code"), page.locator(".cm-content")
    lab.get_by_role("radio", name="1. Guess").check()
    expect(editor).to_contain_text("return ...")
    editor.focus()
    for key in ["Control+End", "ArrowLeft", *["Backspace"] * 3]:
        page.keyboard.press(key)
    page.keyboard.type("weeks * wieght")
    expect(lab.locator(".noted + .line-note")).to_contain_text("Nothing is called “wieght”")
    assert violations(page) == []
    for _ in "ieght":
        page.keyboard.press("Backspace")
    page.keyboard.type("eight + offset")
    page.keyboard.press("Control+Enter")
    at_round(lab, 150)
    expect(lab.locator(".code-result")).to_contain_text("Passed.")
    expect(lab.locator(".line-note")).to_have_count(0)
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(lab.get_by_role("button", name="Run and check")).to_be_focused()

    replace_code(page, "while True:\n    pass")
    expect(lab.locator(".line-note")).to_contain_text("went on and on")


def test_code_that_hangs_python_is_stopped_kept_and_not_run_again(visit):
    page = visit("workbench/code/")
    replace_code(page, "sum(iter(int, 1))")
    state(page, "slow", "")
    page.keyboard.type("  # typed while stuck")
    page.locator("#restart").click()
    for _visit in range(2):
        expect(page.locator(".code-result")).to_contain_text("has not been run")
        press(ready(page).locator("#code"), "Step")
        at_round(page.locator("#code"), _visit + 1)
        expect(page.locator(".cm-content")).to_have_text("sum(iter(int, 1))  # typed while stuck")
        saved(page).reload()


def test_without_the_editor_a_plain_field_does_the_job(visit):
    page = visit("about/", wait=False)
    page.route("**/editor*.js", lambda route: route.abort())
    page.goto(page.url.replace("about/", "workbench/code/"))
    field = ready(page).get_by_label("Python code")
    field.fill(field.input_value().replace("-=", "+="))
    field.press("Control+Enter")
    expect(page.locator(".advice")).to_contain_text("The loss has grown")
