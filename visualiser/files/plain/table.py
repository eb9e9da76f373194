"""Rows of cells, however a spreadsheet, a database or a person wrote them."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from visualiser.files.disk import FileError
from visualiser.files.numerals import Numerals
from visualiser.files.reading import Reading
from visualiser.worlds.graph.network import check_counts

Line = tuple[int, list[str]]
QUOTED = re.compile(r'"[^"]*"')
TYPED_WITH_DECIMAL_COMMA = re.compile(r"([^,;\s]+ +){2,}\d+,\d+")
BARS = str.maketrans("│┃║", "|||")
RULE = re.compile(r"[ |+:]*[-=\u2500-\u257f][-= |+:\t\u2500-\u257f]{2,}")
EMPHASIS = re.compile(r"(\| *+)(`|\*\*)([^|`*\n]++)\2(?= *+\|)")
"""Markdown's marks around the whole of a cell."""
ROW_COUNT = re.compile(r"\(\d+ rows?( affected)?\)|\d+ rows? (in set|selected).*|\[\d+ rows x .*")
PREAMBLE = 12
"""How many lines a title may push the header down by."""


def unruled(text: str) -> str:
    """A table from SQL or Markdown with its rules left empty, and its count of rows."""
    if not any(RULE.fullmatch(line) for line in text[:20_000].split("\n")[:PREAMBLE]):
        return text
    lines = EMPHASIS.sub(r"\1\3", text.translate(BARS)).split("\n")
    return "\n".join(
        "" if RULE.fullmatch(line) or ROW_COUNT.fullmatch(line.strip()) else line.strip(" ")
        for line in lines
    )


def delimiter_of(text: str) -> str | None:
    """Of tab, semicolon, comma and bar, the one that most of the early lines contain."""
    lines = [line.strip(" ") for line in text.lstrip("\n")[:500_000].split("\n")[:60]]
    lines = [QUOTED.sub("_", line) for line in lines if line and not line.startswith("# ")]
    lines = [line for line in lines if not TYPED_WITH_DECIMAL_COMMA.fullmatch(line)] or [""]
    uses = {mark: sum(mark in line.rstrip(mark) for line in lines) for mark in "\t;,|"}
    mark = max(uses, key=uses.__getitem__)
    return mark if 2 * uses[mark] >= max(len(lines) - 2, 1) else None


@dataclass
class Sheet:
    """The rows that have something in them, without the empty columns at either side."""

    path: Path
    lines: list[Line]
    delimiter: str

    @classmethod
    def read(cls, path: Path, text: str, delimiter: str) -> "Sheet":
        check_counts(0, text.count("\n") - PREAMBLE)
        if delimiter == " ":
            text = text.replace("\t", " ")
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        lines, begins = [], 1
        try:
            for row in reader:
                if any(cells := list(map(str.strip, row))) and not is_comment(cells):
                    lines.append((begins, cells))
                if reader.line_num > begins + PREAMBLE:
                    raise csv.Error("a quotation mark is not closed")
                begins = reader.line_num + 1
        except csv.Error as error:
            raise FileError(path, error, begins) from None
        if not lines:
            raise FileError(path, "there are no rows")
        lines = without_tntp_marks(lines)
        while not any(cells[0] for _, cells in lines):
            lines = [(number, cells[1:]) for number, cells in lines]
        if delimiter == " " and len(lines) > 1 and has_row_labels(lines):
            lines[0][1].insert(0, "")
        return cls(path, lines, delimiter)

    def rows_below(self, header: int | None) -> list[Line]:
        """Each as wide as the header, or without one as the first row."""
        rows = self.lines if header is None else self.lines[header + 1 :]
        width = max(place for place, cell in enumerate(self.lines[header or 0][1]) if cell) + 1
        if header is None:
            width = max(width, 3 if any(any(cells[2:3]) for _, cells in rows) else 2)
        return [row if len(row[1]) == width else self._fitted(*row, width) for row in rows]

    def _fitted(self, number: int, cells: list[str], width: int) -> Line:
        if any(cells[width:]):
            cause = f"this row has over {width} values: is a {self.delimiter!r} astray?"
            raise FileError(self.path, cause, number)
        return number, [*cells, *[""] * width][:width]

    def numerals(self, reading: Reading, rows: list[Line], *columns: int) -> Numerals:
        values = (cells[column] for _, cells in rows for column in columns)
        return Numerals(values, semicolons=self.delimiter == ";", on_rounding=reading.ask_to_round)


def without_tntp_marks(lines: list[Line]) -> list[Line]:
    """In TNTP a ~ begins the header, and a ; ends each row. Only some files indent the rows."""
    if not any(cells[0] == "~" and ";" in cells[-2:] for _, cells in lines[:PREAMBLE]):
        return lines
    kept = ((n, [cell for cell in cells if cell not in ("", "~", ";")]) for n, cells in lines)
    return [(number, cells) for number, cells in kept if cells]


def is_comment(cells: list[str]) -> bool:
    first = cells[0]
    return first.startswith(("# ", "sep=", "```")) or (first == "#" and not any(cells[1:]))


def has_row_labels(lines: list[Line]) -> bool:
    """Whether the header lacks its corner, as in a printed matrix or data frame."""
    header, *rows = ([cell for cell in cells if cell] for _, cells in lines[:PREAMBLE])
    labels = [row[0] for row in rows]
    counted = labels == [str(number) for number in range(len(rows))] and not header[0].isdecimal()
    narrower = all(len(row) == len(header) + 1 for row in rows)
    return narrower and len(rows) > 1 and (counted or labels == header[: len(rows)])
