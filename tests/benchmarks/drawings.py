"""The drawings page: how well a handful of examples does, and its speed when full."""

import numpy as np

from learnloop.labs.drawings.ink import seen
from support.drawings import handwritten_digits, largest_album
from support.labs import Bench
from support.pages import LAPTOP, play_to_the_end, ready
from support.strain import play_and_pause, timed


def handwriting(each, vary=True):
    """The share of 400 new digits that are right: the mean of five draws of the examples."""
    pictures, digits = handwritten_digits(1000)
    new, scores = np.array([seen(picture) for picture in pictures[600:]]), []
    for seed in range(5):
        shuffled = np.random.default_rng(seed).permutation
        album = [shuffled(pictures[:600][digits[:600] == d])[:each].tolist() for d in range(10)]
        lab = Bench("drawings/drawings", album=album, vary=vary, speed="turbo").play()
        scores.append((lab.network.guess(new).argmax(1) == digits[600:]).mean())
    return round(float(np.mean(scores)), 2)


def speed(browser, host):
    full = Bench("drawings/drawings", album=largest_album(), rounds=500).do("save_work").download
    context = browser.new_context(viewport=LAPTOP, service_workers="block")
    page = context.new_page()
    page.goto(f"{host.url}workbench/drawings/")
    lab = ready(page).locator("[data-lab]")
    figures = {"train the sample": timed(browser, lambda: play_to_the_end(lab))}
    lab.get_by_role("button", name="Save").click()
    file = {"name": full[0], "mimeType": "application/zip", "buffer": full[1]}
    lab.get_by_label("Open saved work").set_input_files(file)
    lab.locator(".class-card").nth(9).wait_for()
    figures["400 pictures: slowed, ms"] = play_and_pause(browser, lab)
    context.close()
    return figures


def measure(browser, host):
    right = {f"digits right, {each} pictures a class": handwriting(each) for each in (6, 15)}
    right["digits right, 6 pictures a class, not varied"] = handwriting(6, vary=False)
    return right | speed(browser, host)
