"""One tab for each kind of world. Each keeps its state while another is on show."""

from dataclasses import replace
from pathlib import Path

from visualiser.app.board_tools import BoardTools
from visualiser.app.desk import Desk
from visualiser.app.graph_tools import GraphTools
from visualiser.app.tools import Toolkit
from visualiser.files.sources import load
from visualiser.runs.scene import Scene
from visualiser.runs.workspace import Workspace
from visualiser.views.display import Display

TOOLKITS: dict[str, type[Toolkit]] = {
    "grid": BoardTools,
    "graph": GraphTools,
}


class Tabs:
    def __init__(self, desk: Desk, scene: Scene, path: Path | None) -> None:
        self.desk = desk
        self.opened: dict[str, Toolkit] = {}
        self.open(scene, path)

    @property
    def tools(self) -> Toolkit:
        return self.opened[self.kind]

    @property
    def display(self) -> Display:
        return self.tools.display

    @property
    def workspace(self) -> Workspace:
        return self.tools.workspace

    def open(self, scene: Scene, path: Path | None = None) -> None:
        """Show a scene in its kind's tab, where what it replaces can be had back with Undo."""
        self.kind = scene.world.kind
        if self.kind in self.opened:
            if path and path.suffix.lower() != ".json":  # a map has no searches of its own
                scene = replace(scene, choices=self.workspace.scene.choices)
            self.display.open(scene, path)
            self.tools.take_up(next(iter(self.tools.hints)))
        else:
            self.opened[self.kind] = TOOLKITS[self.kind](self.desk, Display(Workspace(scene, path)))

    def switch(self, kind: str) -> None:
        if kind in self.opened:
            self.kind = kind
        else:
            self.open(load(TOOLKITS[kind].example))
