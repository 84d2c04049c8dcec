"""Write the sentences to translate, and start or update a language."""

import argparse
import json
from pathlib import Path

from learnloop.build.built import check_course
from learnloop.build.commands import add_content_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tags", nargs="*", metavar="LANGUAGE", help="such as fr or pt-BR")
    add_content_argument(parser)


def run(options: argparse.Namespace) -> None:
    from babel.messages import Catalog

    from learnloop.build.locales.catalogues import read_catalogue, template, write_catalogue
    from learnloop.build.locales.languages import check_tag

    check_course(options.content)
    for tag in options.tags:
        check_tag(tag, "translate")
    locales: Path = options.content / "locales"
    locales.mkdir(exist_ok=True)
    sentences = template(options.content)
    write_catalogue(locales / "messages.pot", sentences)
    print(f"{len(sentences)} sentences are in {locales / 'messages.pot'}")
    for tag in options.tags:
        file, about = locales / tag / "messages.po", locales / tag / "language.toml"
        empty = Catalog(locale=tag.replace("-", "_"), project="learnloop", header_comment="#")
        catalogue = read_catalogue(file) if file.exists() else empty
        catalogue.update(sentences, update_creation_date=False)
        catalogue.fuzzy = False
        file.parent.mkdir(exist_ok=True)
        if not about.exists():
            known = empty.locale
            name = json.dumps((known and known.display_name) or tag, ensure_ascii=False)
            direction = known.text_direction if known else "ltr"
            about.write_text(f'name = {name}\ndirection = "{direction}"\n', "utf-8")
        write_catalogue(file, catalogue)
        print(f"Translate them in {file}")
