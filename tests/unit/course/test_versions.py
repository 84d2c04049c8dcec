"""Workbench work survives a second tab, a file opened over it, and a move to another device."""

import json
import zipfile
from pathlib import Path

import pytest

from learnloop.kit.versions import as_spare, version, zipped
from support.labs import Bench
from support.learners import ProgressPage
from support.tables import as_csv, houses

NAME, KEY = "table/table", "lab/table/table"
SAMPLES = Path(__file__).parents[2] / "fixtures" / "formats"


def tab_with(filename, count, stored=None):
    tab = Bench(NAME, stored)
    tab.upload("file", filename, as_csv(houses(count)))
    tab.step(2)
    return tab


def others(tab):
    return [title.text() for title in tab.region("lead").css(".versions bdi")]


def press(tab, label):
    (found,) = (b for b in tab.region("lead").css(".versions button") if b.text() == label)
    return tab.send({"lab": tab.id, **json.loads(found.attributes["data-do"])})


def test_a_tab_that_is_written_over_keeps_its_work_until_it_goes_on():
    first = tab_with("first.csv", 40)
    second = tab_with("second.csv", 50, first.stored)
    aside = first.send({"do": "stored", "key": KEY, "value": second.stored[KEY]}).files
    assert "Both versions are kept" in first.text("notice")

    later = Bench(NAME, second.stored | aside)
    assert others(later) == ["first.csv, at round 2"]
    press(later, "Switch to it")
    assert (later.lab.weights == first.lab.weights).all()
    again = Bench(NAME, later.stored)
    assert (again.text(), others(again)) == (first.text(), ["second.csv, at round 2"])

    assert first.do("step").files.items() >= dict.fromkeys(aside, b"").items()


def test_only_the_other_tabs_latest_version_is_listed():
    other, tab = tab_with("other.csv", 40), Bench(NAME)
    for round in (3, 4):
        other.step()
        work = version(other.stored[KEY].encode(), other.lab.files())
        for key, data in as_spare(KEY, work).items():
            tab.send({"do": "file", "key": key, "data": data})
        assert others(tab) == [f"other.csv, at round {round}"]
    assert not any(key.startswith("spare/") for key in tab.do("step").files)


def test_a_version_is_deleted_only_on_the_second_press():
    tab = tab_with("first.csv", 40)
    data = (SAMPLES / "workbench-v1.learnloop.zip").read_bytes()
    tab.do("open_work", filename="work.zip", size=len(data), data=data)
    press(tab, "Delete")
    press(tab, "Keep it")
    press(tab, "Delete")
    assert others(Bench(NAME, tab.stored)) == ["first.csv, at round 2"]
    press(tab, "Delete for good")
    assert not any(data for key, data in tab.stored.items() if key.startswith("spare/"))


def test_a_run_and_files_from_different_tabs_lose_neither():
    first, second = tab_with("first.csv", 40), tab_with("second.csv", 50)
    later = Bench(NAME, first.stored | {KEY: second.stored[KEY]})
    later.step()
    press(later := Bench(NAME, later.stored), "Switch to it")
    assert later.text() == first.text()


def test_work_stored_before_there_were_versions_opens_alone():
    with zipfile.ZipFile(SAMPLES / "workbench-v1.learnloop.zip") as saved:
        files = {f"{KEY}/{name}": saved.read(f"files/{name}") for name in ("file", "trained")}
        tab = Bench(NAME, files | {KEY: saved.read("run.json").decode()})
    assert (tab.lab.round, tab.lab.target, others(tab), tab.frame.files) == (3, "Height", [], {})


def test_code_in_another_version_waits_to_be_asked():
    tab = Bench("code/code")
    saved = tab.do("save_work").download[1]
    tab.set("real_code", "print('mine')")
    tab.do("open_work", filename="work.zip", size=len(saved), data=saved)
    assert others(tab) == ["Edited: The real code, at round 0"]
    press(tab, "Switch to it")
    tab.finish()
    assert (tab.lab.real_code, tab.lab.printed.getvalue()) == ("print('mine')", "")


def exported(stored):
    page = ProgressPage({KEY: stored[KEY]})
    frame = page.send(do="export_progress")
    assert frame.gather
    for key in stored.keys() - {KEY}:
        page.send(do="gathered", key=key, data=stored[key])
    return frame.download[1], page.send(do="export_gathered").download[1]


def imported(data, stored):
    page = ProgressPage({k: v for k, v in stored.items() if isinstance(v, str)})
    page.take(data)
    return stored | page.stored | page.frame.files


def test_an_export_brings_workbench_work_in_a_second_file():
    first = tab_with("first.csv", 40)
    progress, work = exported(first.stored)
    assert "first.csv" not in progress
    (page := ProgressPage()).take(progress.encode())
    assert "Import that too" in page.text("keep")
    assert not page.send(do="export_progress").gather

    assert Bench(NAME, imported(work, {})).text() == first.text()
    both = imported(work, tab_with("second.csv", 50).stored)
    assert imported(work, both) == both
    moved = Bench(NAME, imported(exported(both)[1], {}))
    assert ("second.csv" in moved.text("lead"), others(moved)) == (True, ["first.csv, at round 2"])


def test_the_first_workbench_file_still_opens():
    tab = Bench(NAME, imported((SAMPLES / "all-workbench-v1.zip").read_bytes(), {}))
    assert (tab.lab.round, tab.lab.target) == (3, "Height")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ((SAMPLES / "workbench-v1.learnloop.zip").read_bytes(), "Open it on that page"),
        (b"PK\3\4", "damaged"),
        (zipped({"learnloop.json": '{"v": 2}'}), "newer version"),
        (zipped({"learnloop.json": '{"v": 1, "kind": "learnloop-workbench"}'}), "holds no work"),
    ],
    ids=range(4),
)
def test_another_zip_is_refused_and_changes_nothing(data, said):
    (page := ProgressPage()).take(data)
    assert (said in page.text("keep"), page.stored, page.frame.files) == (True, {}, {})
