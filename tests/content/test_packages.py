"""What `learnloop package` writes."""

import json
import re
import subprocess
import sys
import zipfile
from html import unescape
from itertools import cycle
from types import SimpleNamespace
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build import cli
from learnloop.build.exports import suspend
from learnloop.build.exports.gift import gift
from learnloop.build.exports.package import package
from learnloop.build.places import SITE, BuildError
from learnloop.course import progress
from support.damage import damaged, randoms
from support.labs import FOLDERS, ONLY, SLUGS, activities

SAMPLE = SITE.parent / "tests/fixtures/formats/scorm-1.json"


def node(script, given):
    """Run a script that turns `given` into `result`."""
    whole = f"""import {{ readFileSync }} from "node:fs";
        const given = JSON.parse(readFileSync(0, "utf8"));
        globalThis.result = null;
        {script};
        console.log(JSON.stringify(result))"""
    words = ["node", "--input-type=module", "-e", whole]
    done = subprocess.run(words, cwd=SITE, input=json.dumps(given).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def command(monkeypatch, *words):
    monkeypatch.setattr(
        sys, "argv", ["learnloop", *map(str, words), *["--only"] * bool(ONLY), *ONLY]
    )
    cli.main()


def test_the_zip_is_the_site_and_replaces_nothing(site, tmp_path, monkeypatch):
    command(monkeypatch, "package", "--out", out := tmp_path / "site.zip")
    with zipfile.ZipFile(out) as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert packed == {
        f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*") if f.is_file()
    }
    with pytest.raises(SystemExit, match="in the way"):
        command(monkeypatch, "package", "gift", "--out", out)
    with pytest.raises(BuildError, match="no lesson 'dost'"):
        package("scorm", tmp_path / "other.zip", site, ("dost",))


def test_the_manifest_lists_every_file_and_every_link_holds(site, tmp_path, monkeypatch):
    command(monkeypatch, "package", "scorm", "--out", tmp_path / "sco.zip")
    with zipfile.ZipFile(tmp_path / "sco.zip") as archive:
        names = set(archive.namelist())
        archive.extractall(tmp_path)
    manifest = ElementTree.parse(tmp_path / "imsmanifest.xml")
    (resource,) = manifest.iterfind(".//{*}resource")
    assert {file.get("href") for file in resource} == names - {"imsmanifest.xml"}
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") in names
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert not any("service-worker" in name or name.startswith("teachers") for name in names)
    for file in tmp_path.rglob("*.html"):
        for link in parse(file.read_text("utf-8")).css("a[href], link[href], script[src]"):
            address = urlsplit(link.attributes.get("href") or link.attributes["src"])
            assert address.scheme or not address.path or (file.parent / address.path).is_file()


def read_gift(text):
    def words(part):
        return " ".join(parse(part["text"]).text().split())

    found = node('result = (await import("gift-pegjs")).default.parse(given)', text)
    assert {each["type"] for each in found} == {"Category", "MC"}
    return {
        each["title"]: [
            words(each["stem"]),
            [(words(c["text"]), words(c["feedback"]), c["isCorrect"]) for c in each["choices"]],
        ]
        for each in found
        if each["type"] == "MC"
    }


def test_another_parser_reads_the_gift_file_as_the_lessons_ask_it(site, tmp_path, monkeypatch):
    command(monkeypatch, "package", "gift", "--out", tmp_path / "questions.txt")
    expected = {}
    for slug in SLUGS:
        page = parse((site / f"lessons/{slug}/index.html").read_text("utf-8"))
        for number in page.css("a.cite sup"):
            number.decompose()
        for form in page.css("[data-question]"):
            ask, *rest = (" ".join(n.text().split()) for n in form.css("legend, dt, dd"))
            choices = [
                (
                    text,
                    why.removeprefix("Right. ").removeprefix("Not quite. "),
                    why.startswith("Right. "),
                )
                for text, why in zip(rest[::2], rest[1::2], strict=True)
            ]
            expected[f"{slug}/{form.attributes['data-question']}"] = [ask, choices]
    assert read_gift((tmp_path / "questions.txt").read_text("utf-8")) == expected


@pytest.mark.parametrize("text", ["a = {b} ~c #d: e\\n", "%50% of x -&gt; y", "// no\n\nनमस्ते ::"])
def test_gift_s_own_signs_stay_text(text):
    choices = {key: {"text": text, "why": text} for key in "ab"}
    lesson = SimpleNamespace(
        slug="s", questions={"q": {"ask": text, "right": "b", "choices": choices}}
    )
    plain = " ".join(unescape(text).split())
    assert read_gift(gift([lesson])) == {
        "s/q": [plain, [(plain, plain, False), (plain, plain, True)]]
    }


def whole_course():
    """Every lesson's outline, without running a lab."""
    return {
        slug: {
            "questions": {name: dict(q) for name, q in activities(slug).questions.items()},
            "challenges": list(activities(slug).challenges),
            "predictions": {
                id: lab.prediction.choices
                for id, lab in activities(slug).labs.items()
                if lab.prediction
            },
        }
        for slug in FOLDERS
    }


def test_the_whole_course_fits_and_one_too_large_is_refused():
    course = whole_course()
    suspend.check_fit(course)
    with pytest.raises(BuildError, match="--only"):
        suspend.check_fit({f"{slug}{n}": each for slug, each in course.items() for n in range(4)})


def test_the_sample_of_suspend_data_still_opens_and_unknown_codes_are_kept():
    sample = json.loads(SAMPLE.read_text("utf-8"))
    script = """const { decode, encode } = await import("./shell/suspend.js");
        const { records, unknown } = decode(given.course, given.text);
        result = [records, encode(given.course, records, unknown).text]"""
    given = {
        "course": suspend.launch_data(whole_course()),
        "text": sample["suspend_data"] + "@@@@@",
    }
    records, again = node(script, given)
    assert {key: json.loads(text) for key, text in records.items()} == sample["records"]
    assert sorted(again) == sorted(given["text"])


def as_field(value, between):
    return between.join(map(str, value)) if isinstance(value, list) else str(value)


def solved(records):
    only_python_reads = re.compile('"v": true|NaN|Infinity')
    answers = (k for k in records if "answer/" in k and not only_python_reads.search(records[k]))
    return {key for key in answers if progress.parse(records[key]).get("solved") is True}


@settings(max_examples=settings().max_examples // 25)  # with many cases to each run of Node
@given(randoms)
def test_any_suspend_data_and_any_records_give_text_that_fits_and_comes_back(random):
    sample, course = json.loads(SAMPLE.read_text("utf-8")), suspend.launch_data(whole_course())
    head, chosen, _codes = sample["suspend_data"].split("|")
    texts, stores, records = [], [], sample["records"]
    for _ in range(100):
        codes = random.sample(list(course["facts"]), random.randrange(len(course["facts"])))
        fields = damaged(
            [head, chosen.split(","), codes + ["@@@@@"] * random.choice([0, 999])], random
        )
        fields = fields if isinstance(fields, list) else [fields]
        texts.append("|".join(map(as_field, fields, cycle(["", ",", ""]))))
        stores.append({key: json.dumps(damaged(records[key], random)) for key in records})
    script = """const { decode, encode } = await import("./shell/suspend.js");
        const { course, texts, stores } = given;
        const read = texts.map((text) => decode(course, text));
        result = [...read, ...stores.map((records) => ({ records, unknown: [] }))].map((first) => {
            if (!first) return null;
            const sent = encode(course, first.records, first.unknown);
            const back = decode(course, sent.text);
            return [first.records, sent, back.records, encode(course, back.records, back.unknown)];
        })"""
    results = node(script, {"course": course, "texts": texts, "stores": stores})
    for text, result in zip(texts, results, strict=False):
        assert (result is None) == ((text or head).partition("|")[0] != head)
    for first, sent, back, again in filter(None, results):
        assert len(sent["text"]) <= suspend.MOST
        assert (solved(back), again["share"]) == (solved(first), sent["share"])
        assert all(map(progress.parse, back.values()))
