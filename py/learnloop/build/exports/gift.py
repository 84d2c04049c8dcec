"""A course's questions in GIFT, which Moodle's question bank imports."""

import re
from collections.abc import Iterable

from learnloop.build.lessons.lesson import Lesson
from learnloop.build.pages.worksheets import unlinked


def _escaped(text: str) -> str:
    return re.sub(r"([\\~=#{}:])", r"\\\1", " ".join(text.split()))


def _html(html: str) -> str:
    # "%50%" at the start of a choice would be read as its mark, and "->" as a matching pair.
    safe = re.sub("^%", "&#37;", unlinked(html)).replace("->", "-&gt;")
    return f"[html]{_escaped(safe)}"


def gift(lessons: Iterable[Lesson]) -> str:
    """Each lesson is a category, and each choice keeps its feedback."""
    entries = []
    for lesson in lessons:
        entries.append(f"$CATEGORY: learnloop/{lesson.slug}")
        for name, question in lesson.questions.items():
            choices = "".join(
                f"  {'=' if key == question['right'] else '~'}"
                f"{_html(choice['text'])}#{_html(choice['why'])}\n"
                for key, choice in question["choices"].items()
            )
            entries.append(f"::{lesson.slug}/{name}::{_html(question['ask'])} {{\n{choices}}}")
    return "\n\n".join(entries) + "\n"
