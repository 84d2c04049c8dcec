"""What every page is written with: the compiled lessons, the templates and the runtime."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from learnloop.build.lessons.lesson import Lesson
from learnloop.build.lessons.library import Library
from learnloop.build.lessons.own import lab_files
from learnloop.build.output import Output
from learnloop.build.pages.routes import routes
from learnloop.build.pages.shell import Shell
from learnloop.build.places import SITE
from learnloop.build.runtime.parts import Runtime
from learnloop.course.quiz import choices_html
from learnloop.describe.words import _


class Writer:
    def __init__(self, library: Library, pages: list[Lesson], output: Output) -> None:
        """`pages` holds the lessons and the workbench's pages."""
        self.library, self.pages, self.output = library, pages, output
        self.lessons = [page for page in pages if page.slug in library.slugs]
        self.benches = [page for page in pages if page not in self.lessons]
        self.by_slug = {page.slug: page for page in pages}
        self.routes = routes(library, {lesson.slug: lesson for lesson in self.lessons})
        self.shell = Shell(output)
        own = lab_files(library.content)
        always = {file.relative_to(library.content).as_posix(): file.read_bytes() for file in own}
        if catalogue := library.language.catalogue():
            always["messages.mo"] = catalogue
        self.runtime = Runtime(output, self.shell.interpreter, always)
        self.templates = Environment(
            loader=FileSystemLoader(SITE / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        # So that a question's choices keep their order.
        self.templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
        shared = {"shell": self.shell, "course": library.course, "page_data": None}
        shared |= {"language": library.language, "languages": library.languages}
        self.templates.globals.update(shared, _=_, choices_html=choices_html, routes=self.routes)

    def write(self, path: str, template: str, **values: Any) -> None:
        home = "../" * path.count("/") or "./"
        html = self.templates.get_template(template).render(path=path, home=home, **values)
        self.output.add(path, html.encode())
