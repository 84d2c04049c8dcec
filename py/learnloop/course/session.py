"""One open page: each action goes in here, and a frame comes out."""

import importlib
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from learnloop.course.progress import Progress, spare_key
from learnloop.course.quiz import Quiz
from learnloop.describe.grouping import use_grouping
from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _
from learnloop.kit.html import el
from learnloop.kit.lab import Lab, Placement
from learnloop.kit.page import Frame, Page
from learnloop.kit.run import Run, dump_run, load_run, unpack
from learnloop.kit.view import View

if TYPE_CHECKING:
    from learnloop.course.shelf import Shelf

_NOT_WORK = {"wake", "open_panel"}  # actions after which nothing is saved


def lab_class(kind: str) -> type[Lab]:
    """`kind` is a module under `labs`, or one of this package's own pages."""
    module = kind if kind.startswith("course.") else f"labs.{kind}"
    found: type[Lab] = importlib.import_module(f"learnloop.{module}").LAB
    return found


class Session:
    """`lesson` is what the build put in the page; `stored` is what this device has kept."""

    def __init__(
        self,
        lesson: Mapping[str, Any],
        stored: dict[str, str],
        address: str,
        patience: float = math.inf,
    ) -> None:
        self._lesson = lesson
        self._page = Page(address.partition("#")[0], patience)
        self._progress = Progress(stored, self._page)
        self._quiz = Quiz(lesson, self._progress, self._page)
        self._views: dict[str, View] = {}
        self._files: dict[str, bytes] = {}  # as the device held them at the start
        self._shelves: dict[str, Shelf] = {}  # for each workbench lab
        self._gathered: dict[str, bytes] = {}
        self._saved: dict[str, tuple[object, int]] = {}
        self._clashes: set[str] = set()  # keys of open labs that another tab has saved
        speech = self._progress.read("setting/speech").get("value")
        self._speech = speech if speech in ("off", "brief") else "full"
        self._page.announcer.speech = self._speech
        self._page.announcer.sound = self._progress.read("setting/sound").get("value") == "on"
        use_grouping(self._progress.read("setting/numbers").get("value"))

    def act(self, action: dict[str, Any]) -> Frame:
        page = self._page
        frame = page.frame
        match action:
            case {"do": "start"}:
                self._quiz.restore()
                if self._progress.found_damage:
                    news = _("Some of your saved progress could not be read. A copy of it is kept.")
                    frame.html["page--notice"] = el("p", news, cls="notice")
                for id in list(self._lesson["labs"])[:1]:
                    self._view(id).update()
            case {"do": "follow", "link": link}:
                self._follow(link)
            case {"do": "stored", "key": key, "value": value}:  # by another tab
                self._heard(key, value)
            case {"do": "export_progress" | "export_work" | "export_gathered" as what}:
                self._export(what)
            case {"do": "gathered", "key": key, "data": data}:
                self._gathered[key] = data
            case {"do": "file", "key": key, "data": data}:  # from an earlier visit, or another tab
                self._files[key] = data
                for id, shelf in self._shelves.items():
                    shelf.take(key, data)
                    self._redraw(id)
            case {"do": "absent", "name": name}:
                page.absent.add(name)
            case {"do": "fetching", "name": name, "share": share}:
                page.fetching[name] = share
            case {"do": "fetched", "name": name}:  # with no data, if that failed
                page.fetching.pop(name, None)
                if "data" in action:
                    page.absent.discard(name)
            case {"do": "answer", "question": name}:
                self._quiz.answer(name, action.get("value"))
            case {"do": "attempt", "challenge": name}:
                self._quiz.attempt(name, self.lab(self._lesson["challenges"][name]["lab"]))
            case {"lab": id, "do": do, **arguments}:
                view = self._view(id)
                view.lab.act(do, **arguments)
                view.update(urgent=do != "tick")
                # In Play, a new round alone is not worth saving until Play stops.
                passing = do == "tick" and view.lab.busy and view.lab.run is self._saved[id][0]
                if do not in _NOT_WORK and not passing:
                    self._save(view.lab)
                    if id in self._shelves:
                        self._shelves[id].save_versions()
            case _:
                raise LookupError(f"Unknown action: {action}")
        if page.announcer.speech != self._speech:
            self._speech = page.announcer.speech
            self._progress.write("setting/speech", value=self._speech)
        frame.say, frame.tones = page.announcer.take()
        page.frame = Frame()
        return frame

    def lab(self, id: str) -> Lab:
        return self._view(id).lab

    def _view(self, id: str) -> View:
        """A lab is made when it is first needed, with the learner's saved work."""
        if id not in self._views:
            placement = Placement(**self._lesson["labs"][id])
            lab = lab_class(placement.kind)(placement, self._page)
            saved = self._progress.stored.get(self._key(id), "")
            shelf = self._shelf(lab, saved)
            if saved:
                files = shelf.mine if shelf else {}
                try:
                    lab.resume(*load_run(saved, lab.declared, lab.usual), files)
                except Exception as error:  # or this record would stop the page on every visit
                    refusal = error if isinstance(error, Refusal) else _("It is damaged.")
                    lab.open(Run(lab.usual))
                    self._progress.set_aside(self._key(lab.id))
                    if shelf:
                        shelf.keep_unread()
                    lab.notice = _("Your saved work here could not be opened. {why}", why=refusal)
            self._saved[id] = lab.run, lab.round
            self._views[id] = View(lab)
        return self._views[id]

    def _shelf(self, lab: Lab, saved: str) -> "Shelf | None":
        if not lab.shareable:
            from learnloop.course.shelf import Shelf  # not to slow the start of a lesson
            from learnloop.kit.workbench import WorkbenchLab

            if isinstance(lab, WorkbenchLab):
                self._shelves[lab.id] = Shelf(lab, self._key(lab.id), saved, self._files)
        return self._shelves.get(lab.id)

    def _redraw(self, id: str) -> None:
        self._views[id].lab.unchanged = False
        self._views[id].update()

    def _export(self, what: str) -> None:
        """Progress is one file. Workbench work follows as another, once the shell has sent it."""
        from learnloop.course import progress_file, workbench_file  # not to slow every start

        frame, stored = self._page.frame, self._progress.stored
        benches = self._lesson.get("benches", ())
        if what == "export_gathered":
            name = progress_file.filename(progress_file.WORK, stored, ".zip")
            frame.download = name, workbench_file.dump(stored, self._gathered, benches)
            self._gathered = {}
            self._page.announcer.answer(_("Your workbench work is in a file of its own."))
            return
        frame.gather = bool(progress_file.workbench_runs(stored, benches))
        if what == "export_progress":
            frame.download = progress_file.export(stored, benches)

    def _key(self, id: str) -> str:
        return f"lab/{self._lesson['slug']}/{id}"

    def _heard(self, key: str, text: str) -> None:
        """Another tab has saved something."""
        if self._progress.stored.get(key) == text:
            return
        self._progress.stored[key] = text
        if key.split("/")[:2] in ([kind, self._lesson["slug"]] for kind in ("answer", "challenge")):
            self._quiz.restore()
        for id in (id for id in self._views if self._key(id) == key):
            if id in self._shelves:
                self._shelves[id].stand_aside()
                self.lab(id).notice = _(
                    "This page was also changed in another tab. Both versions are kept. "
                    "Reload the page to see the other one."
                )
            else:
                self._clashes.add(key)
                self.lab(id).notice = _(
                    "This lab was changed in another tab. If you change it here too, "
                    "that version is kept on the Progress page."
                )
            self._redraw(id)

    def _save(self, lab: Lab) -> None:
        if self._saved[lab.id] != (lab.run, lab.round):
            if (key := self._key(lab.id)) in self._clashes:
                self._clashes.remove(key)
                theirs = self._progress.stored[key]
                self._progress.write_text(spare_key(key, theirs), theirs)
            self._saved[lab.id] = lab.run, lab.round
            self._progress.write_text(self._key(lab.id), dump_run(lab.run, lab.round))
            if lab.id in self._shelves:
                self._shelves[lab.id].save()

    def _follow(self, link: str) -> None:
        """Open the run in a link. Saved work stays until the learner changes something."""
        parts = dict(parse_qsl(link.partition("#")[2], keep_blank_values=True))
        if "lab" not in parts:
            return
        frame = self._page.frame
        try:
            if parts["lab"] not in self._lesson["labs"]:
                raise Refusal(_("It names a lab that is not on this page. It may be cut short."))
            view = self._view(parts["lab"])
            lab = view.lab
            if not lab.shareable:
                raise Refusal(_("Work on this page is shared as a file, not as a link."))
            run, round = Run(lab.usual), 0
            if "run" in parts or "alone" not in parts:
                run, round = load_run(unpack(parts.get("run", "")), lab.declared, lab.usual)
        except Refusal as refusal:
            message = _("This link could not be opened. {why}", why=refusal)
            frame.html["page--notice"] = el("p", message, cls="refusal")
            frame.reveal = "page--notice"
            self._page.announcer.answer(message)
            return
        lab.open(run, round)
        lab.hidden = frozenset(parts.get("hide", "").split(",")) & frozenset(lab.declared)
        lab.unchanged = False
        self._saved[lab.id] = run, round
        # Scrolling to a lab in a frame would also scroll the page around the frame.
        frame.html["page--notice"], frame.reveal = "", "" if "alone" in parts else lab.id
        view.update()
