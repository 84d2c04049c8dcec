"""Which questions a review or a final check asks."""

from collections import Counter

from learnloop.course.learner import language_ideas, loop_ideas, testing_ideas
from learnloop.course.learner.journal import Journal, Outline
from learnloop.course.learner.problems import Idea, Problem, fresh, shuffled
from learnloop.ml.chance import Chance

REVIEW_LENGTH = 6
IDEAS: dict[str, Idea] = {  # by lesson
    "dials": loop_ideas.prices,
    "line": loop_ideas.nudge,
    "dots": loop_ideas.held_back,
    "downhill": loop_ideas.step_size,
    "networks": loop_ideas.neuron,
    "overfitting": testing_ideas.choosing,
    "measuring": testing_ideas.scores,
    "bias": testing_ideas.groups,
    "tokens": language_ideas.merging,
    "next-word": language_ideas.learned_chance,
    "sampling": language_ideas.drawing,
    "whose-text": language_ideas.mixing,
    "your-chats": language_ideas.chatting,
}


def items_of(lesson: Outline) -> list[str]:
    """Its fresh problem, if it has one, and then its questions."""
    slug = lesson["slug"]
    return [slug] * (slug in IDEAS) + [f"{slug}/{name}" for name in lesson["questions"]]


def every_item(journal: Journal) -> dict[str, Outline]:
    return {item: lesson for lesson in journal.lessons for item in items_of(lesson)}


def due(journal: Journal) -> list[str]:
    items = every_item(journal)
    return [item for item in journal.missed() if item in items]


def problem_for(item: str, lesson: Outline, seed: int) -> Problem:
    """A question is asked as its twin, if it has one: the same idea, where memory is no help."""
    slug, _slash, name = item.partition("/")
    if not name:
        return fresh(IDEAS[slug], seed)
    return Problem.from_lesson(lesson["twins"].get(name) or lesson["questions"][name])


def plan_review(journal: Journal, chance: Chance) -> list[str]:
    """What was missed, then what has been practised least, from the lessons that were begun."""
    begun = [lesson for lesson in journal.lessons if journal.standing(lesson).started]
    missed, practised = due(journal), Counter(item for item, _right in journal.practice())
    pool = [item for lesson in begun or journal.lessons for item in items_of(lesson)]
    pool = shuffled(chance, list(dict.fromkeys(missed + pool)))
    chosen: list[str] = []

    def rank(item: str) -> tuple[int, ...]:
        kin = sum(other.partition("/")[0] == item.partition("/")[0] for other in chosen)
        return item not in missed, kin, practised[item], "/" in item

    while pool and len(chosen) < REVIEW_LENGTH:
        chosen.append(min(pool, key=rank))
        pool.remove(chosen[-1])
    return chosen


def plan_final(journal: Journal, chance: Chance) -> list[str]:
    """One from each lesson: its fresh problem if it has one, so that no answer can be recalled."""
    offered = filter(None, map(items_of, journal.lessons))
    picks = [items[0] if items[0] in IDEAS else shuffled(chance, items)[0] for items in offered]
    return shuffled(chance, picks)
