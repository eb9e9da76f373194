"""Turns a SOURCE, a file or an example's name, into a scene."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from visualiser.files.disk import FileError, blaming, read_text
from visualiser.files.examples import examples
from visualiser.files.kinds import KINDS
from visualiser.files.moving_ai import read_map, read_scenario
from visualiser.files.pictures import read_picture
from visualiser.files.request import Request
from visualiser.files.scenes import read_scene
from visualiser.files.tables import looks_like_table, read_table
from visualiser.files.text_board import read_drawing
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError


@dataclass(frozen=True)
class Format:
    read: Callable[[Path, Request], Scene]
    options: frozenset[str] = frozenset()
    """The fields of a request that this reader uses."""


def read_plain_text(path: Path, request: Request) -> Scene:
    """Text files have no telling suffix, so their content decides."""
    text = read_text(path)
    if text.lstrip()[:11].lower() == "type octile":
        return read_map(path, request)
    if request.walls is not None or looks_like_table(text):
        return read_table(path, text, request)
    return read_drawing(path, text, request)


SCENE = Format(read_scene)
PICTURE = Format(read_picture, frozenset({"size", "invert"}))
PLAIN_TEXT = Format(read_plain_text, frozenset({"walls"}))
FORMATS = {
    ".json": SCENE,
    ".map": Format(read_map),
    ".scen": Format(read_scenario, frozenset({"row"})),
    ".png": PICTURE,
    ".jpg": PICTURE,
    ".jpeg": PICTURE,
}


def locate(source: str) -> Path:
    """An example's name wins over a file of the same name, which ./name reaches."""
    known = examples()
    if not source:
        raise InputError("the source is empty: name a file or an example")
    if source.lower() in known:
        return known[source.lower()]
    path = Path(source).expanduser() if source.startswith("~/") else Path(source)
    with blaming(path):
        if path.exists():
            return path
    close = get_close_matches(source.lower(), known, n=1)
    advice = f"did you mean {close[0]}?" if close else "`visualiser examples` lists the examples"
    raise FileError(
        path, "there is no such file" + ("" if path.suffix else f" or example; {advice}")
    )


def own_file(source: str) -> Path | None:
    """The user's file that a source names, or None for an example."""
    return None if source.lower() in examples() else locate(source)


def load(source: str, request: Request | None = None) -> Scene:
    path, request = locate(source), request or Request()
    form = FORMATS.get(path.suffix.lower(), PLAIN_TEXT)
    with blaming(Path(source)):
        scene = form.read(path, request)
        kind = KINDS[scene.world.kind]
        recipe_options = kind.recipe_options if form is SCENE else frozenset()
        request.refuse_all_but(form.options | kind.options | recipe_options, "this source")
        if request.given:
            world = kind.adjust(scene.world, request, fresh=form is SCENE)
            scene = replace(scene, world=world, step=None, note="")
    return scene if scene.title else replace(scene, title=path.name)
