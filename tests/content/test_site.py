"""The built site as a whole."""

import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.places import PACKAGE
from support.labs import ONLY


def test_every_link_and_id_in_the_site_holds(site):
    pages = {file: parse(file.read_text("utf-8")) for file in site.rglob("*.html")}
    ids = {file: [node.id for node in page.css("[id]:not(mask)")] for file, page in pages.items()}
    for file, page in pages.items():
        assert len(ids[file]) == len(set(ids[file])), file
        for node in page.css("a[href], link[href], script[src]"):
            address = urlsplit(node.attributes.get("href") or node.attributes["src"])
            if address.scheme:
                assert node.tag == "a"
                continue
            target = (file.parent / address.path).resolve() if address.path else file
            if ONLY and target.parent.parent.name == "lessons" and target.parent.name not in ONLY:
                continue  # That lesson was left out of this build.
            assert target.is_file(), (file, address)
            if address.fragment and "=" not in address.fragment:
                assert address.fragment in ids[target], (file, address)


def test_the_notices_carry_the_licences(site):
    texts = (site / "notices/licences.txt").read_text("utf-8")
    for phrase in [
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "Apache License",
        "SIL Open Font License",
    ]:
        assert phrase in texts


def test_the_architecture_names_every_folder():
    top = PACKAGE.parents[1]
    named = set(re.findall(r"(\w+)/?`", (top / "docs/architecture.md").read_text("utf-8")))
    homes = PACKAGE, PACKAGE / "build", top / "content", top / "site", top / "tests"
    folders = {each.name for home in homes for each in home.glob("[a-z]*/") if each.is_dir()}
    assert folders - {"node_modules"} <= named
