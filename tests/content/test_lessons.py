"""What every lesson has."""

import re
from collections import Counter
from functools import cache

import pytest

from learnloop.build.lessons.lesson import Lesson, Library, walk
from learnloop.build.lessons.rehearsal import Rehearsal, perform
from learnloop.build.lessons.schema import Spot
from learnloop.build.places import CONTENT, SITE
from support.labs import SLUGS, activities
from support.reading import grades

FULL = [slug for slug in SLUGS if activities(slug).points]
CHALLENGES = [(slug, name) for slug in SLUGS for name in activities(slug).challenges]
TEACHER_NOTES = [
    "Aims",
    "Timing",
    "Misconceptions",
    "Discussion",
    "What the model simplifies",
    "Without computers",
]


@cache
def compiled(slug):
    return Lesson(Library(CONTENT), slug)


@pytest.mark.parametrize("slug", SLUGS)
def test_it_has_its_parts(slug):
    lesson, given = compiled(slug), activities(slug)
    assert lesson.twins.keys() == lesson.questions.keys()
    twins = [t for q in lesson.twins.values() for c in q["choices"].values() for t in c.values()]
    # They are in no page until they are asked, so the grade of every page misses them.
    assert grades("<main><p>" + "<p>".join(twins))["text"] <= 8
    notes = (CONTENT / "lessons" / slug / "teacher.md").read_text("utf-8")
    assert re.findall("^## (.*)", notes, re.M) == TEACHER_NOTES
    if slug in FULL:
        assert len(lesson.points) == 3
        assert {"deep", "belief", "challenge", "code"} <= {b.kind for b in walk(lesson.blocks)}
        assert given.labs[lesson.placed[0]].prediction
        assert all([lesson.terms, lesson.sources, lesson.read_next])
        assert 10 <= lesson.minutes["lesson"] <= 15


@pytest.mark.parametrize("slug", SLUGS)
def test_the_right_answer_is_not_given_away(slug):
    questions = list(activities(slug).questions.values())
    assert len(questions) >= 4
    assert any("{{" in question.model_dump_json() for question in questions)
    places, longest = Counter(), 0
    for question in questions:
        whys = [choice.why for choice in question.choices.values()]
        assert len(set(whys)) == len(whys) >= 3
        places[list(question.choices).index(question.right)] += 1
        longest += (
            max(question.choices, key=lambda k: len(question.choices[k].text)) == question.right
        )
    assert max(places.values()) <= len(questions) / 2
    assert longest < len(questions) / 2


@pytest.mark.parametrize(("slug", "name"), CHALLENGES)
def test_a_challenge_takes_work_and_can_be_met(slug, name):
    challenge = activities(slug).challenges[name]
    lab = Rehearsal(challenge.lab, activities(slug).labs[challenge.lab], Spot(CONTENT)).fresh()
    assert not getattr(lab, challenge.goal)().passed
    perform(lab, challenge.solution)
    verdict = getattr(lab, challenge.goal)()
    assert verdict.passed, verdict.why


@pytest.mark.parametrize("slug", SLUGS)
def test_a_figure_typed_into_the_text_has_a_source_or_a_test(slug):
    """Others come from the labs. This sees that a test names it, not what the test proves."""
    text = (CONTENT / "lessons" / slug / "lesson.md").read_text("utf-8")
    text = re.sub(r"\{\{.*?\}\}|\$\$.*?\$\$|\$.*?\$", "", text, flags=re.S)
    unsourced = " ".join(part for part in text.split("\n\n") if "](source:" not in part)
    name = {"your-chats": "chats"}.get(slug, slug.replace("-", "_"))
    tests = (SITE.parent / f"tests/unit/labs/test_{name}.py").read_text("utf-8")
    typed = set(re.findall(r"\d+\.\d+%?|\d+%", unsourced))
    named = {float(each) for each in re.findall(r"\d+(?:\.\d+)?", tests.replace("_", "."))}
    named |= {round(100 * each, 9) for each in named}
    assert {each for each in typed if float(each.removesuffix("%")) not in named} == set()
