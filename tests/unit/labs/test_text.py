import io
import json
import subprocess
import sys
import unicodedata
import zipfile

import numpy as np
import pytest

from learnloop.build.recipes.sample_corpus import result_of
from learnloop.describe.arithmetic import explain
from learnloop.labs.text import attention, models
from learnloop.labs.text.reading import MOST_BYTES
from learnloop.ml.losses import softmax
from support.labs import Bench, calculate
from support.texts import SCRIPTS, made_up_text

KINDS = ["network", "transformer"]
every_kind = pytest.mark.parametrize("kind", KINDS)
LATIN = made_up_text("latin", 6000)


def bench_on(text=LATIN, name="mine.txt", **settings):
    bench = Bench("text/text", **settings)
    bench.upload("text", name, text.encode() if isinstance(text, str) else text)
    return bench


def trained(bench, rounds):
    bench.do("seek", value=rounds)
    bench.finish()
    return bench.lab


@every_kind
def test_it_opens_with_a_sample_and_a_first_step_and_learns(kind):
    bench = Bench("text/text", kind=kind)
    assert "made-up" in bench.text("lead")
    assert "press Play" in bench.text("lead")
    start = bench.lab.now.held_loss
    assert trained(bench, 40).now.held_loss < start / 2


@pytest.mark.parametrize("script", SCRIPTS)
def test_any_script_trains_and_its_pieces_join_up(script):
    text = made_up_text(script, 8000)
    bench = bench_on(text, kind="transformer")
    assert bench.lab.corpus.characters == len(text)
    assert bench.lab.prompt
    assert bench.lab.prompt in text
    bench.step(2)
    bench.set("prompt", prompt := "नमस्ते 👩‍🔬 中文")
    assert "".join(chip.text() for chip in bench.region("tools").css(".chips bdi")) == prompt
    bench.panel("tokens")
    assert "\ufffd" not in "".join(bench.html.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_gives_the_same_tokens(encoding):
    saved = bench_on(LATIN.replace("\n", "\r\n").encode(encoding))
    assert saved.lab.attached("text") == bench_on().lab.attached("text")


def test_differences_that_cannot_be_seen_give_the_same_tokens():
    untidy = unicodedata.normalize("NFD", LATIN).replace("\n", " \n").replace(" ", "\xa0", 9)
    same = {bench_on(t).lab.attached("text") for t in (LATIN, LATIN[:-1], f"\n{untidy}\n\n")}
    assert len(same) == 1


def test_closing_the_page_before_its_files_are_written_keeps_the_earlier_work():
    bench = bench_on()
    bench.step()
    mine, files = bench.lab.text, {k: v for k, v in bench.stored.items() if isinstance(v, bytes)}

    def reopened():
        return Bench("text/text", files | {k: v for k, v in bench.stored.items() if type(v) is str})

    bench.step()
    assert "Return to round 2" in reopened().text("notice")
    bench.upload("text", "new.txt", LATIN[:3000].encode())
    later = reopened()
    assert "is missing" in later.text("notice")
    later.do("open_version", name=next(iter(later.lab.versions)))
    assert (later.lab.text, later.lab.round) == (mine, 1)


def test_going_back_to_the_sample_keeps_the_text():
    bench = bench_on()
    mine = bench.lab.text
    bench.do("use_sample")
    later = Bench("text/text", bench.stored)
    later.do("open_version", name=next(iter(later.lab.versions)))
    assert (bench.lab.text, later.lab.text) == ("", mine)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "too little text: 0 characters"),
        (b"Hello there.", "too little text: 12 characters"),
        (b"\n" * 3000, "too little text"),
        (b"All work and no play.\n" * 500, "mostly repeats itself"),
        (b"a" * 50_000, "mostly repeats itself"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20, "not plain text"),
        (b"%PDF-1.4\n" + LATIN.encode(), "not plain text"),
    ],
    ids=range(7),
)
def test_what_cannot_be_used_is_explained_and_loses_nothing(data, why):
    bench = bench_on()
    bench.step()
    before = bench.lab.run, bench.lab.weights.tobytes()
    bench.upload("text", "other", data)
    assert why in bench.text("notice")
    assert why in bench.frame.say
    assert (bench.lab.run, bench.lab.weights.tobytes()) == before


def test_too_much_is_refused_without_being_read():
    bench = Bench("text/text")
    assert "5 MB" in bench.do("upload", name="text", filename="big", size=MOST_BYTES + 10**5).say
    assert not bench.lab.busy


@every_kind
def test_the_least_text_allowed_trains(kind):
    bench = bench_on(LATIN[:560], kind=kind)
    bench.step(2)
    bench.do("score_all")
    bench.finish()
    assert "short text" in bench.text("lead")
    assert bench.lab.scored


def test_reading_shows_progress_hears_stop_and_survives_other_controls():
    bench, data = Bench("text/text"), made_up_text("chinese", 200_000).encode()
    bench.do("play")
    bench.do("upload", name="text", filename="a.txt", size=len(data), data=data)
    bench.do("tick", seconds=0)
    assert bench.region("notice").css("progress")
    bench.do("stop")
    assert (bench.lab.busy, bench.lab.text) == (False, "")
    bench.do("upload", name="text", filename="a.txt", size=len(data), data=data)
    assert "still working" in bench.do("play").say
    bench.set("kind", "transformer")
    bench.finish()
    assert "text is ready" in bench.frame.say
    assert (bench.lab.corpus.characters, bench.lab.kind) == (len(data.decode()), "transformer")


@every_kind
def test_a_short_text_is_learned_by_heart_and_the_page_shows_it(kind):
    bench = bench_on(LATIN[:1500], temperature=0.3, kind=kind)
    assert not bench.region("stage").css("mark")
    lab = trained(bench, 60)
    assert "Overfitting" in bench.text("advice")
    marks = bench.region("stage").css(".sayings mark")
    assert len(marks) >= 2
    assert all(mark.text(deep=False) in lab.corpus.training_text for mark in marks)


def test_pause_keeps_the_samples_that_are_being_read():
    bench = Bench("text/text")
    bench.do("play")
    bench.do("tick", seconds=0)
    shown = bench.text("stage")
    bench.do("pause")
    assert (bench.lab.round, bench.text("stage")) == (1, shown)
    bench.do("write_more")
    assert "at round 1 " in bench.text("stage")


def test_markup_stays_text_and_stays_out_of_the_script():
    nasty = "<img src=x onerror=alert(1)> {x} \"'''"
    bench = bench_on("".join(f"{nasty} {line}\n" for line in LATIN.splitlines()), name=nasty)
    trained(bench, 10)
    for panel in ("tokens", "held", "history"):
        bench.panel(panel)
    assert nasty in bench.text("lead")
    assert b"onerror" not in bench.do("export").download[1]


@every_kind
def test_the_exported_script_gives_the_same_tokens_and_chances(kind, tmp_path):
    bench = bench_on(LATIN + made_up_text("hindi", 3000) + "aaaaa\n" * 9, kind=kind)
    lab = trained(bench, 12)
    zipfile.ZipFile(io.BytesIO(bench.do("export").download[1])).extractall(tmp_path)

    def run(*words):
        command = [sys.executable, "-I", "-X", "utf8", tmp_path / "write.py", *words]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    for prompt in ("", lab.prompt, f"{LATIN[:200]}\nनमस्ते 👩‍🔬 aaaaa 12", "one\ntwo"):
        bench.set("prompt", prompt)
        result = json.loads(run(prompt, "--chances"))
        assert result["tokens"] == lab.corpus.tokenizer.encode(prompt)
        np.testing.assert_allclose(result["chances"], lab.chances(), rtol=1e-4)
    assert run("Once").startswith("Once")


@every_kind
@pytest.mark.parametrize("rounds", [0, 2, 4], ids=["empty", "mid-run", "finished"])
def test_work_reopens_from_the_device_and_from_a_file(kind, rounds):
    bench = bench_on(kind=kind)
    bench.set("rounds", 4)
    bench.step(rounds)
    data = bench.do("save_work").download[1]
    from_file, from_device = Bench("text/text"), Bench("text/text", bench.stored)
    from_file.do("open_work", filename="work.zip", size=len(data), data=data)
    for each in (from_file, from_device):
        assert (each.lab.round, each.text("stage")) == (rounds, bench.text("stage"))
    from_file.do("open_work", filename="cut.zip", size=900, data=data[:900])
    assert "Your work is as it was" in from_file.text("notice")
    for each in (bench, from_file, from_device):
        each.step()
        assert np.array_equal(each.lab.weights, bench.lab.weights)


def test_the_usual_settings_and_new_merges_keep_the_text():
    bench = bench_on(kind="transformer")
    text = bench.lab.corpus.training_text
    bench.do("restore")
    bench.do("retokenize", merges=0)
    bench.finish()
    assert bench.lab.corpus.training.tolist() == list(text.encode())
    assert "mine.txt" in bench.text("lead")


@every_kind
@pytest.mark.parametrize("count", [9, 17, 300])
def test_the_whole_score_counts_each_token_once(kind, count):
    lab = trained(bench_on(kind=kind), 3)
    model, tokens = lab.model, lab.corpus.training[:count]
    for name, table in models.tables_of(model).items():
        table *= name == "score_offsets"  # so the chances are the same after any tokens
    expected = -np.log(softmax(models.next_scores(model, []))[tokens[1:]]).mean()
    assert result_of(models.whole_loss(model, tokens)) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("prompt", ["", "The cat sat", "नमस्ते 中文 中文 中文"])
def test_attention_can_be_walked_and_read_as_a_table(prompt):
    bench = Bench("text/text", kind="transformer", prompt=prompt, head="3")
    lab = trained(bench, 5)
    seen = attention.looks(lab.model, lab.prompt_pieces(), 1, 1)
    np.testing.assert_allclose(seen.shares.sum(axis=1), 1, rtol=1e-5)
    assert not np.triu(seen.shares, 1).any()
    assert seen.shares[-1, 0] >= lab.model.blocks[1].attention.shares[0, 1, -1, 0]
    last = bench.region("tools").css(".looks tbody tr")[-1]
    shown = [int(cell.text().rstrip("%")) for cell in last.css("td")]
    assert shown == pytest.approx(100 * seen.shares[-1], abs=0.51)
    assert "itself with 100%" in bench.do("key", figure="attention", key="ArrowDown").say
    assert bench.do("key", figure="attention", key="End").say == attention.looks_words(
        seen, len(shown) - 1
    )


def test_the_transformers_sums_can_be_redone_and_are_what_it_did():
    bench = Bench("text/text", kind="transformer")
    bench.step(3)
    for line in bench.panel("arithmetic").css("[data-sum]"):
        expression, result = map(calculate, line.text().split(" = "))
        assert expression == pytest.approx(result, rel=1e-3, abs=1e-7)
    with bench.lab.trainer.first_nudge(bench.lab.watched()) as worked:
        guess, _, slope, _ = explain(worked).values()
        share = worked.model.blocks[0].attention.shares[0, 0, 1].max()
    nudge = worked.nudge
    assert guess.sums[1].result == pytest.approx(share, abs=2e-3)
    assert guess.sums[-1].result == pytest.approx(nudge.guesses[0, nudge.answers[0]], abs=5e-3)
    printed = [line.result for line in slope.sums]
    assert printed == pytest.approx(nudge.slope[list(worked.watched)], abs=1e-4)


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1250", "Mały żółty kot śpi na łóżku, a pies już długo czeka na ciepłą zupę."),
        ("cp1254", "Küçük sarı kedi yatağın üstünde uyuyor, köpek ise sıcak çorbayı bekliyor."),
        ("cp1252", "The small cat sleeps on the bed, and the dog’s soup costs £2 at the shop."),
    ],
)
def test_prose_has_enough_words_to_tell_the_latin_code_pages_apart(encoding, line):
    text = "".join(f"{n}. {line}\n" for n in range(40))
    assert line in bench_on(text.encode(encoding)).lab.corpus.training_text
