"""Text that does not say what it is: a game tree, code with literals, or plain lines."""

import re

from visualiser.files.forms import is_marked_tree, read_one_of, tree_form
from visualiser.files.literals import read_code, worlds_in
from visualiser.files.plain.code import code_in
from visualiser.files.plain.lines import Lines
from visualiser.files.plain.shaped import json_fault
from visualiser.files.plain.text import top_of
from visualiser.files.plain_text import read_lines
from visualiser.files.reading import Reading
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError


def read_free_text(reading: Reading, text: str) -> Scene:
    if reading.request.kind in (None, "game-tree") and is_marked_tree(text):
        return read_one_of(reading, [tree_form(text, True)])
    code = reading.plain(code_in, reading.path, text)
    if worlds := worlds_in(code):
        return read_code(reading, code, worlds)
    if re.search(r"(?i)add_?edge\(", top_of(text)):
        raise InputError("this is code, which is never run; paste the edges that it prints")
    if reading.path.suffix.lower() == ".json":
        raise json_fault(reading.path, text, "this JSON is not a scene, a board or a graph")
    return read_lines(reading, reading.plain(Lines, reading.path, text))
