"""The commands that draw: the window, and `visualiser render`."""

from math import inf
from pathlib import Path
from typing import Any

import click

from visualiser.cli.options import (
    check_output,
    scene_from,
    search_options,
    source_options,
    theme_option,
)
from visualiser.files.examples import DEFAULT_EXAMPLE
from visualiser.files.request import parse_size
from visualiser.files.sources import own_file
from visualiser.search.problem import InputError


def parse_speed(text: str | None) -> float | None:
    if text is None or text.lower() == "max":
        return None if text is None else inf
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise InputError(f"--speed is a number of steps a second, or max, not {text!r}")
    return float(text)


def require_pygame_ce() -> None:
    from importlib.metadata import distributions

    if any(distributions(name="pygame")):
        raise InputError(
            "the package pygame is installed, and it overwrites the pygame-ce that this needs. "
            "Use a virtual environment, or run: pip uninstall pygame pygame-ce; "
            "pip install pygame-ce"
        )


@click.command()
@click.argument("source", default=DEFAULT_EXAMPLE)
@search_options
@source_options
@theme_option
@click.option("--speed", metavar="N|max", help="Steps a second.")
def window(source: str, theme: str, speed: str | None, **values: Any) -> None:
    """Open SOURCE in the window. This is what happens with no command."""
    steps_a_second, scene = parse_speed(speed), scene_from(source, values)
    require_pygame_ce()
    from visualiser.app.window import show

    show(scene, own_file(source), theme, steps_a_second)


@click.command()
@click.argument("source")
@click.option("-o", "--output", type=Path, metavar="FILE", required=True, help="A .png file.")
@search_options
@source_options
@theme_option
@click.option("--step", type=click.IntRange(0), help="The step to show, instead of the end.")
@click.option("--pixels", metavar="WxH", default="1280x800", help="The size of the picture.")
def render(
    source: str, output: Path, theme: str, step: int | None, pixels: str, **values: Any
) -> None:
    """Draw SOURCE to a picture file. Needs no display."""
    check_output(output, (".png",), own_file(source))
    scene = scene_from(source, values)
    require_pygame_ce()
    from visualiser.views.export import Framing, write_png

    write_png(output, scene, step, Framing(parse_size(pixels), theme))
