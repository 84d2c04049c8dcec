"""The page, the command and the exported script agree, and a learner's work is kept."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from random import Random

import numpy as np
import pytest

from learnloop.build.cli import main
from learnloop.labs.table.exports import exported_model
from learnloop.labs.table.learning import mark, network_of
from learnloop.labs.table.predict import predict
from support.labs import Bench
from support.tables import as_csv, german, houses, respelt

ROWS = houses(120)
UNTIDY = as_csv(
    [["Houses"], *respelt(ROWS, Area=german, Growth=german, Price=lambda p: f"{german(p)} €")],
    ";",
    "cp1252",
)
AWKWARD = ["<img src=x onerror=alert(1)>", '=HYPERLINK("x")', "\"'''{name}\\ %s", "@SUM(A1)"]


def bench_with(data, target=None, filename="houses.csv"):
    bench = Bench("table/table")
    bench.upload("file", filename, data)
    if target:
        bench.do("predict", name="target", value=target)
    assert bench.text("notice") == ""
    return bench


def script_says(bench, folder, data):
    zipfile.ZipFile(io.BytesIO(bench.do("export_model").download[1])).extractall(folder)
    (folder / "rows.csv").write_bytes(data)
    command = [sys.executable, "-I", "-X", "utf8", folder / "predict.py", folder / "rows.csv"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "import learnloop" not in (script := (folder / "predict.py").read_text("utf-8"))
    assert "from learnloop." not in script
    return list(csv.DictReader(io.StringIO(printed)))


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def run(data, *words):
        (tmp_path / "table.csv").write_bytes(data)
        monkeypatch.setattr(
            sys, "argv", ["learnloop", "train", str(tmp_path / "table.csv"), *words]
        )
        main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("target", "model"), [("Price", "network"), ("Price", "line"), ("Town", "network")]
)
def test_the_exported_script_gives_the_same_guesses_from_the_raw_file(tmp_path, target, model):
    bench = bench_with(UNTIDY, target)
    bench.set("model", model)
    lab = bench.play()
    ours = mark(lab.plan, lab.setup.model, np.arange(120))
    theirs = script_says(bench, tmp_path, UNTIDY)
    assert [int(row["row"]) for row in theirs] == list(lab.plan.table.rows)
    if target == "Price":
        np.testing.assert_allclose([float(row["guess"]) for row in theirs], ours.guesses, 1e-9)
    else:
        assert [row["guess"] for row in theirs] == list(map(lab.plan.target.say, ours.guesses))
        np.testing.assert_allclose([float(row["chance"]) for row in theirs], ours.chances, 1e-9)


@pytest.mark.parametrize("use", ["use", "categories"])
def test_dates_reach_the_script_and_the_form(tmp_path, use):
    rows = [[f"{n % 20 + 1}/03/2024 14:30", *row] for n, row in enumerate(ROWS[1:])]
    bench = bench_with(data := as_csv([["Sold", *ROWS[0]], *rows]))
    bench.do("use", name="Sold", value=use)
    lab = bench.play()
    theirs = [float(row["guess"]) for row in script_says(bench, tmp_path, data)]
    np.testing.assert_allclose(theirs, mark(lab.plan, lab.setup.model, np.arange(120)).guesses)
    said = {
        bench.do("fill", name="Sold", value=v).say for v in ("2/3/24 14:30", "2024-03-02 14:30")
    }
    assert len(said) == 1
    assert "not a clear date" in bench.do("fill", name="Sold", value="soon").say


def test_the_form_guesses_as_the_model_does():
    bench = bench_with(UNTIDY)
    lab = bench.play()
    for name, cell in zip(ROWS[0][:4], ROWS[5], strict=False):
        said = bench.do("fill", name=name, value="" if cell is None else str(cell)).say
    (guess,) = mark(lab.plan, lab.setup.model, np.array([4])).guesses
    assert said == f"It guesses that “Price” is €{guess:,.0f}."
    model = exported_model(lab.plan, network_of(lab.setup))
    numbers = dict(zip(ROWS[0], ROWS[5], strict=True)) | {"Area": 99.125}
    assert predict(model, numbers) == predict(model, numbers | {"Area": "99,125", "Growth": "NA"})
    assert "900 is outside the range of “Area”" in bench.do("fill", name="Area", value="900,0").say
    assert "“lots” is not a number" in bench.do("fill", name="Area", value="lots").say


def test_the_command_is_seeded_and_matches_the_page(command):
    report = json.loads(command(UNTIDY, "--predict", " price", "--json"))
    assert (report["task"], report["rows_used"], report["rows_left_out"]) == ("regression", 120, 0)
    assert report["inputs"] == ["Area", "Garden", "Growth", "Town"]
    assert report["held_back_loss"] == bench_with(as_csv(ROWS)).play().now.held_loss
    assert report["held_back_loss"] < report["baseline_loss"] / 10
    assert "Always guessing the commonest" in command(UNTIDY, "--predict", "Town")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (UNTIDY, "No column is called “b”"),
        (b"", "empty"),
        (b"a;b\n" + b"x;1.234\n" * 20, "--decimal"),
    ],
    ids=range(3),
)
def test_a_refusal_is_one_line(command, data, said):
    with pytest.raises(SystemExit, match=said) as refusal:
        command(data, "--predict", "b")
    assert "\n" not in refusal.value.code


def test_awkward_text_stays_text_everywhere(tmp_path):
    rows = [AWKWARD[:3], *([AWKWARD[n % 4], AWKWARD[n % 3], AWKWARD[n % 4]] for n in range(60))]
    rows[9][1] = ""
    bench = bench_with(as_csv(rows), AWKWARD[1], AWKWARD[0])
    bench.step(3)
    for view in ("groups", "new", "test", "mistakes"):  # the bench checks every frame for markup
        bench.do("show_view", name="showing", value=view)
    for panel in ("arithmetic", "history"):
        bench.panel(panel)
    assert AWKWARD[0] in bench.text("lead")
    sheets = [bench.do(do).download[1] for do in ("export_guesses", "export_left_out", "download")]
    cells = [cell for sheet in sheets for row in csv.reader(io.StringIO(sheet)) for cell in row]
    cells += [row["guess"] for row in script_says(bench, tmp_path, as_csv(rows))]
    assert f"'{AWKWARD[1]}" in cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    assert "HYPERLINK" not in (tmp_path / "predict.py").read_text("utf-8")


def test_the_test_set_is_sealed_until_asked_for_and_again_once_the_model_changes():
    bench = bench_with(UNTIDY)
    bench.step(3)
    bench.do("show_view", name="showing", value="test")
    sealed = set(map(str, bench.lab.plan.table.rows[bench.lab.plan.test]))
    guessed = {row[0] for row in csv.reader(io.StringIO(bench.do("export_guesses").download[1]))}
    assert not sealed & guessed
    assert "test rows" not in bench.text("tools")
    assert "On 24 test rows" in bench.do("open_test").say
    assert "On 24 test rows" in Bench("table/table", bench.stored).text("tools")
    bench.step()
    assert "test rows" not in bench.text("tools")
    assert "opened it before" in bench.text("tools")


@pytest.mark.parametrize("name", ["Town", "Area", "Growth"])
def test_groups_share_out_the_held_back_rows(name):
    bench = bench_with(UNTIDY)
    bench.step()
    bench.do("show_view", name="showing", value="groups")
    bench.do("show_view", name="group", value=name)
    counts = [int(row.css_first("td").text()) for row in bench.region("tools").css("tbody tr")]
    assert sum(counts) == 24
    assert len(counts) >= 3


@pytest.mark.parametrize("rounds", [0, 3, 60])
def test_work_reopens_from_the_device_and_from_a_file(rounds):
    bench = bench_with(UNTIDY, "Town")
    bench.step(rounds)
    saved, other = bench.do("save_work").download[1], Bench("table/table")
    other.do("open_work", filename="work.zip", size=len(saved), data=saved)
    later = Bench("table/table", bench.stored)
    for each in (bench, other, later):
        each.step()
    assert other.text() == later.text() == bench.text()
    assert np.array_equal(other.lab.weights, bench.lab.weights)


def test_nothing_is_lost_to_a_bad_file_a_bad_choice_stop_or_the_usual_settings():
    bench = bench_with(as_csv([[f"Owner {n}", *row] for n, row in enumerate(ROWS)]))
    bench.step(3)
    before = bench.lab.run, bench.text()
    bench.upload("file", "empty.csv", b"")
    assert "empty. Your work is as it was" in bench.text("notice")
    bench.do("open_work", filename="bad.zip", size=3, data=b"bad")
    bench.do("predict", name="target", value="Owner 0")
    assert "too many" in bench.text("notice")
    bench.do("upload", name="file", filename="big.csv", size=10**8)
    assert "25 MB" in bench.text("notice")
    bench.do("upload", name="file", filename="other.csv", size=len(UNTIDY), data=UNTIDY)
    bench.do("stop")
    assert (bench.lab.run, bench.text()) == before
    bench.do("restore")
    assert bench.lab.plan.target.name == "Price"


def test_the_page_asks_about_a_doubtful_mark():
    data = as_csv([["Town", "Price"], *([row[0], german(row[4])] for row in ROWS[1:])], ";")
    bench = bench_with(data)
    assert "Row 2, column “Price”" in bench.text("lead")
    bench.do("settle", mark=",")
    bench.finish()
    assert bench.lab.plan.target.values[0] == ROWS[1][4]


@pytest.mark.parametrize("seed", range(3))
def test_many_classes_and_odd_columns_survive_random_actions(seed):
    rows = [["none", "same", "tiny", "kind"]]
    rows += [["", 7, n % 13 * 1e-12, f"kind {n % 15}"] for n in range(90)]
    bench, random = bench_with(as_csv(rows)), Random(seed)
    for name in ("tiny", "kind"):
        bench.do("predict", name="target", value=name)
        bench.step()
        for view in ("new", "groups"):
            bench.do("show_view", name="showing", value=view)
    for _ in range(40):
        bench.do(**bench.random_action(random))
        assert bench.text()


def test_other_controls_do_not_drop_a_table_that_is_being_read():
    bench, data = Bench("table/table"), as_csv(ROWS)
    bench.do("upload", name="file", filename="mine.csv", size=len(data), data=data)
    assert "still working" in bench.do("play").say
    bench.set("model", "line")
    bench.do("reset")
    bench.finish()
    assert (bench.lab.target, bench.lab.model) == ("Price", "line")


def test_saved_work_opens_from_the_table_box_and_a_folder_is_explained():
    name, saved = bench_with(UNTIDY).do("save_work").download
    bench = bench_with(saved, filename=name)
    assert "folder" in bench.do("upload", name="file", filename="Homework", size=4096).say
    assert bench.lab.target == "Price"
