"""Worlds that are written as lists and dicts, alone or among code."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from visualiser.files.disk import FileError
from visualiser.files.forms import read_one_of, with_positions
from visualiser.files.graph.literal_facts import PLACES, facts_among, is_named
from visualiser.files.graph.literal_graphs import is_flat
from visualiser.files.literal_ends import with_ends_beside, without_goal_position
from visualiser.files.literal_forms import forms_of, is_drawing, position_text
from visualiser.files.numerals import is_number
from visualiser.files.plain.code import Code, Variable, is_nested
from visualiser.files.plain.literal import Pairs, Row
from visualiser.files.plain.tiles import is_cell
from visualiser.files.reading import Alternative, Decision, Reading
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError
from visualiser.studies.words import count, listed

WALL_LISTS = {"wall", "walls", "obstacle", "obstacles", "barrier", "barriers", "blocked"}


def worlds_in(code: Code) -> list[Variable]:
    """The variables that could hold a world. A fault counts if it may be in the one meant."""
    found = [each for each in code.variables if could_be_world(each)]
    found = [each for each in found if each.is_calls or not is_slight(each.value)] or found[:1]
    if any(each.is_calls for each in found):  # the rest may be as in queue.push({cost, node})
        found = [each for each in found if each.name]
    found = without_goal_position([each for each in found if not lists_walls(each)] or found)
    if unread := [each for each in found if each.is_calls and each.fault]:
        return unread[:1]  # a list beside them may be only some of the edges
    sound = [each for each in found if not each.fault]
    largest = max((each.size for each in sound), default=-1)
    return [each for each in found if not each.fault or each.size > largest]


def is_slight(value: Any) -> bool:
    """Such as a search's `parents = {start: None}` or `queue = [(0, start)]`."""
    if isinstance(value, Pairs):
        return not is_flat(value) and not is_nested(value)
    return len(value) == 1


def lists_walls(variable: Variable) -> bool:
    """As pairs of coordinates, which would otherwise pass for edges."""
    rows = variable.value
    return (
        is_named(variable, WALL_LISTS)
        and isinstance(rows, Row)
        and all(
            isinstance(row, Row)
            and len(row) == 2
            and all(isinstance(each, str) and is_number(each) for each in row)
            for row in rows
        )
    )


def could_be_world(variable: Variable) -> bool:
    value = variable.value
    if variable.is_calls:
        return True
    if isinstance(value, Pairs):
        has_pairs_for_keys = all(isinstance(key, Row) for key in value)
        return not is_named(variable, PLACES) and (has_pairs_for_keys or not is_flat(value))
    if not isinstance(value, Row) or not value:
        return False
    if all(isinstance(item, str) for item in value):
        return is_drawing(value) or (len(value) in (9, 16) and all(map(is_cell, value)))
    steps = [cell for row in value[:9] if isinstance(row, Row) and len(row) == 2 for cell in row]
    is_directions = "-1" in steps and all(cell in ("-1", "0", "1", "+1") for cell in steps)
    return not is_directions and not is_named(variable, PLACES)


def read_code(reading: Reading, code: Code, worlds: list[Variable]) -> Scene:
    names = [each.name or f"line {each.line}" for each in worlds]
    uses = Counter(names)
    names = [f"{n}:{v.line}" if uses[n] > 1 else n for n, v in zip(names, worlds, strict=True)]
    chosen = worlds[decide_part(reading, names, "variable")]
    if chosen.fault:
        raise chosen.fault
    if lists_walls(chosen) and reading.request.kind != "graph":
        cause = f"{chosen.name} lists the cells of a board, and not the board; paste that, printed"
        raise FileError(reading.path, cause, chosen.line)
    if line := code.changed_at(chosen.name):
        cause = f"this changes {chosen.name}, and code is never run; paste what it prints"
        raise FileError(reading.path, cause, line)
    beside = [each for each in code.variables if each not in worlds and not each.fault]
    forms = reading.plain(forms_of, reading.path, chosen, tuple(beside), code.directed)
    position = "" if chosen.is_calls else position_text(chosen.value)
    read = partial(read_one_of, reading, with_positions(forms, position, reading.hint))
    scene, ends = with_ends_beside(reading, code, chosen, read)
    used = [chosen, *ends, *(facts_among(beside) if scene.world.kind == "graph" else [])]
    unused = [each.name or f"line {each.line}" for each in code.variables if each not in used]
    unused = list(dict.fromkeys(unused))
    if others := {number for number, _ in code.other_lines} - {each.line for each in ends}:
        unused.append(f"{count(len(others), 'line')} of other code or text")
    if unused:
        if chosen.name and len(worlds) == 1:
            reading.say(f"Read the variable {chosen.name}.")
        reading.say(f"Not used: {listed(unused if len(unused) < 9 else [*unused[:7], 'more'])}.")
    return scene


def decide_part(reading: Reading, names: Sequence[str], noun: str) -> int:
    """Which of a file's sheets or variables to read."""
    wanted, spelt = reading.request.part, [name.casefold() for name in names]
    if wanted is not None and wanted.casefold() not in spelt:
        raise InputError(f"there is no {noun} {wanted!r} to read: choose {listed(names, 'or')}")
    place = 0 if wanted is None else spelt.index(wanted.casefold())
    reading.options.add("part")
    if len(names) > 1:
        ways, says = [Alternative(name, name) for name in names], f"Read the {noun} {names[place]}."
        question = f"Which {noun} is it?"
        reading.decide(Decision("part", names[place], question, ways, says, wanted is None))
    return place
