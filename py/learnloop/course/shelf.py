"""Keeps a workbench's files on the device, and every version that two tabs would write over.

A tab that hears of another's change puts its own version aside. In case it has been closed by
then, the shell also puts aside whatever it finds and did not expect. Both use the same keys.
"""

from collections.abc import Mapping

from learnloop.kit.run import dump_run
from learnloop.kit.versions import Version, as_latest, as_spare, name_of, stored_versions, version
from learnloop.kit.workbench import WorkbenchLab


class Shelf:
    def __init__(self, lab: WorkbenchLab, key: str, run: str, held: Mapping[str, bytes]) -> None:
        self._lab, self._key = lab, key
        self._held = {path: data for path, data in held.items() if f"/{key}/" in f"/{path}"}
        self.mine, lab.versions = stored_versions(key, run, held)
        self._aside: list[Version] = []  # this tab's own, until it is the latest again
        self._met = ""  # the name of the last version that the shell put aside

    def keep_unread(self) -> None:
        """The saved work would not open, and new work must not take its files."""
        safe = {data for work in self._lab.versions.values() for data in work.values()}
        if any(data not in safe for file, data in self.mine.items() if not file.startswith(".")):
            self._lab.versions[name_of(self.mine)] = self.mine
        self.mine = {}

    def take(self, path: str, data: bytes) -> None:
        """A file of a version that the shell has put aside.

        The one before it is taken off the list, not deleted: its tab has most likely gone on.
        """
        if path.startswith("spare/") and f"/{self._key}/" in path:
            if (name := path.split("/")[1]) != self._met:
                self._lab.versions.pop(self._met, None)
                stale = f"spare/{self._met}/"
                self._held = {p: d for p, d in self._held.items() if not p.startswith(stale)}
                self._met = name
            self._held[path] = data
            folder = path.rpartition("/")[0]
            files = {p: d for p, d in self._held.items() if p.startswith(f"{folder}/")}
            self._lab.versions |= stored_versions(self._key, "", files)[1]

    def stand_aside(self) -> None:
        self._aside = [self.mine] if self.mine else []
        self.save_versions()

    def save(self) -> None:
        lab = self._lab
        self.mine, self._aside = version(dump_run(lab.run, lab.round).encode(), lab.files()), []
        lab.versions.pop(name_of(self.mine), None)
        self._write(f"{self._key}/", as_latest(self._key, self.mine))

    def save_versions(self) -> None:
        spares = (as_spare(self._key, w) for w in [*self._lab.versions.values(), *self._aside])
        self._write("spare/", {path: data for each in spares for path, data in each.items()})

    def _write(self, folder: str, files: dict[str, bytes]) -> None:
        """Make the folder hold just these. An empty file is one to delete."""
        changes = self._lab.page.frame.files
        for path in [p for p in self._held if p.startswith(folder) and p not in files]:
            del self._held[path]
            changes[path] = b""
        for path, data in files.items():
            if self._held.get(path) != data:
                self._held[path] = changes[path] = data
