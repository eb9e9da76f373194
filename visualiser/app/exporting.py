"""The Export menu."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from visualiser.app.desk import Desk
from visualiser.app.filing import Filing
from visualiser.app.tabs import Tabs
from visualiser.files.disk import write_text
from visualiser.files.table_formats import TABLE_FORMATS
from visualiser.search.problem import InputError
from visualiser.ui import keys
from visualiser.ui.controls import Control

TABLE_FILES = ("CSV", "csv", ".csv"), ("Markdown", "markdown", ".md"), ("LaTeX", "latex", ".tex")


def export_controls(filing: Filing) -> Iterator[Control]:
    yield filing.desk.opener("Export", "export", "Ctrl+E", "header", "Write a file.")
    for label, (suffix, text) in filing.tabs.tools.exports().items():
        yield Control(f"{label}…", partial(export_text, filing, label, suffix, text), menu="export")
    table = partial(step_table, filing.tabs)
    for label, form, suffix in TABLE_FILES:
        write = partial(export_text, filing, "Step table", suffix, partial(table, form))
        yield Control(f"As {label}…", write, menu="export/Step table")
    for label, form in (("text", "text"), ("Markdown", "markdown"), ("LaTeX", "latex")):
        copy = partial(copy_text, filing.desk, partial(table, form))
        key = ("Ctrl+C",) * (form == "text")
        yield Control(
            f"Copy as {label}",
            copy,
            key,
            place="table" * bool(key),
            menu="export/Step table",
            topic="Copy the step table",
        )


def step_table(tabs: Tabs, form: str) -> str:
    workspace = tabs.workspace
    if not workspace.playback.complete:
        raise InputError("the search is still being recorded; try again in a moment")
    accounts = [tabs.display.account(run) for run in workspace.runs]
    tables = (told.steps().table(told.heading(workspace.scene.title)) for told in accounts)
    return "\n".join(map(TABLE_FORMATS[form], tables))


def copy_text(desk: Desk, make: Callable[[], str]) -> None:
    copied = keys.copy(make())
    desk.say(
        "Copied the step table" if copied else "The clipboard is not available", alarming=not copied
    )


def export_text(filing: Filing, label: str, suffix: str, make: Callable[[], str]) -> None:
    text = make()

    def write(path: Path) -> None:
        write_text(path, text)
        filing.desk.say(f"Wrote {path}")

    filing.choose_target(label, suffix, write)
