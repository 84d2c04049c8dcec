"""The teacher's kit: routes, plans, worksheets and keys."""

import json
import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.exports.package import OUTLINE
from learnloop.build.lessons.lesson import Library
from learnloop.build.pages.routes import Sitting, Step, routes
from learnloop.build.places import CONTENT, BuildError
from support.labs import ONLY, SLUGS, activities, placed

ROUTES = tomllib.loads((CONTENT / "routes.toml").read_text("utf-8"))
SITTINGS = [
    (name, number, [step.partition(":")[::2] for step in steps])
    for name, route in ROUTES.items()
    for number, steps in enumerate(route["sittings"].values(), 1)
    if not ONLY
]


def read(site, path):
    return parse((site / path).read_text("utf-8"))


def test_each_route_fits_its_time_and_adds_up(site):
    page = read(site, "teachers/index.html")
    allowed = {route["title"]: route["minutes"] for route in ROUTES.values()}
    shown = {route.css_first("h3").text(): route for route in page.css(".route")}
    assert ONLY or set(shown) == {*allowed, "The whole course"}
    for title, route in shown.items():
        for sitting in route.css(".sittings > div"):
            total, *steps = (int(small.text().split()[-2]) for small in sitting.css("small"))
            assert total == sum(steps) <= allowed.get(title, total)


def test_a_route_with_an_unknown_lesson_names_its_line(tmp_path):
    library = Library(CONTENT)
    library.file = tmp_path.joinpath
    route = '[a]\ntitle = ""\nsummary = ""\nminutes = 5\nsittings.One = ["dots:long"]'
    (tmp_path / "routes.toml").write_text(route)
    with pytest.raises(BuildError, match=r"routes\.toml:5: 'dots:long'"):
        routes(library, {})


@pytest.mark.parametrize("slug", SLUGS)
def test_a_key_answers_its_worksheet(site, slug):
    sheet, key = (read(site, f"teachers/{slug}/{n}.html") for n in ("worksheet", "key"))
    assert len(sheet.css(".task")) == len(key.css(".task"))
    assert not sheet.css("[data-ticked], .answer")
    asked = json.loads((site / OUTLINE).read_bytes())["lessons"][slug]["questions"].values()
    ticked = [
        " ".join(li.text().split()) for li in key.css(".ticks:not(.in-a-row) li:has([data-ticked])")
    ]
    assert ticked == [" ".join(q["choices"][q["right"]].values()) for q in asked]
    assert "does not settle" not in key.text()
    assert key.text().count("Why it works:") == sheet.text().count("why did it work?")
    assert "mark what changed" not in sheet.css_first(".drawing-task").text()


@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.integers(0, 120))
def test_a_timetable_fills_the_class_and_gives_each_step_its_time(lengths, allowed):
    steps = [Step(SimpleNamespace(minutes={"lesson": each}), "lesson") for each in lengths]
    slots = Sitting("", steps, allowed).timetable()
    assert [slot.start for slot in slots] == [0, *(slot.end for slot in slots[:-1])]
    assert slots[-1].end == max(allowed, sum(lengths))
    assert [slot.end - slot.start for slot in slots if slot.kind == "screen"] == lengths


@pytest.mark.parametrize(("name", "number", "steps"), SITTINGS)
def test_next_follows_a_sitting_at_its_depths_to_the_end(site, name, number, steps):
    link = read(site, f"routes/{name}/index.html").css(".route-steps")[number - 1].css_first("a")
    for slug, depth in steps:
        path, _hash, parts = link.attributes["href"].removeprefix("../../").partition("#")
        assert path == f"lessons/{slug}/index.html"
        assert parts.startswith(f"depth={depth or 'lesson'}&step=")
        link = read(site, path).css_first(f'[data-step="{parts.partition("step=")[2]}"] a.main')
    assert link.attributes["href"].endswith(f"routes/{name}/index.html#finish")


@pytest.mark.parametrize(("name", "number", "steps"), SITTINGS)
def test_a_sitting_s_sheet_asks_only_about_labs_that_its_depths_show(site, name, number, steps):
    sheet = read(site, f"teachers/routes/{name}/{number}/worksheet.html")
    assert not sheet.css("[data-ticked], .answer")
    asked = {where.text().removeprefix("Lab: ") for where in sheet.css(".ask .where")}
    for slug, depth in steps:
        first, *rest = (activities(slug).labs[id] for id in placed(slug))
        assert (first.title in asked) == bool(first.prediction)
        assert depth != "short" or not asked & {lab.title for lab in rest}
