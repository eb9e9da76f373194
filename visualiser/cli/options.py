"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click

from visualiser.files.disk import FileError, blaming
from visualiser.files.request import Request
from visualiser.files.sources import load
from visualiser.runs.scene import Scene
from visualiser.search.catalogue import ALGORITHMS, Algorithm, algorithm_named
from visualiser.search.options import SETTINGS, Options, Setting, flag
from visualiser.search.problem import InputError

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]


def one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def setting_option(name: str, setting: Setting) -> Decorator[Any]:
    if setting.kind is bool:
        return click.option(flag(name), is_flag=True, default=None, help=setting.meaning)
    kind = one_of(*setting.choices) if setting.choices else setting.kind
    return click.option(flag(name), type=kind, help=setting.meaning)


def together(*options: Decorator[Any]) -> Decorator[Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


course_option = click.option(
    "--course", type=one_of("cs188", "aima"), help="Whose interface your own search is written to."
)

search_options: Decorator[Any] = together(
    click.option(
        "-a",
        "--algorithm",
        metavar="NAMES",
        help=f"{', '.join(ALGORITHMS)}, or FILE.py. A comma list compares.",
    ),
    course_option,
    *(setting_option(name, setting) for name, setting in SETTINGS.items()),
)

source_options: Decorator[Any] = together(
    click.option("--start", metavar="STATE", help="A cell, node, position or game tree."),
    click.option("--goal", metavar="STATE", multiple=True, help="A goal. Repeat it for several."),
    click.option("--diagonals/--no-diagonals", default=None, help="Allow diagonal moves."),
    click.option("--neighbours", metavar="ULRD", help="The order of up, left, right and down."),
    click.option("--seed", type=click.IntRange(0, 2**32), help="Generate another world."),
    click.option("--size", metavar="WxH", help="The size to generate, or to scale a picture to."),
    click.option("--braid", type=click.FloatRange(0, 1), help="The share of dead ends to open."),
    click.option("--texture", type=one_of("backtracker", "prim"), help="How to carve a maze."),
    click.option("--invert", is_flag=True, default=None, help="Read a picture's light as wall."),
    click.option("--walls", metavar="IDS", help="The tile ids that are walls, such as 1,5,7."),
    click.option(
        "--kind", type=one_of("grid", "graph"), help="What a file is, if it could be either."
    ),
    click.option("--nodes", type=Path, metavar="FILE", help="A graph's names, positions and h."),
    click.option("--cost-column", metavar="NAME", help="Where a graph's costs are, or none."),
    click.option("--directed", is_flag=True, default=None, help="Read an edge list as one-way."),
    click.option("--root", type=one_of("max", "min"), help="Who moves first in a game tree."),
    click.option("--row", type=click.IntRange(1), help="Which usable row of a .scen file."),
)

theme_option = click.option("--theme", type=one_of("dark", "light"), default="dark")


def algorithms_from(values: dict[str, Any]) -> list[Algorithm]:
    names = [] if values["algorithm"] is None else values["algorithm"].split(",")
    if values["course"] and not any(".py" in name.lower() for name in names):
        raise InputError("--course applies only to a search of your own, such as -a search.py")
    return [
        own_search(name, values["course"]) if ".py" in name.lower() else algorithm_named(name)
        for name in names
    ]


def own_search(specifier: str, course: str | None) -> Algorithm:
    from visualiser.coursework.program import Program

    return Program(specifier, course).algorithm


def options_from(values: dict[str, Any]) -> Options:
    options = Options(**{name: values[name] for name in SETTINGS})
    return replace(options, heuristic=options.heuristic and options.heuristic.lower())


def request_from(values: dict[str, Any]) -> Request:
    return Request(**{field.name: values[field.name] for field in fields(Request)})


def check_output(path: Path | None, suffixes: tuple[str, ...], *inputs: Path | None) -> None:
    """Refuse, before any work, a file of the wrong kind or one that is being read."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise FileError(path, f"the name must end in {' or '.join(suffixes)}")
    with blaming(path):
        if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
            raise InputError("this is the source, and would be lost; choose another name")


def scene_from(source: str, values: dict[str, Any]) -> Scene:
    algorithms, options = algorithms_from(values), options_from(values)
    return load(source, request_from(values)).overridden(algorithms, options)
