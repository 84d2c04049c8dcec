"""The film: what its captions claim, how it plays, and how it is read aloud."""

import math

import numpy as np
import pytest

from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.places import CONTENT
from learnloop.data import diary
from learnloop.labs.tour.lab import BREATH, LAST, PATIENCE, caption, seconds_for
from learnloop.labs.tour.script import BEATS, OPENINGS, SCENES
from learnloop.labs.tour.sketch import HEIGHT, Sketch, text_width
from learnloop.labs.tour.story import (
    CHAT,
    NUDGES,
    OTHER_PROMPT,
    UNREAD_PROMPT,
    Story,
    the_story,
    without_copies,
)
from learnloop.ml.loop import train
from learnloop.ml.losses import cross_entropy
from learnloop.ml.optimizers import Adam
from learnloop.ml.sampling import next_chances
from support.labs import Bench


@pytest.fixture
def film():
    return Bench("tour/film")


def wait(film, seconds):
    """The frames of this much playing."""
    return [film.do("tick", seconds=0.25) for _ in range(math.ceil(4 * seconds))]


def claims(story):
    chances, other = story.trained.chances, story.working(NUDGES, OTHER_PROMPT).chances
    shares = np.bincount(story.endings, minlength=len(chances)) / len(story.endings)
    return {
        "even at first": np.allclose(story.working(0).chances, 1 / len(chances), atol=0.01),
        "one nudge helps a little": 0.001 < story.climb[1] - story.climb[0] < 0.02,
        "never near one": max(story.climb) < 0.85,
        "matches the text": np.allclose(chances, shares, atol=0.05),
        "the cat differs": story.names[other.argmax()] == "fish",
        "a chat changes nothing": np.array_equal(story.after_chat, chances),
        "version 2 learns the chat": story.second_chances.argmax() == story.correction,
        "draws differ": len(set(story.drawn)) > 2,
        "a false meal": story.names[story.invented] in {"cheese", "cake", "jam", "fish"},
        "and a likely one": story.unread.chances.max() > 0.5,
    }


def test_each_claim_holds_in_the_film_and_from_nine_of_ten_other_starts():
    assert all(claims(the_story()).values())
    others = [claims(Story(seed)) for seed in range(10, 20)]
    held = {name: sum(bool(each[name]) for each in others) for name in others[0]}
    assert min(held.values()) >= 9, held


def test_the_details_that_captions_give():
    story = the_story()
    start = dict(zip(story.names, story.working(0).chances, strict=True))
    assert start["cheese"] <= start["barked"]
    assert story.first_loss == pytest.approx(-math.log(story.climb[0]), rel=1e-5)
    assert story.changed_by_chat == 0
    assert len(set(story.drawn[:4])) > 1
    assert diary.held_back_line().startswith(UNREAD_PROMPT)
    assert not any(line.startswith("The owl ate") for line in diary.training_lines())
    assert story.vocabulary.read(CHAT).unknown == []


def test_more_nudges_would_not_make_it_sure():
    story = the_story()
    model, tokens = story.working(NUDGES).model, story.trained.tokens
    examples = story.vocabulary.examples(diary.training_lines(), model.sizes.context)
    list(train(model, cross_entropy, Adam(0.005), [examples] * 1000))
    assert next_chances(model, tokens)[story.answer] == pytest.approx(0.7, abs=0.03)


def test_nothing_moves_until_asked_and_then_it_takes_about_five_minutes(film):
    assert not film.lab.busy
    assert not film.frame.say
    said, seconds = [film.do("play").say], 0
    while film.lab.busy:
        said += [frame.say for frame in wait(film, 1) if frame.say]
        seconds += 1
    assert 270 < seconds < 330
    assert said.pop() == "The film has ended."
    assert all(text.endswith(caption(beat)) for text, (_, beat) in zip(said, BEATS, strict=True))
    assert sum(text.startswith("Scene") for text in said[1:]) == len(SCENES) - 1 == 11
    film.do("play")
    assert film.lab.place == 0


@pytest.mark.parametrize("wide", [True, False])
def test_no_label_leaves_its_picture_or_runs_into_another(wide):
    for _, beat in BEATS:
        for shot in range(beat.shots):
            sketch = Sketch("", wide, 1)
            beat.draw(sketch, the_story(), shot)
            boxes = []
            for mark in (mark for mark in sketch.finished().marks if mark["kind"] == "text"):
                for (x, y), words in zip(
                    mark["at"] * (sketch.width, HEIGHT), mark["words"], strict=True
                ):
                    width, half = 0.88 * text_width(words, mark["size"]), 0.45 * mark["size"]
                    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[mark["anchor"]]
                    box = left, y - half, left + width, y + half
                    where = beat.draw.__name__, shot, words
                    assert min(box) >= 0, where
                    assert box[2] <= sketch.width, where
                    assert box[3] <= HEIGHT, where
                    for a, b, c, d in boxes:
                        assert not (box[0] < c and a < box[2] and box[1] < d and b < box[3]), where
                    boxes.append(box)


def test_step_back_jump_and_reset(film):
    film.do("back")
    assert film.lab.place == 0
    film.step(2)
    film.do("back")
    assert film.text() == caption(BEATS[1][1])
    for place, scene in enumerate(SCENES):
        assert film.do("jump", scene=place).say.endswith(caption(scene.beats[0]))
        link = film.region("tools").css_first("a").attributes["href"]
        assert link == f"../{scene.lesson}/index.html"
    film.step(9)
    assert film.lab.place == LAST
    film.do("reset")
    assert (film.lab.place, film.lab.busy) == (0, False)


def test_the_place_is_kept_in_mid_play_and_reopens_paused(film):
    film.do("jump", scene=4)
    film.do("play")
    wait(film, seconds_for(film.lab.beat))
    later = Bench("tour/film", film.stored).lab
    assert (later.place, later.busy) == (OPENINGS[4] + 1, False)


def test_time_in_a_hidden_tab_does_not_count(film):
    film.do("play")
    film.do("tick", seconds=600)
    assert film.lab.place == 0


def test_the_transcript_has_every_caption_and_each_scenes_lesson():
    library = Library(CONTENT)
    text = "".join(b.content for b in Lesson(library, "tour").blocks if b.kind == "text")
    for scene, written in zip(SCENES, text.split("<h3>")[1:], strict=True):
        assert all(caption(beat) in written for beat in scene.beats)
        assert f"lessons/{scene.lesson}/" in written


def aloud(film, value=True):
    return film.do("read_aloud", name="aloud", value=value)


def test_words_are_read_aloud_or_announced_and_never_both(film):
    frames = [aloud(film), film.do("step"), film.do("jump", scene=3), film.do("back")]
    frames += [film.set("speed", "slow"), film.do("play"), *wait(film, 60)]
    assert sum(bool(frame.narration) for frame in frames) >= 6
    assert not any(frame.say for frame in frames)
    assert aloud(film, False).narration["text"] == ""
    frame = film.do("step")
    assert frame.say
    assert frame.narration is None


def test_the_film_waits_for_the_voice(film):
    stale = aloud(film).narration["turn"]
    turn = film.do("play").narration["turn"]
    film.do("narrated", turn=stale, how="read")
    wait(film, 2 * seconds_for(film.lab.beat))
    assert film.lab.place == 0
    film.do("narrated", turn=turn, how="read")
    wait(film, BREATH)
    assert film.lab.place == 1
    wait(film, PATIENCE * seconds_for(film.lab.beat))  # This time the voice never ends.
    assert film.lab.place == 2
    assert film.do("pause").narration["text"] == ""


@pytest.mark.parametrize(("how", "why"), [("no-voice", "no voice"), ("failed", "did not work")])
def test_without_a_voice_it_says_so_and_plays_on(film, how, why):
    aloud(film)
    turn = film.do("play").narration["turn"]
    assert why in film.do("narrated", turn=turn, how=how).say
    assert why in film.text("notice")
    assert not film.region("tools").css("input[checked]")
    assert wait(film, seconds_for(film.lab.beat))[-1].say == caption(BEATS[1][1])


def test_arrow_keys_read_each_picture_and_a_step_into_a_scene_describes_it(film):
    assert SCENES[2].picture in film.do("jump", scene=2).say
    film.step()
    said = [film.do("key", figure="wide", key="ArrowRight").say for _ in range(25)]
    assert said[0] == SCENES[2].picture
    assert f"cheese {the_story().quoted['chance']}" in said
    film.step()
    assert film.lab.charts.cursor is None


def test_counting_copies_gives_the_loss_and_slope_of_the_whole_diary():
    story = the_story()
    model = story.working(20).model
    whole = story.vocabulary.examples(diary.training_lines(), model.sizes.context)
    different, counted = without_copies(whole)
    assert len(different.answers) < len(whole.answers) / 2
    results = []
    for (inputs, answers), measure in (whole, cross_entropy), (different, counted):
        loss, blame = measure(model.guess(inputs), answers)
        results.append(np.append(model.slope(blame), loss))
    np.testing.assert_allclose(*results, atol=1e-12)
