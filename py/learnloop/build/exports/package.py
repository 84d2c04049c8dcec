"""`learnloop package`: a built site as one file, for a static host, an LMS or a question bank."""

import io
import json
import posixpath
import re
import zipfile
from collections.abc import Container
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from learnloop.build.exports.suspend import check_fit
from learnloop.build.places import BuildError, source_files

LAUNCH, OUTLINE, GIFT = "launch.html", "teachers/outline.json", "teachers/questions-gift.txt"
# The answer keys, and whatever would keep the course on the device.
_NOT_FOR_AN_LMS = re.compile(r"([\w-]+/)?(teachers/|service-worker\.js|manifest\.json|\.nojekyll)")
_LINK = re.compile(r'<a\b[^>]*?\bhref="([^"]*)"[^>]*>(.*?)</a>', re.S)


def package(kind: str, out: Path, site: Path, only: tuple[str, ...]) -> None:
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in source_files(site)}
    for slug in only:
        if not {f"lessons/{slug}/index.html", f"workbench/{slug}/index.html"} & files.keys():
            raise BuildError(f"There is no lesson {slug!r}.")
    data = files[GIFT] if kind == "gift" else _zipped(scorm(files) if kind == "scorm" else files)
    out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("xb") as file:
        file.write(data)
    print(f"Wrote {out} ({len(data) / 1e6:.2f} MB)")


def _zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # or the host's web server could not read it
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return whole.getvalue()


def scorm(site: dict[str, bytes]) -> dict[str, bytes]:
    """The files of a SCORM package, from those of a site."""
    course = json.loads(site[OUTLINE])
    if not any(lesson["questions"] for lesson in course["lessons"].values()):
        raise BuildError("A SCORM package needs a lesson with questions, to have a score.")
    check_fit(course["lessons"])
    files = {name: data for name, data in site.items() if not _NOT_FOR_AN_LMS.match(name)}
    for name in files:
        if name.endswith(".html"):
            files[name] = _for_an_lms(name, files[name].decode(), files).encode()
    return files | {"imsmanifest.xml": _manifest(course, sorted(files))}


def _for_an_lms(name: str, html: str, files: Container[str]) -> str:
    """Mark the page for the shell, and turn each link to a page that is left out into text."""

    def link(found: re.Match[str]) -> str:
        address = urlsplit(found[1])
        if address.scheme:  # most sites refuse to open in a frame
            return found[0].replace("<a", '<a target="_blank"', 1)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), address.path))
        return found[0] if not address.path or target in files else f"<span>{found[2]}</span>"

    html = re.sub(r'<link rel="manifest"[^>]*>', "", html)
    return _LINK.sub(link, html.replace("<html", "<html data-lms", 1))


def _manifest(course: dict[str, Any], files: list[str]) -> bytes:
    about = {
        "identifier": "learnloop",
        "version": "1",
        "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
    }
    titles = [lesson["title"] for lesson in course["lessons"].values()]
    title = titles[0] if len(titles) == 1 else course["title"]
    manifest = Element("manifest", about)
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lessons", identifierref="site")
    SubElement(item, "title").text = title
    sco = {"identifier": "site", "type": "webcontent", "adlcp:scormtype": "sco", "href": LAUNCH}
    resource = SubElement(SubElement(manifest, "resources"), "resource", sco)
    for name in files:
        SubElement(resource, "file", href=name)
    indent(manifest)
    return bytes(tostring(manifest, "utf-8", xml_declaration=True))
