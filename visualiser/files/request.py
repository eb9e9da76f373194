"""What the user asked of a source, beyond its name."""

import re
from collections.abc import Collection
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from visualiser.search.options import flag
from visualiser.search.problem import InputError


@dataclass(frozen=True)
class Request:
    """Each field is an option of the command line. None, or nothing, leaves it to the source."""

    start: str | None = None
    goal: tuple[str, ...] = ()
    diagonals: bool | None = None
    neighbours: str | None = None
    seed: Annotated[int, Meta(ge=0, le=2**32)] | None = None
    size: str | None = None
    braid: Annotated[float, Meta(ge=0, le=1)] | None = None
    texture: Literal["rooms", "backtracker", "prim"] | None = None
    invert: bool | None = None
    walls: str | None = None
    row: Annotated[int, Meta(ge=1)] | None = None
    kind: Literal["grid", "graph"] | None = None
    nodes: Path | None = None
    cost_column: str | None = None
    directed: bool | None = None
    root: Literal["max", "min"] | None = None

    @property
    def given(self) -> set[str]:
        return {field.name for field in fields(self) if getattr(self, field.name) not in (None, ())}

    def refuse_all_but(self, fitting: Collection[str], source: str) -> None:
        if unfit := self.given - set(fitting):
            raise InputError(f"{flag(min(unfit))} does not apply to {source}")


def parse_size(text: str) -> tuple[int, int]:
    """Width and height.

    >>> parse_size("41x25"), parse_size("30")
    ((41, 25), (30, 30))
    """
    match = re.fullmatch(r"\s*(\d{1,12})(?:\s*[x×*, ]\s*(\d{1,12}))?\s*", text, re.IGNORECASE)
    if not match:
        raise InputError(f"a size is written WIDTHxHEIGHT, such as 640x480, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
