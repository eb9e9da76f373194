"""Undo and redo, and whether anything would be lost by leaving."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from visualiser.runs.scene import Scene

MOST_VERSIONS = 200
MOST_STATES = 400_000_000


@dataclass
class Work:
    """Shared by the versions of a scene that differ only in their ends and searches."""

    saved: bool = True


@dataclass(frozen=True)
class Version:
    scene: Scene
    path: Path | None = None
    """The file that it was opened from or saved to."""
    work: Work = field(default_factory=Work)
    by_edit: bool = False
    """Whether it came from editing the version before, rather than replacing it."""


class History:
    def __init__(self, scene: Scene, path: Path | None) -> None:
        self.now = Version(scene, path)
        self.past: list[Version] = []
        self.future: list[Version] = []

    def amend(self, scene: Scene) -> None:
        self.now = replace(self.now, scene=scene)

    def edit(self, scene: Scene) -> None:
        self._push(Version(scene, self.now.path, Work(saved=False), by_edit=True))

    def open(self, scene: Scene, path: Path | None) -> None:
        self._push(Version(scene, path))

    def _push(self, version: Version) -> None:
        self.past.append(self.now)
        self.now, self.future = version, []
        room = min(MOST_VERSIONS, MOST_STATES // (version.scene.world.size or 1))
        if len(self.past) > room:
            precious = self.unsaved()
            spare = [old for old in self.past[:-1] if all(old is not kept for kept in precious)]
            self.past = [old for old in self.past if not spare or old is not spare[0]]

    def undo(self) -> bool:
        """Returns whether that was an edit, rather than one scene taking another's place."""
        return self._cross(self.past, self.future, same_work=self.now.by_edit)

    def redo(self) -> bool:
        return self._cross(self.future, self.past, same_work=self.future[-1].by_edit)

    def _cross(self, source: list[Version], sink: list[Version], *, same_work: bool) -> bool:
        """The searches on show stay, unless the edit had forced one of them out."""
        left, self.now = self.now, source.pop()
        sink.append(left)
        if same_work:
            self.now = replace(self.now, path=left.path)
            if not any(choice.obstacle(left.scene.world) for choice in self.now.scene.choices):
                self.amend(self.now.scene.showing(left.scene.choices))
        return same_work

    def unsaved(self) -> list[Version]:
        """Edits that exist nowhere else, latest first: those on show, and those set aside."""
        versions = [*self.past, self.now]
        ends = [old for old, new in pairwise(versions) if not new.by_edit]
        return [version for version in [self.now, *ends[::-1]] if not version.work.saved]

    def mark_saved(self, version: Version, path: Path) -> None:
        version.work.saved = True
        if version.work is self.now.work:
            self.now = replace(self.now, path=path)
