"""Whatever an author writes, it compiles whole, or the build stops with a file and a line."""

import re
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.lessons.checking import Check
from learnloop.build.lessons.lesson import Lesson, Library, Text, walk
from learnloop.build.lessons.teaching import Teaching
from learnloop.build.pages.routes import routes
from learnloop.build.pages.worksheets import worksheet
from learnloop.build.places import CONTENT, BuildError
from support.damage import damaged_toml, randoms

FILES = {
    "course.toml": """title = "A course"
language = "en"
workbench = []
hero = { kind = "dots", title = "Play", layout = "bare", record = [] }
[[parts]]
title = "One"
lessons = ["one"]
""",
    "routes.toml": '[r]\ntitle = "R"\nsummary = ""\nminutes = 60\nsittings.A = ["one:short"]\n',
    "glossary/one.toml": '[ring]\nname = "ring"\nmeaning = "A mark."\nalso = ["hoop"]\n',
    "sources/one.toml": '[book]\nby = "Anon"\ntitle = "A book"\ndate = "1900"\nchecked = false\n',
    "lessons/one/lesson.md": "A [ring](term:ring), {{ a@1.loss }}.\n::lab a\n::challenge c\n",
    "lessons/one/activities.toml": """title = "One"
can_do = "You can."
points = ["It ends at {{ a.loss }}."]
leans_on = ["one"]
read_next = "[A book](source:book)"
cover = "a:dots"
lab_minutes = 2
[labs.a]
kind = "dots"
title = "Dots"
settings = { step_size = 0.5, rounds = 2, editing = true, days = [[1, 1, 1, 0], [-1, -1, 0, 0]] }
controls = ["step_size"]
record = [
  { do = "seek", value = 1 },
  { do = "key", figure = "dots", key = "Home", shift = false },
  { do = "point", figure = "dots", phase = "tap", x = 0.5, y = 0.5, size = [400, 330] },
  { do = "open_panel", name = "history" },
]
prediction = { question = "How?", outcome = "where_it_ends", choices = { flat = "Flat" } }
[challenges.c]
title = "Up"
lab = "a"
goal = "loss_rises"
task = "Do it."
hints = ["Try."]
solution = [
  { do = "set", name = "days", value = [[5, 5, 1, 0], [4, 4, 0, 0], [3, 3, 1, 0]] },
  { do = "set", name = "step_size", value = 10 },
  { do = "play" },
]
[questions.q]
ask = "Which?"
right = "x"
choices.x = { text = "X", why = "Yes." }
choices.y = { text = "Y", why = "No." }
""",
}
many = settings(max_examples=4 * settings().max_examples)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="")
    return folder


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    yield write(tmp_path_factory.mktemp("course"), FILES)
    Library(CONTENT)


@pytest.fixture(scope="module")
def library(course):
    return Library(write(course, FILES))


def line_of(problem):
    """The line that a problem names, which must be there."""
    named = re.fullmatch(r"(.+?):(\d+): \S.*", str(problem))
    assert named, problem
    file = Path(named[1])
    lines = file.read_text("utf-8").split("\n") if file.exists() else [""]
    assert 1 <= int(named[2]) <= len(lines), problem
    return lines[int(named[2]) - 1]


def compiled(library, text):
    file = write(library.content, {"page.md": text}) / "page.md"
    return Text(library, file, "../").compile()


# Each @ becomes a word that is found nowhere else.
PROSE = [
    *("@", "## @", "- @\n- @", "> @", "*@* [@](term:ring)", "@ $x_1$", "$$\nx^2\n$$\n@"),
    *("| @ | @ |\n|-|-|\n| @ | @ |", "@\x0c@\u2028@", "```@``` @", "@ :: @"),
    *(
        "```\n::lab @\n```",
        "~~~\n```\n::: @\n~~~",
        "````md\n```\n@\n:::\n````",
        "- ```\n  @\n  ```",
    ),
]
SLIPS = [
    *(":::", "::::", "::", "```", "~~~", "$$", "$$x$$ @", "::: note @", "::: deep @", "::: note"),
    *("::code ml.loop.train", "> ::code ml.loop.train", "- ::: note @", ":code ml.loop.train"),
    *("::: Note @", "::lab @", "::: @", "@ $x^$", "$\\left( @$", "{{ @", "| @ | @ | @ |", "[@](@)"),
]


def blocks_of(inside, *kinds):
    block = st.tuples(st.sampled_from(kinds), st.lists(inside, max_size=3))
    return inside | block


leaves = st.sampled_from([*PROSE, "::code ml.loop.train"])
pages = st.lists(blocks_of(blocks_of(leaves, "note", "belief"), "deep"), max_size=5)


def written(page, within=()):
    """Each line, with the blocks that it is meant to be in."""
    for part in page:
        if isinstance(part, str):
            yield from ((line, within) for line in [*part.split("\n"), ""])
        else:
            yield f"::: {part[0]} @", (*within, part[0])
            yield from written(part[1], (*within, part[0]))
            yield ":::", within


def numbered(lines):
    words = count()
    return [(re.sub("@", lambda _: f"w{next(words)}w", line), within) for line, within in lines]


def words_in(lines):
    """Each marked word and each listing, in order, with the blocks that it is in."""
    marked = r"w\d+w|ml\.loop\.train"
    return [(word, within) for line, within in lines for word in re.findall(marked, line)]


def shown(blocks, within=()):
    for block in blocks:
        here = within if block.kind in ("text", "code") else (*within, block.kind)
        yield "ml.loop.train" if block.kind == "code" else parse(block.content).text(), here
        yield from shown(block.inside, here)


@many
@given(pages, st.sampled_from(["\n", "\r\n"]))
def test_a_page_with_no_slip_keeps_every_word_in_its_block(library, page, ending):
    lines = numbered(written(page))
    blocks = compiled(library, ending.join(line for line, _ in lines))
    assert words_in(shown(blocks)) == words_in(lines)
    assert not any("loop.train" in block.content for block in walk(blocks) if block.kind == "text")


@many
@given(pages, randoms)
def test_a_slip_stops_the_build_or_loses_no_word_and_no_block(library, page, random):
    lines = list(written(page))
    slip = random.choice(SLIPS)
    lines.insert(random.randint(0, len(lines)), (slip, ()))
    if random.random() < 0.3:
        del lines[random.randrange(len(lines))]
    lines = numbered(lines)
    try:
        blocks = compiled(library, "\n".join(line for line, _ in lines))
    except BuildError as problem:
        assert line_of(problem).strip()  # noqa: PT017
        return
    assert [word for word, _ in words_in(shown(blocks))] == [word for word, _ in words_in(lines)]
    for block in (block for block in walk(blocks) if block.kind == "text"):
        page = parse(block.content)
        page.strip_tags(["pre"])
        assert not re.search(r":code|::: note", page.text())


SIGNS = r"""$ $$ \ ^ _ { } {{ }} & \left \right( \frac \sqrt[ \begin{matrix} \end{matrix} \text{
    \color \limits [ ]( ) term: source: lesson:one page: % # <b> ` ! | a@1.loss ::code
    ml.loop kit.lab.Lab.round ml.loop.np ml . x""".split()  # noqa: SIM905


@many
@given(st.lists(st.sampled_from([*SIGNS, " ", "\n"]) | st.text(max_size=2), max_size=8), randoms)
def test_any_signs_at_all_give_a_page_or_a_line(library, signs, random):
    text = random.choice(["%s", "$%s$", "$$\n%s\n$$", "::code %s", "[a](%s)"]) % "".join(signs)
    try:
        blocks = compiled(library, f"One\x0ctwo.\n\n{text}\n")
    except BuildError as problem:
        assert "One" not in line_of(problem)  # noqa: PT017
    else:
        assert not any("<b>" in block.content for block in blocks)


def build(course):
    """All that a build does with the content, short of the templates."""
    library = Library(course)
    lessons = {slug: Lesson(library, slug) for slug in library.chosen(())}
    routes(library, lessons)
    for lesson in lessons.values():
        worksheet(Teaching(library, lesson))


def test_the_course_to_be_damaged_is_sound(course):
    build(write(course, FILES))
    assert Check(course).problems == []


LESSON, ACTIVITIES = "lessons/one/lesson.md", "lessons/one/activities.toml"


@pytest.mark.parametrize(
    ("file", "right", "slip", "line", "message"),
    [
        (LESSON, "::lab a", "```\n::lab a", "```", "never closed"),
        (LESSON, "::lab a", "::lab a\n::challenge c", "::challenge c", "placed twice"),
        (LESSON, "::lab a", "::: deep More\n::lab a\n:::", "[challenges.c]", "only in Deep"),
        (LESSON, "::lab a", "\n$$x\n\nSo.\n\n$$y$$\n::lab a", "$$x", "close this formula"),
        (LESSON, "::lab a", "\n|a|\n|-|\n|b|c|\n::lab a", "|b|c|", "more cells"),
        (ACTIVITIES, 'text = "Y"', 'text = "$\\\\text{<b>}$"', "[questions.q]", "< sign"),
        (ACTIVITIES, "lab_minutes = 2", "lab_minutes = nan", "lab_minutes = nan", "lab_minutes"),
        (
            ACTIVITIES,
            "value = 1 ",
            'value = "x" ',
            '  { do = "seek", value = "x" },',
            "cannot take",
        ),
        ("course.toml", "workbench = []", 'workbench = ["one"]', 'workbench = ["one"]', "twice"),
    ],
)
def test_a_slip_that_would_pass_unseen_is_named(course, file, right, slip, line, message):
    (problem,) = Check(write(course, FILES | {file: FILES[file].replace(right, slip)})).problems
    assert message in problem
    assert line_of(problem) == line


def test_a_lab_cannot_take_the_id_of_a_part_of_the_page(course):
    renamed = {name: re.sub(r"\ba\b", "main", FILES[name]) for name in (LESSON, ACTIVITIES)}
    (problem,) = Check(write(course, FILES | renamed)).problems
    assert line_of(problem) == "[labs.main]"


@given(randoms)
def test_any_toml_gives_a_course_or_a_line(course, random):
    names = [name for name in FILES if name.endswith(".toml")]
    (name,) = random.choices(names, [len(FILES[name]) for name in names])
    write(course, FILES | {name: damaged_toml(FILES[name], random)})
    problems = Check(course).problems
    try:
        build(course)
    except BuildError as problem:
        problems.append(problem)
    for problem in problems:
        line_of(problem)
