"""How a workspace is being looked at: all that is on screen and is not the scene."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from visualiser.runs.run import Run
from visualiser.runs.scene import Scene
from visualiser.runs.workspace import Workspace
from visualiser.studies.account import Account
from visualiser.studies.game_account import account
from visualiser.ui.camera import Camera
from visualiser.ui.canvas import Point, Scroll
from visualiser.views.game_view import GameTreeView, TicTacToeView
from visualiser.views.graph_view import GraphView
from visualiser.views.grid_view import GridView
from visualiser.views.puzzle_view import PuzzleTree, PuzzleView
from visualiser.views.search_tree import SearchTree
from visualiser.views.table_view import TableView
from visualiser.views.world_view import Moment, WorldView

VIEWS: dict[str, Callable[[Run, Camera], WorldView]] = {
    "grid": GridView,
    "graph": GraphView,
    "puzzle": PuzzleView,
    "tic-tac-toe": TicTacToeView,
    "game-tree": GameTreeView,
}
TREES: dict[str, type[SearchTree]] = {"puzzle": PuzzleTree}


@dataclass
class Display:
    workspace: Workspace
    camera: Camera = field(default_factory=Camera)
    panel: bool = True
    table: bool = False
    tree: bool | None = None
    """With None, the search tree shows beside a small graph."""
    rubber_band: tuple[Point, Point] | None = None
    scrolls: defaultdict[str, Scroll] = field(default_factory=lambda: defaultdict(Scroll))
    _views: list[WorldView] = field(default_factory=list)
    _tree: WorldView | None = None
    _table: TableView | None = None

    @property
    def views(self) -> list[WorldView]:
        """One for each run. A new view can be pointed at before it is first drawn."""
        runs, old = self.workspace.runs, self._views
        if [view.run for view in old] != runs:
            self._views = [VIEWS[run.world.kind](run, self.camera) for run in runs]
            self._tree = self._table = None
            for before, after in zip(old, self._views, strict=False):
                after.lens = before.lens
        return self._views

    @property
    def shows_tree(self) -> bool:
        view = self.views[0]
        return view.wants_tree if self.tree is None else self.tree and bool(view.tree_share)

    def toggle_tree(self) -> None:
        self.tree = not self.shows_tree

    @property
    def tree_view(self) -> WorldView:
        view = self.views[0]
        self._tree = self._tree or TREES.get(view.run.world.kind, SearchTree)(view.run, self.camera)
        return self._tree

    @property
    def table_view(self) -> TableView:
        run = self.views[0].run
        self._table = self._table or TableView(self.account(run))
        return self._table

    def account(self, run: Run) -> Account:
        return account(run, self.workspace.optima)

    def open(self, scene: Scene, path: Path | None = None) -> None:
        self.workspace.open(scene, path)
        self.camera.fit()

    def moment(self, run: Run) -> Moment:
        """In a comparison, a run that has ended shows its route while the others go on."""
        playback = self.workspace.playback
        step = min(playback.step, run.trace.steps)
        if not run.outcome or step < run.trace.steps:
            return Moment(step)
        return Moment(step, playback.finale if step == playback.recorded else 1)
