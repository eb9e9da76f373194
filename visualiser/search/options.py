"""The choices on which textbooks differ, and the limits."""

from dataclasses import dataclass, field, fields, replace
from math import isfinite
from typing import Any, Literal, Self

from visualiser.search.problem import InputError

SeenRule = Literal["discovery", "expansion", "cheaper", "path", "never"]
GoalTest = Literal["expansion", "discovery"]
Ties = Literal["oldest", "newest", "name", "nearest"]

MAX_WEIGHT = 1000


@dataclass(frozen=True)
class Setting:
    """How the command line and the Options menu present one option."""

    title: str
    meaning: str
    choices: dict[str, str] = field(default_factory=dict)
    kind: type = str
    shared: bool = False
    """Whether it stays in force when the window switches to another algorithm."""


SETTINGS = {
    "seen": Setting(
        "Seen",
        "When a state is barred from entering the frontier again.",
        {
            "discovery": "A state enters the frontier once.",
            "expansion": "A state is barred once it has been expanded.",
            "cheaper": "A state enters again whenever a cheaper way to it is found.",
            "path": "Only the states on the way to this one are barred.",
            "never": "Tree search: nothing is barred, so it may never end.",
        },
    ),
    "goal_test": Setting(
        "Goal test",
        "When the goal is recognised.",
        {
            "expansion": "The goal is recognised when it is taken from the frontier.",
            "discovery": "The goal is recognised when it enters the frontier.",
        },
    ),
    "ties": Setting(
        "Ties",
        "Which of equals is taken first.",
        {
            "oldest": "Of equals, the first to enter is taken.",
            "newest": "Of equals, the last to enter is taken.",
            "name": "Of equals, the first by name is taken: A before B, 2 before 10.",
            "nearest": "Of equals, the one with the lowest h is taken, and then the oldest.",
        },
    ),
    "heuristic": Setting("Heuristic", "The estimate h of the cost that remains."),
    "weight": Setting("Weight", "The w in g + w·h.", kind=float),
    "scoring": Setting(
        "Scoring",
        "What a finished game of tic-tac-toe is worth.",
        {
            "depth": "A win is worth 10 less the plies that it takes, and for O the negative.",
            "flat": "A win for X is +1, a draw 0 and a win for O −1.",
        },
    ),
    "move_order": Setting(
        "Move order",
        "The order in which a game's moves are tried.",
        {
            "listed": "Moves are tried in the order in which they are listed.",
            "reversed": "The last listed move is tried first.",
            "centre": "The centre is tried first, then the corners, then the sides.",
            "best": "The truly best move is tried first.",
            "worst": "The truly worst move is tried first.",
        },
    ),
    "prune": Setting(
        "Prune",
        "When alpha-beta cuts.",
        {"equal": "Cut when α ≥ β.", "strict": "Cut only when α > β."},
    ),
    "depth_limit": Setting(
        "Depth limit", "Go no deeper than this many moves.", kind=int, shared=True
    ),
    "max_steps": Setting("Step limit", "Give up after this many steps.", kind=int, shared=True),
    "explore_all": Setting(
        "Explore all", "Ignore the goal and visit all that is reachable.", kind=bool, shared=True
    ),
}


@dataclass(frozen=True)
class Options:
    """What the user chose. None leaves the choice to the algorithm."""

    seen: SeenRule | None = None
    goal_test: GoalTest | None = None
    ties: Ties | None = None
    heuristic: str | None = None
    weight: float | None = None
    depth_limit: int | None = None
    max_steps: int | None = None
    explore_all: bool | None = None
    scoring: Literal["depth", "flat"] | None = None
    move_order: Literal["listed", "reversed", "centre", "best", "worst"] | None = None
    prune: Literal["equal", "strict"] | None = None

    def __post_init__(self) -> None:
        weight = self.weight
        if weight is not None and not (isfinite(weight) and 0 <= weight <= MAX_WEIGHT):
            raise InputError(f"the weight must be from 0 to {MAX_WEIGHT}, not {weight:g}")
        if self.depth_limit is not None and self.depth_limit < 0:
            raise InputError(f"the depth limit must be 0 or more, not {self.depth_limit}")
        if self.max_steps is not None and self.max_steps < 1:
            raise InputError(f"the step limit must be 1 or more, not {self.max_steps}")

    @property
    def chosen(self) -> dict[str, Any]:
        values = {option.name: getattr(self, option.name) for option in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    def overridden_by(self, other: "Options") -> Self:
        return replace(self, **other.chosen)

    def only(self, names: frozenset[str]) -> "Options":
        return Options(**{name: value for name, value in self.chosen.items() if name in names})


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")
