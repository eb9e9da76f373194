"""`visualiser solve`: search, and print the result."""

import json
from pathlib import Path
from typing import Any

import click

from visualiser.cli.options import scene_from, search_options, source_options
from visualiser.files.scenes import write_scene
from visualiser.runs.run import Run
from visualiser.runs.survey import Survey
from visualiser.studies.account import Account, account

LONGEST_ROUTE_SHOWN = 40


@click.command()
@click.argument("source")
@search_options
@source_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per algorithm.")
@click.option("--steps", is_flag=True, help="Add the order of expansion.")
@click.option("--save", type=Path, metavar="FILE.json", help="Write the scene to a file.")
def solve(source: str, as_json: bool, steps: bool, save: Path | None, **values: Any) -> None:
    """Search SOURCE and print the result."""
    scene = scene_from(source, values)
    if save:
        write_scene(save, scene)
    if scene.remark:
        click.echo(f"{scene.title}: {scene.remark}", err=True)
    optima = Survey(scene.world).finish()
    for place, choice in enumerate(scene.choices):
        told = account(Run(scene.world, choice).finish(), optima)
        if as_json:
            click.echo(json.dumps(told.summary() | ({"order": told.order()} if steps else {})))
        else:
            click.echo("\n" * bool(place) + report(told, scene.title, steps))


def report(told: Account, title: str, with_steps: bool) -> str:
    run, world, last = told.run, told.run.world, told.run.trace.steps
    route = (run.outcome and run.outcome.route) or []
    heading = [f"{run.algorithm.title} on {title}", told.promise().text]
    if conventions := told.conventions():
        heading.append(f"Conventions: {conventions}.")
    figures = [
        f"{each.label:<10}{each.text:>11}   {each.against}".rstrip() for each in told.figures(last)
    ]
    if route and run.options.goal_test != "discovery":
        figures.append("The count of expansions includes the goal.")
    picture = world.text_picture(route)
    if route and not picture:
        names = [world.name(state) for state in route[:LONGEST_ROUTE_SHOWN]]
        picture = "Route: " + " → ".join(names) + " → …" * (len(route) > len(names))
    order = (
        "Order: " + " ".join(map(world.name, run.trace.states_taken(1, last).tolist()))
        if with_steps
        else None
    )
    parts = [
        "\n".join(filter(None, heading)),
        picture,
        told.sentence(last),
        "\n".join(figures),
        order,
    ]
    return "\n\n".join(filter(None, parts))
