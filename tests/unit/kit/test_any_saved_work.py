"""A link, a saved run or a saved file with any one part damaged opens, or is refused.

It never stops Python: not when it opens, nor at whatever the learner does next.
"""

import io
import json
import zipfile
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings

from learnloop.course.session import lab_class
from learnloop.kit.files import tag
from learnloop.kit.panels import panels_of
from learnloop.kit.run import dump_run, pack
from learnloop.kit.settings import Data
from learnloop.kit.workbench import WorkbenchLab
from support.damage import damaged, damaged_bytes, damaged_file, randoms
from support.labs import EVERY_LAB, Bench, activities
from support.tables import as_csv, houses
from support.texts import made_up_text

KINDS = {
    activities(name.split("/")[0]).labs[name.split("/")[1]].kind: name for name in EVERY_LAB[::-1]
}
BENCHES = [name for kind, name in KINDS.items() if issubclass(lab_class(kind), WorkbenchLab)]
IN_LESSONS = [name for name in KINDS.values() if name not in BENCHES]
UPLOADS = {
    "table/table": ("file", "houses.csv", as_csv(houses())),
    "text/text": ("text", "mine.txt", made_up_text("latin", 3000).encode()),
}


def go_on(bench, random, actions=4):
    for _ in range(actions):
        bench.do(**bench.random_action(random))
    bench.do("stop")
    bench.panel(random.choice(list(panels_of(bench.lab))))
    for name in dir(type(bench.lab)):
        if bench.lab.has("goal", name) or bench.lab.has("outcome", name):
            getattr(bench.lab, name)()
    assert bench.text()


@cache
def used_run(name):
    """From a lab that has been played with, so that its lists are not empty."""
    bench = Bench(name)
    go_on(bench, Random(name), 12)
    return json.loads(dump_run(bench.lab.run, min(bench.lab.round, 2)))


def damaged_run(run, declared, random):
    """Mostly in the settings whose shape is a lab's own."""
    own = [name for name, setting in declared.items() if isinstance(setting, Data)]
    if random.random() < 0.4:
        return damaged(run, random)
    name, settings = random.choice(own[1:] or own), run["settings"]
    return run | {"settings": settings | {name: damaged(settings[name], random)}}


@pytest.mark.skipif(not IN_LESSONS, reason="no lesson is chosen")
@given(randoms)
def test_any_run_in_a_link_or_on_the_device(random):
    name = random.choice(IN_LESSONS)
    bench = Bench(name)
    text = json.dumps(damaged_run(used_run(name), bench.lab.declared, random))
    if random.random() < 0.5:
        hide = ",".join(random.choices([*bench.lab.declared, "", "%", "x"], k=2))
        frame = bench.send(
            {"do": "follow", "link": f"#lab={bench.id}&hide={hide}&run={pack(text)}"}
        )
        assert frame.reveal == bench.id or "could not be opened" in frame.say
        assert bench.stored == {}
    else:
        bench = Bench(name, {f"lab/{name}": text})
        if "could not be opened" in bench.text("notice"):
            assert bench.stored[f"unread/lab/{name}"] == text
    go_on(bench, random)


@cache
def saved_file(name):
    bench = Bench(name)
    if name in UPLOADS:
        bench.upload(*UPLOADS[name])
    bench.step(2)
    with zipfile.ZipFile(io.BytesIO(bench.do("save_work").download[1])) as zip:
        return {name: zip.read(name) for name in zip.namelist()}


def damaged_zip(name, declared, random):
    parts = dict(saved_file(name))
    run = json.loads(parts["run.json"])
    part = random.choice([*parts, *(each for each in parts if each != "learnloop.json"), ""])
    if part == "run.json":
        run = damaged_run(run, declared, random)
    elif part:
        parts[part] = damaged_file(parts[part], random)
        if (setting := part.removeprefix("files/")) in declared:  # so that its checksum is right
            run["settings"][setting] = tag("mine", parts[part])
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zip:
        for each, data in (parts | {"run.json": json.dumps(run)}).items():
            zip.writestr(each, data)
    return file.getvalue() if part else damaged_bytes(file.getvalue(), random)


@pytest.mark.parametrize("name", BENCHES)
@settings(max_examples=settings().max_examples // 5)
@given(randoms)
def test_any_saved_file_opens_or_leaves_the_work_as_it_was(name, random):
    bench = Bench(name)
    bench.set("rounds", 7)
    before = bench.lab.run, bench.text(), dict(bench.stored)
    data = damaged_zip(name, bench.lab.declared, random)
    bench.do("open_work", filename="work.zip", size=len(data), data=data)
    if "could not be opened" in bench.text("notice"):
        assert (bench.lab.run, bench.text(), bench.stored) == before
    go_on(bench, random)
    assert "could not be opened" not in Bench(name, bench.stored).text("notice")
