"""The estimates and positions that code keeps beside a graph, in dicts of their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from visualiser.files.disk import blaming
from visualiser.files.graph.draft import Draft
from visualiser.files.graph.headings import words_of
from visualiser.files.graph.literal_graphs import is_flat, name_of
from visualiser.files.numerals import Numerals
from visualiser.files.plain.code import Variable
from visualiser.files.plain.literal import Pairs, Row, as_text
from visualiser.files.reading import Reading

ESTIMATES = {"h", "hn", "heuristic", "heuristics", "estimate", "estimates", "sld", "hue", "heur"}
PLACES = {"pos", "position", "positions", "coords", "coordinates", "locations", "xy"}


def is_named(variable: Variable, words: set[str]) -> bool:
    return bool(words.intersection(words_of(variable.name)))


def facts_among(variables: Sequence[Variable]) -> list[Variable]:
    """The one dict of estimates and the one of positions, going by their names."""
    dicts = [each for each in variables if isinstance(each.value, Pairs)]
    estimates = [each for each in dicts if is_named(each, ESTIMATES) and is_flat(each.value)]
    places = [
        each
        for each in dicts
        if is_named(each, PLACES)
        and all(isinstance(at, Row) and len(at) == 2 for at in each.value.values())
    ]
    return [found[0] for found in (estimates, places) if len(found) == 1]


def with_facts(
    reading: Reading,
    draft: Callable[[Reading], Draft],
    beside: Sequence[Variable],
    directed: bool | None,
) -> Draft:
    if reading.request.directed is None:
        reading.request = replace(reading.request, directed=directed)
    numerals, graph = Numerals(on_rounding=reading.ask_to_round), draft(reading)
    for variable in facts_among(beside):
        is_h = is_flat(variable.value)
        with blaming(reading.path, variable.line):
            for key, fact in variable.value.items():
                node = graph.node(name_of(key))
                if is_h:
                    graph.h[node] = numerals.cost(fact, f"the h of {name_of(key)}")
                else:
                    x, y = (numerals.value(as_text(each), "a coordinate") for each in fact)
                    graph.places[node] = x, y
        reading.say(f"{variable.name} gives {'h' if is_h else 'the positions'}.")
    return graph
