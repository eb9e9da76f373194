"""Edge lists in columns, with or without a header."""

import re
from collections import Counter
from itertools import combinations
from math import inf
from pathlib import Path

from visualiser.files.disk import FileError, blaming
from visualiser.files.graph.directions import (
    BACK,
    BOTH,
    FORWARD,
    decide_direction,
    direction_column,
)
from visualiser.files.graph.draft import Draft, tidy_name
from visualiser.files.graph.headings import (
    COST_WORDS,
    LABEL_WORDS,
    NO_COLUMN,
    column_named,
    decide_cost,
    is_way_back,
    named_ends,
    say_unused,
    words_of,
)
from visualiser.files.numerals import is_cost, is_number
from visualiser.files.plain.table import PREAMBLE, Line, Sheet
from visualiser.files.reading import Alternative, Decision, Reading
from visualiser.search.problem import InputError

MOST_COLUMNS_PAIRED, SAMPLE = 12, 2000


def header_of(lines: list[Line]) -> int | None:
    """A row is the header if it reads as one and its ends are no nodes of the rows below."""
    for place, (_, cells) in enumerate(lines[:PREAMBLE]):
        if cells[2:] and is_cost(cells[2]):
            return None
        if len(list(filter(None, cells))) < 2 or any(map(is_number, cells)):
            continue
        if (named := named_ends(cells)) and all(len(cells[end]) > 1 for end in named):
            later = {cell for _, row in lines[place + 1 : SAMPLE] if row != cells for cell in row}
            if not later & {cells[end] for end in named}:
                return place
        below = [row for _, row in lines[place + 1 :] if row != cells]
        ends = named or (0, 1)
        nodes = {row[end] for row in below for end in ends if end < len(row)} - {""}
        if nodes & {cells[end] for end in ends}:
            return None
        stray_words = (
            not place and not any(cells[2:]) and len(below) > 1 and min(map(len, cells[:2])) > 2
        )
        if stray_words or reads_as_header(cells, below[0] if below else []):
            return place
    return None


def reads_as_header(cells: list[str], next_row: list[str]) -> bool:
    """It has the usual names, or words over numbers."""
    over_numbers = any(
        len(cell) > 1 and is_cost(value) for cell, value in zip(cells, next_row, strict=False)
    )
    over_ids = len(next_row) > 1 and all(map(is_number, next_row[:2]))
    return bool(named_ends(cells)) or over_numbers or over_ids


def read_edges(reading: Reading, sheet: Sheet) -> Draft:
    path, header = sheet.path, header_of(sheet.lines)
    rows = sheet.rows_below(header)
    if not rows:
        raise FileError(path, "there are no edges below the header", sheet.lines[-1][0])
    top, given = sheet.lines[header or 0][0], [] if header is None else sheet.lines[header][1]
    if given and any(cells == given for _, cells in rows):
        rows = [row for row in rows if row[1] != given]
        reading.say("The header is repeated below.")
    headings = [(given[n:] or [""])[0] or f"column {n + 1}" for n in range(len(rows[0][1]))]
    if header or (given and not named_ends(given)):
        reading.say(f"Line {top} is the header.")

    indexed = int(bool(given) and not given[0] and len(headings) > 2)
    ends = decide_ends(reading, headings, list(range(indexed, len(headings))), rows, bool(given))
    for end in ends:
        if COST_WORDS.intersection(words_of(headings[end])) and not reading.request.end_columns:
            cause = f"an edge needs two columns for its ends, and {headings[end]} is a cost"
            raise FileError(path, cause, top)
    others = [n for n in range(indexed, len(headings)) if n not in ends]
    direction = direction_column(reading, path, headings, others, rows)
    others = [n for n in others if not direction or n != direction.column]
    costs, back = cost_columns(reading, headings, others, rows, bool(given))
    if costs is not None and headings.count(headings[costs]) > 1:
        raise FileError(path, f"two columns are called {headings[costs]}", top)

    draft, numerals = (
        Draft(),
        sheet.numerals(reading, rows, costs or 0, *([] if back is None else [back])),
    )
    names = Names()
    is_tntp = [words_of(headings[end]) for end in ends] == [["init", "node"], ["term", "node"]]
    usual_way = FORWARD if is_tntp else BOTH
    for number, cells in rows:
        try:
            source, target = names[cells[ends[0]]], names[cells[ends[1]]]
            way = direction.ways[cells[direction.column]] if direction else usual_way
            if way == BACK:
                source, target = target, source
            if back is None:
                cost = 1 if costs is None else numerals.edge_cost(cells[costs])
                draft.edge(source, target, cost, one_way=way != BOTH)
                continue
            for pair, column in (((source, target), costs), ((target, source), back)):
                text = "1" if column is None else cells[column]
                is_closed = text.startswith(("-", "−")) and is_number(text)
                is_closed |= column == back and way != BOTH
                draft.edge(*pair, inf if is_closed else numerals.edge_cost(text), one_way=True)
        except InputError:
            with blaming(path, number):
                raise
    if header is None and costs is None and is_prose(draft):
        raise FileError(path, "this reads as sentences, not as a board or a graph")
    if (
        header is None
        and any(mark in rows[0][1][0] for mark in "[{")
        and not re.search(r"[\]}]", rows[0][1][0])
    ):
        raise FileError(path, "write a list in brackets as [[0, 1], [1, 0]]", top)
    stated = f"The column {headings[direction.column]} says which are one-way." if direction else ""
    if is_tntp and not direction:
        stated = "Every edge is one-way, as in TNTP."
    if back is not None:
        stated = f"{stated} The way back costs {headings[back]}.".strip()
    decide_direction(reading, draft, stated or None)
    say_unused(reading, [headings[n] for n in others if n not in (costs, back)])
    check_spelling(path, draft, rows)
    return draft


def is_prose(draft: Draft) -> bool:
    """Whether no two edges meet, and the names are as long as clauses."""
    is_apart = len(draft.numbers) == len(draft.edges) // 2
    return is_apart and any(name.count(" ") > 3 for name in draft.numbers)


class Names(dict[str, str]):
    """Each name is tidied once."""

    def __missing__(self, text: str) -> str:
        if not (name := tidy_name(text)):
            raise InputError("an edge needs both its ends")
        self[text] = name
        return name


def decide_ends(
    reading: Reading, headings: list[str], columns: list[int], rows: list[Line], is_headed: bool
) -> tuple[int, int]:
    free = [n for n in columns if not COST_WORDS.intersection(words_of(headings[n]))]
    values = {n: {cells[n] for _, cells in rows[:SAMPLE]} for n in columns[:MOST_COLUMNS_PAIRED]}
    pairs = sorted(
        combinations([n for n in free if n in values], 2),
        key=lambda pair: (
            any(LABEL_WORDS.issuperset(words_of(headings[n])) for n in pair),
            -len(values[pair[0]] & values[pair[1]]),
        ),
    )
    ends, is_open = named_ends(headings) if is_headed else None, False
    if (wanted := reading.request.end_columns) is not None:
        named = [column_named(name, headings) for name in wanted.split(",")]
        if len(named) != 2 or named[0] == named[1]:
            raise InputError(f"--end-columns takes two columns, such as from,to, not {wanted!r}")
        ends = named[0], named[1]
    elif ends is None and len(columns) < 2:
        raise InputError("an edge needs two columns for its ends")
    elif ends is None:
        ends = first, second = columns[0], columns[1]
        is_label = is_headed and bool(LABEL_WORDS.intersection(words_of(headings[first])))
        apart = not {cells[first] for _, cells in rows} & {cells[second] for _, cells in rows}
        has_rival = len(pairs) > 1 and (is_headed or len(columns) > 3 or not is_cost(rows[0][1][2]))
        if is_open := has_rival and (is_label or apart) and (is_headed or len(rows) > 1):
            ends = pairs[0]

    uses = Counter(heading.casefold() for heading in headings)

    def name(column: int) -> str:
        heading = headings[column]
        is_plain = is_headed and "," not in heading and uses[heading.casefold()] == 1
        return heading if is_plain else str(column + 1)

    def spelt(pair: tuple[int, int]) -> str:
        return ",".join(map(name, pair))

    ways = [
        Alternative(
            spelt(p), " and ".join(headings[n] for n in p), " – ".join(rows[0][1][n] for n in p)
        )
        for p in dict.fromkeys([ends, *pairs])
    ]
    first_name, second_name = (repr(headings[n]) if is_headed else headings[n] for n in ends)
    says = f"The ends are in {first_name} and {second_name}."
    question = "Which two columns hold an edge's ends?"
    header = [Alternative(name(n), heading, rows[0][1][n]) for n, heading in enumerate(headings)]
    reading.decide(
        Decision("end_columns", spelt(ends), question, ways, says, is_open, columns=header)
    )
    return ends


def cost_columns(
    reading: Reading, headings: list[str], others: list[int], rows: list[Line], is_headed: bool
) -> tuple[int | None, int | None]:
    """Of the way there, and of the way back."""
    wanted = reading.request.cost_column
    if wanted and wanted.strip().casefold() != NO_COLUMN:
        wanted = headings[column_named(wanted, headings, NO_COLUMN)]
    backs = [n for n in others if is_way_back(headings[n]) and headings[n] != wanted]
    others = [n for n in others if n not in backs]
    numeric = [
        headings[n]
        for n in others
        if not LABEL_WORDS.intersection(words_of(headings[n]))
        and ((not is_headed and len(others) == 1) or any(is_cost(row[n]) for _, row in rows[:99]))
    ]
    wording = "the column {}" if is_headed else "{}"
    chosen = decide_cost(reading, [headings[n] for n in others], numeric, wording, wanted)
    if chosen is None:
        return None, None
    own = [n for n in backs if set(words_of(chosen)) < set(words_of(headings[n]))]
    if backs and not own and len(numeric) > 1:
        reading.say(f"{headings[backs[0]]} is not the way back for {chosen}.")
        return headings.index(chosen), None
    return headings.index(chosen), next(iter(own or backs), None)


def check_spelling(path: Path, draft: Draft, rows: list[Line]) -> None:
    """Two words that differ only in case are more likely one place than two."""
    spelt: dict[str, str] = {}
    for name in draft.numbers:
        is_word = len(name) > 2 and name.replace(" ", "").isalpha()
        if is_word and (first := spelt.setdefault(name.casefold(), name)) != name:
            line = next((number for number, cells in rows if name in map(tidy_name, cells)), None)
            cause = f"{name} and {first} differ only in case: spell them alike, or more apart"
            raise FileError(path, cause, line)
