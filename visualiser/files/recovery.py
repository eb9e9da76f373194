"""Recovery copies on disk. Each window has a folder of its own, and locks it while it is open.

Every copy is a file that stands alone, so that damage to one loses no other. A world is an ordinary
scene file, with a small file of details beside it that it can do without.
"""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any, Self, TypeVar
from uuid import uuid4

import msgspec

from visualiser.files.disk import FileError, blaming, read_text
from visualiser.files.scene.scene_file import read_scene, write_scene
from visualiser.files.writing import write_text
from visualiser.runs.history import Document, Version
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError

Record = TypeVar("Record")

LOCK, SCENE, DETAILS, TYPED = "lock", ".json", ".details", ".typed"
UNREADABLE = "unreadable"
"""The folder, in the state folder, that keeps the copies which could not be read."""


@dataclass(frozen=True)
class Typed:
    """Text that was typed into a dialog's fields, and not applied."""

    subject: str
    title: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Details:
    """A copy's title, its place in the order of opening, and the file that it came from."""

    title: str = "a copy without a title"
    order: int = 0
    path: str | None = None
    is_scene: bool = False
    digest: str | None = None

    @classmethod
    def of(cls, version: Version, order: int) -> Self:
        document = version.document
        path = str(document.path) if document.path else None
        return cls(version.scene.title, order, path, document.is_scene, document.digest)


@dataclass(frozen=True)
class Copy:
    """A file that an earlier window left."""

    path: Path
    details: Details

    @classmethod
    def at(cls, path: Path) -> Self:
        with suppress(InputError):
            if path.suffix == TYPED:
                return cls(path, Details(f"text in “{read_record(path, Typed).title}”"))
            return cls(path, read_record(path.with_suffix(DETAILS), Details))
        return cls(path, Details())

    def read(self) -> Typed | tuple[Scene, Document]:
        if self.path.suffix == TYPED:
            return read_record(self.path, Typed)
        details = self.details
        path = Path(details.path) if details.path else None
        document = Document(path, details.is_scene, details.digest, kept=None, recovered=True)
        return read_scene(self.path), document

    def set_aside(self) -> Path:
        """Move it to where the program never deletes anything, and return its new path."""
        with blaming(self.path):
            (folder := self.path.parents[2] / UNREADABLE).mkdir(0o700, exist_ok=True)
            return self.path.rename(folder / f"{uuid4().hex[:8]}{self.path.suffix}")


def read_record(path: Path, shape: type[Record]) -> Record:
    try:
        return msgspec.convert(json.loads(read_text(path)), shape)
    except (json.JSONDecodeError, RecursionError, msgspec.ValidationError):
        raise FileError(path, "the file is damaged") from None


def files_in(folder: Path) -> list[Path]:
    with blaming(folder):
        return sorted(each for each in folder.iterdir() if not each.name.startswith(LOCK))


def let_frames_run() -> None:
    """Hand the GIL to the frame loop, which would otherwise wait 5 ms each time it needs it."""
    sleep(0.0001)


class RecoveryFolder:
    def __init__(self, path: Path) -> None:
        """Take the folder's lock, or raise InputError.

        SQLite's is the standard library's one portable file lock. It ends with its process.
        """
        import sqlite3

        self.path = path
        self.copies: list[Copy] = []
        """What an earlier window left in it, in the order in which to open them."""
        self._paths: dict[Document | Typed, Path] = {}
        self._scenes: dict[Path, Scene] = {}
        """What this window last wrote to each scene file."""
        self._numbers = count()
        """Files of typed text are numbered, so that their names sort from oldest to newest."""
        with blaming(path):
            if (lock := path / LOCK).is_file() and lock.stat().st_size:
                lock.write_bytes(b"")  # a sound lock is empty, and SQLite refuses a damaged one
        try:
            self._lock = sqlite3.connect(lock, timeout=0, check_same_thread=False)
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise FileError(path, error) from None

    @classmethod
    def new(cls, state: Path) -> Self:
        path = state / "recovery" / uuid4().hex
        with blaming(state):
            path.mkdir(0o700, parents=True)
        return cls(path)

    @classmethod
    def abandoned(cls, state: Path) -> list[Self]:
        """Lock and return the folders of windows that have ended, oldest first."""
        found = []
        for path in state.glob("recovery/*"):
            with suppress(InputError, OSError):
                if files := files_in(path):  # until it has any, its window may be about to lock it
                    written = max(each.lstat().st_mtime_ns for each in files)
                    found.append((written, cls(path)._with_copies()))
        for _, folder in found:
            if not folder.copies:
                folder.delete()
        return [folder for _, folder in sorted(found, key=lambda pair: pair[0]) if folder.copies]

    def _with_copies(self) -> Self:
        whole = (each for each in files_in(self.path) if not each.name.startswith("."))
        copies = (Copy.at(each) for each in whole if each.suffix != DETAILS)
        self.copies = sorted(copies, key=lambda copy: copy.details.order)
        return self

    def write(self, versions: Sequence[Version], typed: Sequence[Typed]) -> None:
        """Bring the folder up to date. A copy that cannot be written holds up no other."""
        failures = []
        for order, version in enumerate(versions):
            try:
                self._write_scene(version, order)
            except InputError as error:
                failures.append(error)
        for each in typed:
            try:
                self._write_typed(each)
            except InputError as error:
                failures.append(error)
        for outdated in self._paths.keys() - {*typed, *(each.document for each in versions)}:
            self._scenes.pop(path := self._paths[outdated], None)
            path.unlink(missing_ok=True)
            path.with_suffix(DETAILS).unlink(missing_ok=True)
            del self._paths[outdated]  # last, so that a file which was in use is tried again
        if failures:
            raise failures[0]

    def _write_scene(self, version: Version, order: int) -> None:
        path = self._paths.setdefault(version.document, self.path / f"{uuid4().hex}{SCENE}")
        if self._scenes.get(path) is not version.scene:
            write_scene(path, version.scene, between_pieces=let_frames_run)
            self._scenes[path] = version.scene
        write_record(path.with_suffix(DETAILS), Details.of(version, order))

    def _write_typed(self, typed: Typed) -> None:
        if typed not in self._paths:
            write_record(path := self.path / f"{next(self._numbers):09}{TYPED}", typed)
            self._paths[typed] = path

    def release(self) -> None:
        self._lock.close()

    def delete(self) -> None:
        """The copies go while the lock is held, so that no other window can take them up."""
        with suppress(InputError, OSError):
            for path in files_in(self.path):
                path.unlink()
        self.release()
        shutil.rmtree(self.path, ignore_errors=True)


def write_record(path: Path, record: Any) -> None:
    write_text(path, json.dumps(asdict(record)))
