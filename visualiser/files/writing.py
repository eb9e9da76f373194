"""Writing a whole file or none of it, and noticing when one changes."""

import atexit
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from visualiser.files.disk import blaming
from visualiser.search.problem import InputError


def remove_draft(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()


@contextmanager
def replacing(path: Path, *, is_work: bool = True) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete.

    Work is on the disk by then. Nothing else is worth that wait, which is longer than a frame.
    """
    with blaming(path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise InputError(f"the folder {path.parent} does not exist")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("it is not a file that can be written")
        draft = target.with_name(f".{uuid4().hex}.part")
        atexit.register(remove := partial(remove_draft, draft))  # if a thread is cut off
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                if is_work:
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            atexit.unregister(remove)
            remove()


def write_text(path: Path, text: str) -> None:
    """In UTF-8. Excel takes a CSV file for that only if it begins with a byte-order mark."""
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    with replacing(path) as file:
        file.write(text.encode(encoding, "backslashreplace"))


def stamps_of(paths: Iterable[Path]) -> tuple[tuple[int, int] | None, ...]:
    """Something that changes when any of the files does."""

    def stamp(path: Path) -> tuple[int, int] | None:
        with suppress(OSError):
            facts = path.stat()
            return facts.st_mtime_ns, facts.st_size
        return None

    return tuple(map(stamp, paths))
