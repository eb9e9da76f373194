"""Counting what a user's code asks of us, and halting it when it has asked too much."""

import os
import sys
import sysconfig
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from pathlib import PurePath
from types import FrameType
from typing import Any, NoReturn

from visualiser.coursework.messages import Clue, Ending, Place
from visualiser.folders import PACKAGE

ENDLESS_LOOP = "it is in an endless loop, which takes no step"
MOST_HALTS_IGNORED, LINES_PER_STEP = 100, 80
NOT_THE_USERS = f"{PACKAGE}{os.sep}", f"{sysconfig.get_path('stdlib')}{os.sep}", "<"
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
NAMED_FILES: set[str] = set()
"""The files that the user asked us to run. They are theirs, even among installed libraries."""


class Halt(BaseException):
    """Unwinds the user's code, past any `except Exception` of its own."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@cache
def is_users(filename: str) -> bool:
    """Whether a file is the user's own, and not ours, Python's or an installed library's."""
    is_installed = not LIBRARY_FOLDERS.isdisjoint(PurePath(filename).parts)
    return filename in NAMED_FILES or not (is_installed or filename.startswith(NOT_THE_USERS))


def users_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """From the innermost outwards."""
    while frame:
        if is_users(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


class Recorder:
    def __init__(self, max_steps: int, max_calls: float = inf) -> None:
        self.max_steps, self.max_calls = max_steps, max_calls
        self.unsent: deque[tuple[int, Place]] = deque()
        self.steps = self.calls = self.halts = 0
        self.latest: int | None = None
        self.steps_before_goal_test: int | None = None
        self.read_goal = False
        self.free_steps = self.free_calls = inf
        """After so many of either, its lines are counted too."""
        self._most_idle: int | None = None
        self._idle, self._calls_seen, self._lines_left = 0, 0, inf
        self.halted: Halt | None = None
        self.on_early_step: Callable[[], None] = lambda: None
        self.on_defiance: Callable[[Ending], None] = lambda ending: None

    def call(self) -> None:
        self.calls += 1
        if self.calls == self.free_calls:
            self._ration_lines()
        if self.calls > self.max_calls:
            self.halt(Ending("limit", "that is the limit on calls"))

    def step(self, number: int) -> None:
        self.call()
        if self.steps == self.max_steps:
            self.halt(Ending("limit", "that is the step limit"))
        frame = next(users_frames(sys._getframe(1)), None)
        self.unsent.append(
            (number, (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0))
        )
        self.steps, self.latest = self.steps + 1, number
        if self.steps == self.free_steps:
            self._ration_lines()
        if self.steps <= 100:
            self.on_early_step()

    def look_at(self, number: int) -> None:
        """Looking again at the same node, as graph[u][v] does for each v, is the same step."""
        if number == self.latest:
            self.call()
        else:
            self.step(number)

    def test_goal(self) -> None:
        """A test before any step is of the start, and says nothing of how the code goes on."""
        if self.steps and self.steps_before_goal_test is None:
            self.steps_before_goal_test = self.steps

    def stall(self, text: str, clue: Clue | None = None) -> NoReturn:
        self.halt(Ending("stalled", text, clue=clue))

    def halt(self, ending: Ending) -> NoReturn:
        self.halted, self.halts = self.halted or Halt(ending), self.halts + 1
        if self.halts > MOST_HALTS_IGNORED:
            self.on_defiance(ending)
        raise self.halted

    @contextmanager
    def counting_lines(self, most_idle: int | None) -> Iterator[None]:
        """Halts code that runs so many lines without a call."""
        self._most_idle = most_idle
        sys.settrace(self._count_line if most_idle else None)
        try:
            yield
        finally:
            sys.settrace(None)

    def _ration_lines(self) -> None:
        """Code that repeats itself may scan an ever longer list, and take hours over its steps."""
        self._lines_left = min(self._lines_left, LINES_PER_STEP * self.max_steps)
        for frame in users_frames(sys._getframe()):
            frame.f_trace = self._count_line
        sys.settrace(self._count_line)

    def _count_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "call":
            return self._count_line if is_users(frame.f_code.co_filename) else None
        self._idle = self._idle + 1 if self._calls_seen == self.calls else 0
        self._calls_seen, self._lines_left = self.calls, self._lines_left - 1
        if self._idle == self._most_idle and not is_importing(frame):
            self.stall(ENDLESS_LOOP)
        if self._lines_left < 0 and self._idle == 1:
            self.halt(Ending("limit", "that is the limit on lines", clue="slow steps"))
        return self._count_line


def is_importing(frame: FrameType | None) -> bool:
    for _ in range(200):
        if frame is None:
            break
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
