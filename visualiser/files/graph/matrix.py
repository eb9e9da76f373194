"""Adjacency matrices: a row lists the ways out, and 0, blank, inf and -1 are no edge."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

import numpy as np

from visualiser.files.disk import FileError, blaming
from visualiser.files.graph.directions import decide_direction
from visualiser.files.graph.draft import Draft, tidy_name
from visualiser.files.numerals import Numerals, is_cost
from visualiser.files.plain.table import PREAMBLE, Sheet
from visualiser.files.plain.tiles import BLANK, NAN, Tiles, canonical, looked_up, number_of
from visualiser.files.reading import Alternative, Decision, Reading
from visualiser.search.problem import InputError
from visualiser.studies.words import in_full
from visualiser.worlds.graph.network import check_counts

NO_EDGE = {BLANK, NAN, "0", "inf", "-", "–", "—", "."}
STAND_IN = re.compile(r"9{2,}|10{3,}|32767|65535|1061109567|2147483647")
"""What programs write for infinity. The odd one is 0x3f3f3f3f."""


def label_row(rows: Sequence[list[str]]) -> int | None:
    """The place of the row whose labels are those down the side, as far as there are rows."""
    for place, cells in enumerate(rows[:PREAMBLE]):
        top = [tidy_name(cell) for cell in cells[1:] if cell]
        side = [tidy_name(row[0]) for row in rows[place + 1 : place + len(top) + 2]]
        if len(side) > 1 and len(top) == len(set(top)) and sorted(top) == sorted(side):
            body = (canonical(cell) for row in rows[place + 1 :][:PREAMBLE] for cell in row[1:])
            has_corner = not (is_cost(canonical(cells[0])) and is_cost(canonical(top[0])))
            has_costs = any(map(is_cost, body))
            return place if has_corner and has_costs else None
        if any(is_cost(canonical(cell)) or cell in ("#", ".") for cell in cells[1:]):
            return None  # a row of values, and so no title
    return None


def is_weight(cell: str) -> bool:
    return cell in NO_EDGE or is_cost(canonical(cell))


def with_both_labels(sheet: Sheet) -> tuple[Sheet, bool] | None:
    """A square table with labels only down its side or along its top, given them both ways.

    It comes with whether it is plainly a matrix: the top alone could be an edge list's header.
    """
    if len(sheet.lines) > len(sheet.lines[0][1]) + 1:
        return None
    width = max(place for _, cells in sheet.lines for place, cell in enumerate(cells, 1) if cell)
    lines = [(number, cells[:width]) for number, cells in sheet.lines]
    first, top = lines[0]
    if is_side := len(top) == len(lines) + 1:
        names = [cells[0] for _, cells in lines]
    elif len(top) == len(lines) - 1:
        names = top
        lines = [(n, [name, *cells]) for name, (n, cells) in zip(names, lines[1:], strict=True)]
    else:
        return None
    if len({*map(tidy_name, names)}) < len(names) or any(map(is_weight, names)):
        return None
    if any(len(cells) != len(names) + 1 for _, cells in lines):
        return None
    has_loops = any(canonical(cells[y]) not in NO_EDGE for y, (_, cells) in enumerate(lines, 1))
    return replace(sheet, lines=[(first, ["", *names]), *lines]), is_side and not has_loops


def read_labelled(reading: Reading, sheet: Sheet, header: int) -> Draft:
    rows = sheet.rows_below(header)
    top = [tidy_name(cell) for cell in sheet.lines[header][1][1:]]
    names = [tidy_name(cells[0]) for _, cells in rows]
    order = [top.index(name) + 1 for name in names]
    numerals, costs = sheet.numerals(reading, rows, *order), np.zeros((len(rows), len(rows)))
    apart = (cells[x] for y, (_, cells) in enumerate(rows) for x in order if x != order[y])
    absent = no_edge_marks(reading, set(apart))
    for y, (number, cells) in enumerate(rows):
        with blaming(sheet.path, number):
            costs[y] = [0 if cells[x] in absent else cost_of(numerals, cells[x]) for x in order]
    return matrix_draft(reading, names, np.where(costs == inf, 0, costs))


def no_edge_marks(reading: Reading, off_diagonal: set[str]) -> set[str]:
    """-1 is no edge where nothing else says so. Otherwise it is a cost, and so refused."""
    negative = (text for text in off_diagonal if text.startswith(("-", "−")))
    minus_ones = {text for text in negative if canonical(text.replace("−", "-")) == "-1"}
    if not minus_ones or NO_EDGE.intersection(map(canonical, off_diagonal)):
        return NO_EDGE
    reading.say("-1 was read as no edge.")
    return NO_EDGE | minus_ones


def with_stand_in_decided(reading: Reading, costs: np.ndarray) -> np.ndarray:
    """A number such as 999, repeated and far above the rest, may be meant as no edge."""
    largest = float(costs.max())
    if not largest.is_integer() or not STAND_IN.fullmatch(f"{largest:.0f}"):
        return costs
    is_largest, given = costs == largest, reading.request.missing_cost
    if is_largest.sum() < 2 or not 0 < 2 * costs[~is_largest].max(initial=0) < largest:
        return costs
    cost = inf if given is None else Numerals().edge_cost(f"{given:.18e}", "--missing-cost")
    if not cost:
        raise InputError("an edge of a matrix cannot cost 0, which is no edge")
    name = f"{largest:.0f}"
    ways = [Alternative(inf, "No edge"), Alternative(largest, f"A cost of {name}")]
    says = f"{name} was read as {'no edge' if cost == inf else f'a cost of {in_full(cost)}'}."
    question = f"Does {name} stand for no edge, or is it a cost?"
    advice = f"--missing-cost inf or --missing-cost {name}"
    reading.decide(Decision("missing_cost", cost, question, ways, says, given is None, advice))
    return np.where(is_largest, 0 if cost == inf else cost, costs)


def cost_of(numerals: Numerals, text: str) -> float:
    truths = {"true": 1.0, "false": 0.0, "nan": 0.0}
    return truths[text.lower()] if text.lower() in truths else numerals.edge_cost(text)


def read_matrix(reading: Reading, tiles: Tiles) -> Draft:
    height, width = tiles.codes.shape
    if height < width or any(map(str.strip, tiles.row(0)[height:])) or height > width + 1:
        raise InputError(f"an adjacency matrix is square, and this is {width}x{height}")
    costs, absent = np.zeros(len(tiles.values)), NO_EDGE
    if "-1" in tiles.counts:
        apart = np.unique(tiles.codes[~np.eye(height, width, dtype=bool)])
        absent = no_edge_marks(reading, {tiles.values[code] for code in apart.tolist()})
    numerals = Numerals(on_rounding=reading.ask_to_round)
    for code, value in enumerate(tiles.values):
        try:
            if value not in absent and value in tiles.counts:
                costs[code] = numerals.cost(value)
        except InputError as error:
            raise FileError(
                tiles.path, error, tiles.position(tiles.places([value])[0])[0]
            ) from None
    check_counts(height, sum(n for value, n in tiles.counts.items() if value not in absent) // 2)
    reading.say(*tiles.remarks)
    square = np.pad(costs[tiles.codes], ((0, 0), (0, height - width)))
    return matrix_draft(reading, [str(node) for node in range(height)], square)


def matrix_draft(reading: Reading, names: list[str], costs: np.ndarray) -> Draft:
    """A cost that is the same both ways makes one edge."""
    costs = with_stand_in_decided(reading, costs)
    draft, mutual = Draft(), costs == costs.T
    draft.numbers = {name: number for number, name in enumerate(names)}
    is_symmetric = bool(mutual.all())
    sources, targets = np.nonzero(np.triu(costs) if is_symmetric else costs)
    check_counts(len(names), len(sources))
    one_way = np.full(len(sources), not is_symmetric)
    edges = np.column_stack([sources, targets, costs[sources, targets], one_way])
    draft.edges = edges.ravel().tolist()
    reading.say("Read as an adjacency matrix, in which a row lists the ways out and 0 is no edge.")
    is_half = (
        not is_symmetric
        and len(sources) > 1
        and not (np.tril(costs, -1).any() and np.triu(costs, 1).any())
    )
    decide_direction(
        reading, draft, "Only half is filled in; --undirected mirrors it." if is_half else ""
    )
    return draft


def could_be_matrix(tiles: Tiles) -> bool:
    """Whether it is square, and shaped as a graph's matrix is: symmetric, or without loops."""
    height, width = tiles.codes.shape
    numbers = (value in NO_EDGE or number_of(value) is not None for value in tiles.counts)
    if tiles.drawn and not tiles.counts.keys() <= {"0", "1"}:
        return False
    if height != width or height < 2 or "." in tiles.counts or not all(numbers):
        return False
    absent = NO_EDGE | {"-1"} if len(tiles.counts) > 3 else NO_EDGE
    linked = looked_up(np.array([value not in absent for value in tiles.values]), tiles.codes)
    is_symmetric = bool(linked.any() and (tiles.codes == tiles.codes.T).all())
    if linked.diagonal().any():
        return is_symmetric and not linked[0].all() and 2 * linked.diagonal().sum() < height
    return is_symmetric or 4 * np.count_nonzero(linked.any(0) | linked.any(1)) >= 3 * height
