"""The Export menu."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from visualiser.app.filing import Filing
from visualiser.files.disk import write_text
from visualiser.ui.controls import Control


def export_controls(filing: Filing) -> Iterator[Control]:
    yield filing.desk.opener("Export", "export", "Ctrl+E", "header", "Write a file.")
    for label, (suffix, text) in filing.tabs.tools.exports().items():
        yield Control(f"{label}…", partial(export_text, filing, label, suffix, text), menu="export")


def export_text(filing: Filing, label: str, suffix: str, make: Callable[[], str]) -> None:
    text = make()

    def write(path: Path) -> None:
        write_text(path, text)
        filing.desk.say(f"Wrote {path}")

    filing.choose_target(label, suffix, write)
