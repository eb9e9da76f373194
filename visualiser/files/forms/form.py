"""What a form is: a strict parser, which accounts for every line or says where it stopped."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from visualiser.files.forms.content import Content
from visualiser.files.reading import Reading
from visualiser.runs.scene import Scene

Reader = Callable[[Reading], Scene]


class Rank(IntEnum):
    DOUBTFUL = 1
    """Other kinds of data often have this shape too, so the user is asked."""
    PLAIN = 2
    MARKED = 3
    """The text says what it is: by its ending, a header, a keyword, counts or a variable's name."""


class Fit(NamedTuple):
    """A form's finding that it accounts for every line."""

    read: Reader
    """Makes the world, under the user's options. It may still ask questions of its own."""
    rank: Rank = Rank.PLAIN
    doubt: str = ""
    """A sentence that says why the user must be asked, even where no other form fits."""


class Form(NamedTuple):
    title: str
    """As it stands in a sentence, such as "a table of edges"."""
    kind: str
    """The value of --kind that asks for it."""
    parse: Callable[[Content], Fit]
    """Raises Misfit where the content does not have this form."""


def rank_of(*, is_marked: bool, is_plain: bool) -> Rank:
    return Rank.MARKED if is_marked else Rank.PLAIN if is_plain else Rank.DOUBTFUL
