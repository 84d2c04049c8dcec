"""Moving progress between devices, and what became of work that clashed or could not be read."""

from collections.abc import Iterator

from learnloop.course import workbench_file
from learnloop.course.learner.desk import Desk
from learnloop.course.learner.journal import read_sitting
from learnloop.course.progress import parse
from learnloop.course.progress_file import (
    MOST_BYTES,
    ProgressFile,
    load,
    merge,
    portable,
    workbench_runs,
)
from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _, ngettext
from learnloop.kit.files import check_size, chooser
from learnloop.kit.html import Child, button, buttons, el
from learnloop.kit.lab import action
from learnloop.kit.run import pack


class Keeping(Desk):
    offered: ProgressFile | None = None  # someone else's, it seems
    _has_work = False  # whether a workbench file has been imported

    @action
    def take(self, filename: str, size: int, data: bytes = b"") -> None:
        self.news = ""
        try:
            if data.startswith(b"PK"):
                workbench_file.take_in(data, self.course["benches"], self.progress, self.page.frame)
                self._has_work = True
                self.tell(_("Imported: the work is on its workbench pages. Nothing was removed."))
                return
            self.offered = None
            check_size(size, MOST_BYTES)
            self.offered = file = load(data)
        except Refusal as why:
            said = _("“{name}” could not be opened. {why} Your work is as it was.")
            raise Refusal(said.format(name=filename, why=why)) from None
        if file.name and self.name and file.name.casefold() != self.name.casefold():
            said = _("This file belongs to “{theirs}”, and this device to “{ours}”. Merge them?")
            self.tell(said.format(theirs=file.name, ours=self.name))
        else:
            self.accept()

    @action
    def accept(self) -> None:
        if not self.offered:
            return
        stored = self.progress.stored
        merged = merge(stored, portable(self.offered.records, self.course["benches"]))
        new = {key: text for key, text in merged.items() if stored.get(key) != text}
        for key in sorted(new, key=lambda key: not key.startswith("spare/")):  # copies go first
            self.progress.write_text(key, new[key])
        more = _("Its workbench work is in a second file, “learnloop-workbench”. Import that too.")
        reminder = [more] * (self.offered.workbench and not self._has_work)
        self.offered = None
        news = ngettext(
            "Imported: {count} item was added or updated. Nothing was removed.",
            "Imported: {count} items were added or updated. Nothing was removed.",
            len(new),
        )
        nothing = _("Everything in that file is already on this device.")
        self.tell(" ".join([news if new else nothing, *reminder]))

    @action
    def decline(self) -> None:
        self.offered = None
        self.tell(_("Nothing was imported."))

    def stage(self) -> Child:
        about = _(
            "Your progress is kept only in this browser, which may clear it. Export it to keep a "
            "copy, to move to another device, or to hand it in. Importing adds to what is here."
        )
        holds = _(
            "The file holds your answers, your name if you gave it, and what you typed in labs."
        )
        take = chooser(
            "progress-file",
            _("Import progress"),
            {"do": "take"},
            workbench_file.MOST_BYTES,
            data_drop=True,
            multiple=True,
        )
        row, apart = [button(_("Export progress"), "export_progress", cls="main"), take], ""
        if workbench_runs(self.progress.stored, self.course["benches"]):
            row.append(button(_("Export only my workbench work"), "export_work"))
            apart = _(
                "Your workbench work comes with it, in a second file. "
                "That one holds your own data, so you need not hand it in."
            )
        return (
            el("p", about),
            el("p", holds, " ", apart),
            el("div", buttons(row), cls="with-python"),
        )

    def side(self) -> Child:
        return self._spares(), self._damage()

    def tools(self) -> Child:
        if self.offered:
            return buttons(button(_("Merge"), "accept"), button(_("Cancel"), "decline"))
        return None

    def _spares(self) -> Child:
        links = [el("li", link) for link in self._spare_links()]
        if not links:
            return None
        about = _(
            "These labs were also changed in another tab or on another device. A link opens the "
            "other version. It replaces your saved one only if you change it."
        )
        return el("h3", _("Other versions of your work")), el("p", about), el("ul", links)

    def _spare_links(self) -> Iterator[str]:
        stored = self.progress.stored
        spares = [(k, text) for k, text in sorted(stored.items()) if k.startswith("spare/")]
        for lesson in self.journal.lessons:
            for id, title in lesson["labs"].items():
                key = f"lab/{lesson['slug']}/{id}"
                runs = [t for k, t in spares if k.endswith(f"/{key}") and t != stored.get(key)]
                for count, run in enumerate(filter(parse, runs), 2):
                    label = _("{lesson}: {lab} (version {number})")
                    href = f"../{lesson['path']}/index.html#lab={id}&run={pack(run)}"
                    yield el(
                        "a",
                        label.format(lesson=lesson["title"], lab=title, number=count),
                        href=href,
                    )

    def _damage(self) -> Child:
        damaged = set()
        for key, text in self.progress.stored.items():
            kind, _slash, rest = key.partition("/")
            if kind == "unread":
                damaged.add(rest)
            elif not (
                read_sitting(rest, parse(text)) if kind in ("review", "final") else parse(text)
            ):
                damaged.add(key)
        said = ngettext(
            "{count} saved item could not be read. It is damaged, or from a newer version. It is "
            "still kept, and the rest of your progress is safe.",
            "{count} saved items could not be read. They are damaged, or from a newer version. "
            "They are still kept, and the rest of your progress is safe.",
            len(damaged),
        )
        return el("p", said, cls="notice") if damaged else None
