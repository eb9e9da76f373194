"""All the slow work between a source and its first picture, which is done in a job."""

from typing import NamedTuple

from visualiser.files.documents import read_document
from visualiser.files.reading import Reading
from visualiser.files.request import Request
from visualiser.files.source import Source
from visualiser.runs.history import Document
from visualiser.worlds.graph.graph import Graph
from visualiser.worlds.grid.board import Board
from visualiser.worlds.world import World


class Result(NamedTuple):
    reading: Reading
    document: Document


def result_of(source: Source, request: Request) -> Result:
    reading, document = read_document(source, request)
    if reading.scene:
        warm_up(reading.scene.world)
    return Result(reading, document)


def warm_up(world: World) -> None:
    """Do now any slow work that the first picture would need."""
    if isinstance(world, Graph):
        _ = world.network.drawing, world.moves
    if isinstance(world, Board | Graph) and world.art:
        _ = world.art.pixels
