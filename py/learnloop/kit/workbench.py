"""A training lab for the learner's own data: it keeps their files and their trained model."""

import json
from collections.abc import Iterator
from typing import Any, ClassVar

from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import _
from learnloop.kit.checkpoint import dump_checkpoint, load_checkpoint
from learnloop.kit.files import Attachment, check_size, chooser, tag
from learnloop.kit.html import Child, Html, button, buttons, el
from learnloop.kit.lab import Job, action
from learnloop.kit.run import Run, dump_run, load_run
from learnloop.kit.settings import Values
from learnloop.kit.training import TrainingLab
from learnloop.kit.versions import RUN, Version, name_of, unzipped, version, zipped

MOST_WORK = 60_000_000  # bytes in a saved file, packed or not
_TRAINED = "trained"
_BAR_GAP = 0.2  # seconds between redraws while a file is read: each costs more than a slice of it


def heading(step: int, title: str) -> Html:
    """The title of one of a page's numbered steps."""
    return el("h3", el("span", str(step)), " ", title, cls="step-title")


class WorkbenchLab(TrainingLab):
    shareable: ClassVar[bool] = False
    # While a file is being read, the first of these wait for it, and the second take its place.
    wait_for_reading: ClassVar[tuple[str, ...]] = ("play", "step", "back", "seek", "carry_on")
    end_reading: ClassVar[tuple[str, ...]] = ("stop", "open_work", "open_version", "use_sample")

    _reading: Job | None = None
    _undrawn = 0.0  # seconds

    def __init__(self, *arguments: Any, **named: Any) -> None:
        self.versions: dict[str, Version] = {}  # of the work, beside the one on show
        self._titles: dict[str, str] = {}
        self._deleting = ""  # the one that the learner has asked to delete
        super().__init__(*arguments, **named)

    def lead(self) -> Child:
        """A lab with a lead of its own starts it with this one."""
        return el("div", self._other_versions() if self.versions else None)

    def summary(self, values: Values) -> str:
        """A few words by which to tell work with these settings from other work."""
        files = (n for n, setting in self.declared.items() if isinstance(setting, Attachment))
        return ", ".join(self.declared[name].say(values[name]) for name in files)

    def received(self, name: str, filename: str, data: bytes) -> None:
        """A file has arrived. Check it, with `read_in` if that is slow, and then `attach` it."""
        self.attach(name, filename, data)

    def exports(self) -> Child:
        """More for the Save panel. An action there sets `self.page.frame.download`."""
        return None

    def attach(self, name: str, filename: str, data: bytes, **settings: object) -> None:
        """Make these bytes an attachment's file, and change other settings along with it."""
        self.page.files[tag(filename, data)] = data
        self.update(**{name: tag(filename, data)}, **settings)

    def read_in(self, label: str, steps: Iterator[float], reader: str = "") -> None:
        """Read a file as a job, once the late asset `reader` is here. No setting can drop it."""

        def start() -> None:
            self.start_job(label, steps)
            self._reading = self.job

        self.playing = False
        self.once_fetched(reader, start)
        self._reading = self.job

    def act(self, do: str, **arguments: Any) -> None:
        job = self.job if self.job is self._reading else None
        if job and do in self.wait_for_reading:
            self.announcer.answer(_("The page is still working. Wait for it, or press Stop."))
            return
        super().act(do, **arguments)
        if job and do == "tick" and self.job is job and not job.waits:
            self._undrawn += arguments["seconds"]
            self.unchanged = self._undrawn < _BAR_GAP
            self._undrawn *= self.unchanged
        elif (
            job and job is self._reading and not self.job and do not in ("tick", *self.end_reading)
        ):
            self.job = job

    def attached(self, name: str) -> bytes | None:
        return self.page.files.get(self.values[name])

    @action
    def upload(self, name: str, filename: str, size: int, data: bytes = b"") -> None:
        setting = self.declared[name]
        assert isinstance(setting, Attachment)
        if ".learnloop" in filename and data.startswith(b"PK"):  # saved work, in the wrong box
            self._reading = None
            self.open_work(filename, size, data)
            return
        check_size(size, setting.most)
        if size and not data:
            raise Refusal(_("That could not be read. If it is a folder, choose a file inside it."))
        self.received(name, setting.check(filename[-100:]), data)
        if not self.busy:
            self.report()

    def panels(self) -> dict[str, tuple[str, str]]:
        return {"save": (_("Save"), "save_panel")}

    def save_panel(self) -> Child:
        kept = _("Your work is kept in this browser as you go. Save a file to take it elsewhere.")
        opener = chooser(f"{self.id}--open", _("Open saved work"), {"do": "open_work"}, MOST_WORK)
        save = button(_("Save my work as a file"), "save_work")
        return el("p", kept), buttons(save, opener), self.exports()

    def _tags(self, run: Run) -> dict[str, str]:
        values = run.settings
        return {
            n: values[n]
            for n, s in self.declared.items()
            if isinstance(s, Attachment) and values[n]
        }

    def files(self) -> dict[str, bytes]:
        tags = self._tags(self.run)
        for unused in self.page.files.keys() - tags.values():
            del self.page.files[unused]
        files = {name: self.page.files[value] for name, value in tags.items()}
        if self.round:
            files[_TRAINED] = dump_checkpoint(self.trainer)
        return files

    def resume(self, run: Run, round: int, files: dict[str, bytes]) -> None:
        """Go straight to the saved round if its weights are there. If not, offer to replay."""
        for name, value in self._tags(run).items():
            if tag(value.partition("/")[2], files.get(name, b"")) != value:
                raise Refusal(_("The file that it was made from is missing."))
            self.page.files[value] = files[name]
        self.open(run)
        if round and not load_checkpoint(self.trainer, round, files.get(_TRAINED, b"")):
            super().resume(run, round, files)

    @action
    def save_work(self) -> None:
        parts: dict[str, str | bytes] = {
            "learnloop.json": json.dumps({"v": 1, "kind": self.placement.kind}),
            "run.json": dump_run(self.run, self.round),
        }
        parts |= {f"files/{name}": data for name, data in self.files().items()}
        self.page.frame.download = f"my-{self.id}.learnloop.zip", zipped(parts)

    @action
    def open_work(self, filename: str, size: int, data: bytes = b"") -> None:
        check_size(size, MOST_WORK)
        try:
            own = self._tags(self.run) or any(
                self.values[n] != self.usual[n] for n in self.own_work
            )
            self.take_up(self._read_work(data), keep=bool(own))
        except Refusal as why:
            said = _("“{name}” could not be opened. {why} Your work is as it was.")
            raise Refusal(said.format(name=filename, why=why)) from None

    def _read_work(self, data: bytes) -> Version:
        with unzipped(data, MOST_WORK) as found:
            # Unzipping and zipping again often puts everything inside a folder.
            parts = {name.rpartition("/")[2]: contents for name, contents in found.items()}
            about = json.loads(parts.pop("learnloop.json"))
            if about["v"] > 1:
                raise Refusal(_("It was made with a newer version of this course."))
            if about["kind"] == "learnloop-workbench":
                raise Refusal(_("It holds every workbench page. Import it on the Progress page."))
            if about["kind"] != self.placement.kind:
                raise Refusal(_("It was saved from another workbench page."))
            return version(parts.pop("run.json"), parts)

    # Other versions of the work: from a second tab, another device, or before a file was opened.

    def take_up(self, work: Version, keep: bool) -> None:
        """Show this work, and perhaps `keep` what was on show. A refusal changes nothing."""
        run, round, files = self.run, self.round, self.files()
        try:
            self.resume(*self._run_of(work), work)
        except Refusal:
            self.resume(run, round, files)
            raise
        old = version(dump_run(run, round).encode(), files)
        self.versions |= {name_of(old): old} if keep else {}
        self.versions.pop(name_of(work), None)
        self.report()

    def keep_version(self) -> None:
        """Keep the work on show, which is about to be replaced."""
        work = version(dump_run(self.run, self.round).encode(), self.files())
        self.versions[name_of(work)] = work

    def _run_of(self, work: Version) -> tuple[Run, int]:
        return load_run(work[RUN].decode(errors="replace"), self.declared, self.usual)

    def _title(self, work: Version) -> str:
        if (name := name_of(work)) not in self._titles:
            try:
                run, round = self._run_of(work)
                facts = {"work": self.summary(run.settings), "round": number(round)}
                self._titles[name] = _("{work}, at round {round}", **facts)
            except Refusal:
                self._titles[name] = _("Work that could not be opened")
        return self._titles[name]

    def _other_versions(self) -> Child:
        def row(name: str, work: Version) -> Html:
            choices = (
                button(_("Switch to it"), "open_version", name=name),
                button(_("Delete"), "delete_version", name=name),
            )
            if name == self._deleting:  # The second press must not land on the final button.
                choices = (
                    button(_("Delete for good"), "delete_version", cls="danger", name=name),
                    button(_("Keep it"), "delete_version", name=""),
                )
            title, id = self._title(work), f"{self.id}--version-{name}"
            named = el("bdi", title, id=id)
            return el("div", named, buttons(choices), role="group", aria_labelledby=id)

        heading = el("strong", _("Other versions of your work."))
        about = el("p", heading, " ", _("If you switch, the one on show is kept too."))
        return el("div", about, (row(*each) for each in self.versions.items()), cls="versions")

    @action
    def open_version(self, name: str) -> None:
        if name in self.versions:
            self._deleting = ""
            try:
                self.take_up(
                    self.versions[name], keep=self.run != Run(self.usual) or self.round > 0
                )
            except Refusal as why:
                raise Refusal(_("{why} Your work is as it was.", why=why)) from None

    @action
    def delete_version(self, name: str) -> None:
        """The first press asks, and the second deletes."""
        if name in self.versions and name == self._deleting:
            del self.versions[name]
            self.announcer.answer(_("That version is deleted."))
        elif name in self.versions:
            self.announcer.answer(_("To delete it, press “Delete for good”."))
        self._deleting = name if name in self.versions else ""
