"""Workbooks and arrays: tables that are not text."""

from functools import cache, partial
from pathlib import Path

from visualiser.files.forms import Form, graph_form, read_one_of, table_forms
from visualiser.files.graph.draft import Draft
from visualiser.files.graph.edge_table import read_edges
from visualiser.files.literals import decide_part
from visualiser.files.plain.arrays import array_in, array_tiles, spelt
from visualiser.files.plain.lines import SAMPLE, Lines
from visualiser.files.plain.table import Sheet
from visualiser.files.plain.text import skipped
from visualiser.files.plain.workbook import sheets_in
from visualiser.files.plain_text import read_lines
from visualiser.files.reading import Reading
from visualiser.runs.scene import Scene
from visualiser.worlds.graph.network import check_counts


def read_workbook(reading: Reading) -> Scene:
    sheets = reading.plain(sheets_in, reading.path)
    text = [*sheets.values()][decide_part(reading, [*sheets], "sheet")]
    return read_lines(reading, reading.plain(Lines, reading.path, skipped(reading, text), "\t"))


def read_array(reading: Reading) -> Scene:
    return read_one_of(reading, reading.plain(array_forms, reading.path))


def array_forms(path: Path) -> list[Form]:
    array = array_in(path)

    def edges(reading: Reading) -> Draft:
        check_counts(0, array.size // 3)
        return read_edges(reading, Sheet(path, list(enumerate(spelt(array), 1)), ","))

    rows = spelt(array[:SAMPLE, :SAMPLE])
    return table_forms(rows, cache(partial(array_tiles, path, array)), graph_form(edges))
