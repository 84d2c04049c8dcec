"""The drawings page: drawing, collecting, learning, explaining and exporting."""

import io
import json
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageOps
from sklearn.linear_model import LogisticRegression

from learnloop.labs.drawings import learning
from learnloop.labs.drawings.ink import drawn, seen, unpacked
from learnloop.labs.drawings.samples import sample
from learnloop.labs.drawings.words import picture_words
from support.drawings import HOUSE_KEYS, handwritten_digits, largest_album, photo, run_script
from support.labs import Bench

NAME = "drawings/drawings"
SQUARE = ((20, 20), (80, 20), (80, 80), (20, 80), (20, 20))


@pytest.fixture
def trained():
    bench = Bench(NAME)
    bench.play()
    return bench


def draw(bench, *strokes):
    for stroke in strokes:
        phases = ["down", *["drag"] * (len(stroke) - 2), "up"]
        for phase, (x, y) in zip(phases, stroke, strict=True):
            bench.do("point", figure="pad", phase=phase, x=x / 100, y=y / 100, size=[250, 250])


def upload(bench, kind, file, filename="a.png"):
    small = ImageOps.contain(Image.open(io.BytesIO(file)), (64, 64)).convert("RGBA")
    pixels = {"width": small.width, "data": small.tobytes()}
    bench.do("add_picture", kind=kind, filename=filename, size=len(file), **pixels)


def test_it_knows_new_drawings_at_any_size_and_place(trained):
    assert trained.text().startswith("Round 30: 9 of 9 held-back")
    for kind in range(3):
        (big,) = zip(*(sample(kind, number) for number in range(200, 230)), strict=True)
        small = [tuple((x // 2 + 48, y // 2) for x, y in stroke) for stroke in big]
        inputs = np.array([seen(drawn([stroke])) for stroke in [*big, *small]])
        assert (trained.lab.network.guess(inputs).argmax(1) == kind).mean() > 0.95


def test_four_examples_each_teach_it_real_handwriting_far_better_than_raw_pixels():
    pictures, digits = handwritten_digits(800)
    album = [pictures[:400][digits[:400] == digit][:6].tolist() for digit in range(10)]
    lab = Bench(NAME, album=album).play()
    guesses = lab.network.guess(np.array([seen(each) for each in pictures[400:]])).argmax(1)
    raw = [unpacked(each).ravel() for some in album for each in some]
    plain = LogisticRegression().fit(raw, np.repeat(range(10), 6))
    plain_score = plain.score([unpacked(each).ravel() for each in pictures[400:]], digits[400:])
    assert (guesses == digits[400:]).mean() > max(0.65, plain_score + 0.3)


def test_held_back_pictures_have_no_effect_on_the_weights(trained):
    album = [list(pictures) for pictures in trained.lab.album]
    album[0][2] = drawn([SQUARE])
    other = Bench(NAME, album=album).play()
    assert np.array_equal(other.weights, trained.lab.weights)
    assert other.now.held_loss != trained.lab.now.held_loss


def test_the_pixels_that_mattered_are_those_whose_loss_changes_the_lead(trained):
    lab = trained.lab
    _chances, guess, rival, pulls = lab.reading()
    pixels = seen(lab.on_pad)
    scores = lab.network.guess(np.vstack([pixels, pixels * (1 - np.eye(256))]))
    leads = scores[:, guess] - scores[:, rival]
    assert pulls == pytest.approx(leads[0] - leads[1:], abs=1e-9)


def test_the_maps_find_a_planted_shortcut():
    dot, houses = ((48, 54), (52, 56)), [sample(0, number)[0] for number in range(13)]
    album = [[drawn([h]) for h in houses[:6]], [drawn([h, dot]) for h in houses[6:12]]]
    bench = Bench(NAME, album=album, typed_names=["plain", "dotted"])
    lab = bench.play()
    draw(bench, houses[12], dot)
    assert "guesses “dotted”" in bench.text()
    assert "The ink at the middle mattered most" in bench.text()
    wanted = learning.looks_for(lab.network, lab.setup.training)[1]
    assert all(5 <= place <= 10 for place in divmod(wanted.argmax(), 16))


def test_a_house_can_be_drawn_added_and_read_back_with_keys_alone(trained):
    said = [trained.do("key", figure="pad", key=key).say for key in HOUSE_KEYS]
    assert said[3:6] == [
        "Pen up at 5 across, 1 down.",
        "Drawing at 5 across, 1 down.",
        "Drawing at 6 across, 2 down.",
    ]
    assert "closes in one space" in said[-1]
    assert "guesses “House”" in said[-1]
    assert trained.do("add_drawing", kind=0).say == "“House” now has 10 pictures."
    assert "bottom left, bottom right" in trained.do("key", figure="class-0", key="End").say


def test_descriptions_tell_shapes_apart():
    assert "as wide all the way down" in picture_words(drawn([SQUARE]))
    assert "2 spaces" in picture_words(drawn([SQUARE, ((20, 50), (80, 50))]))
    bars = picture_words(drawn([((0, 0), (20, 0)), ((0, 20), (20, 20))]))
    assert all(part in bars for part in ("top left", "2 pieces", "no space"))
    assert "widest at the top" in picture_words(drawn([((0, 0), (99, 0), (50, 99), (0, 0))]))


def test_a_photo_on_shaded_paper_is_read_and_bad_files_are_named(trained):
    for kind, name in enumerate(trained.lab.names):
        upload(trained, None, photo(kind))
        assert f"guesses “{name}”" in trained.text()
    trained.do("add_picture", kind=0, filename="notes.txt", size=5)
    trained.do("add_picture", kind=0, filename="huge.png", size=10**9)
    trained.do("add_picture", kind=0, filename="white.png", size=9, width=1, data=b"\xff" * 4)
    assert trained.lab.round == 30
    upload(trained, 0, photo(0))
    notice = trained.text("notice")
    assert all(part in notice for part in ("3 files", "“notes.txt”", "30 MB", "looks blank"))
    upload(trained, 1, photo(0))
    assert "already has this very picture" in trained.text("notice")
    assert [len(pictures) for pictures in trained.lab.album] == [10, 9, 9]


def test_the_script_gives_the_pages_chances_and_names_stay_text(trained, tmp_path):
    names = ["<img src=x onerror=a()>", '"""\'; exit() # \\', "=1+1 {x} नमस्ते"]
    for kind, name in enumerate(names):
        trained.do("rename", name=str(kind), value=name)
    fields = trained.region("tools").css("input[type=text]")
    assert [field.attributes["value"] for field in fields] == names
    assert names[0] in trained.panel("history").text()
    upload(trained, None, file := photo(2))
    exported = trained.do("export").download[1]
    pad, *rest = run_script(exported, tmp_path)
    assert pad["guess"] == names[2]
    assert pad["chances"] == pytest.approx(trained.lab.reading().chances, abs=1e-6)
    guesses = np.concatenate(trained.lab.guesses())
    assert [line["guess"] for line in rest] == [names[guess] for guess in guesses]
    (tmp_path / "star.png").write_bytes(file)
    assert run_script(exported, tmp_path, tmp_path / "star.png")[0]["chances"] == pad["chances"]


def test_from_nothing_to_a_model_and_what_is_removed_can_come_back():
    bench = Bench(NAME)
    bench.do("start_empty")
    bench.do("put_back")
    assert bench.lab.album == bench.lab.usual["album"]
    bench.do("start_empty")
    assert "at least two classes" in bench.do("play").say
    assert "blank" in bench.do("add_drawing", kind=0).say
    for kind, stroke in enumerate([((50, 10), (52, 90)), ((10, 50), (90, 52))]):
        draw(bench, stroke)
        bench.do("add_drawing", kind=kind)
    bench.play()
    draw(bench, ((10, 20), (50, 15)))
    assert "Nothing is held back yet" in bench.text()
    assert "guesses “Class 2”" in bench.text()


def test_the_limits_are_kept():
    bench = Bench(NAME, album=largest_album())
    assert "10 classes at most" in bench.do("add_class").say
    assert "40 pictures at most" in bench.do("add_drawing", kind=0).say


@pytest.mark.parametrize("actions", [["start_empty"], ["step", "step"], ["play"]])
def test_saved_work_reopens_and_a_bad_file_changes_nothing(actions):
    bench, other = Bench(NAME), Bench(NAME)
    draw(bench, SQUARE)
    for do in actions:
        bench.do(do)
        bench.finish()
    saved = bench.do("save_work").download[1]
    other.do("open_work", filename="a.zip", size=len(saved), data=saved)
    assert other.text() == bench.text() == Bench(NAME, bench.stored).text()

    run = {"v": 1, "settings": {"album": [["not a picture"], []]}, "changes": [], "round": 0}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zip:
        zip.writestr("learnloop.json", json.dumps({"v": 1, "kind": "drawings"}))
        zip.writestr("run.json", json.dumps(run))
    other.do("open_work", filename="b.zip", size=99, data=file.getvalue())
    assert "could not be opened" in other.text("notice")
    assert (other.text(), other.lab.album) == (bench.text(), bench.lab.album)


def test_lifting_the_pen_has_the_last_word_while_the_page_is_behind():
    bench = Bench(NAME, patience=0)
    bench.play()
    said = [bench.do("key", figure="pad", key=key).say for key in (" ", "ArrowUp", " ")]
    while bench.lab.clock.behind:
        said.append(bench.do("tick", seconds=1).say)
    assert [*filter(None, said)][-1].startswith("Pen up. ")
