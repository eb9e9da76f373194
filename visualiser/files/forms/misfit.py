"""A form's finding that some content is not in that form."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from visualiser.files.disk import FileError
from visualiser.files.reading import Reading
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError
from visualiser.worlds.graph.network import MAX_NODES, GraphTooLarge


class Misfit(InputError):
    def __init__(
        self,
        cause: object = "it does not have that form",
        line: int | None = None,
        *,
        parsed: int = 0,
        is_marked: bool = False,
        anyway: Callable[[Reading], Scene] | None = None,
    ) -> None:
        """`parsed` counts the lines of data before the bad one, by which the nearest form is found.

        `is_marked` means that the text says that it has this form, so no other need be offered.
        `anyway` reads the content less strictly, for a user who asks for this kind.
        """
        super().__init__(cause)
        self.line, self.parsed, self.is_marked, self.anyway = line, parsed, is_marked, anyway

    @classmethod
    def of(cls, error: InputError, parsed: int = 0) -> Self:
        if isinstance(error, FileError):
            return cls(error.cause, error.line, parsed=parsed)
        # A form that got as far as the limit is the nearest.
        return cls(error, parsed=MAX_NODES if isinstance(error, GraphTooLarge) else parsed)

    @property
    def is_too_large(self) -> bool:
        return isinstance(self.args[0], GraphTooLarge)

    def as_error(self, path: Path) -> FileError:
        return FileError(path, self, self.line)
