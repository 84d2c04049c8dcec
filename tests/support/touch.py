"""A finger on the screen, which Playwright can only tap with."""


def swipe(page, path):
    finger = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(path):
        phase = "touchMove" if index else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
