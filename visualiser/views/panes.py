"""Which view shows which world, and the views of the runs on show."""

from pkgutil import resolve_name

from visualiser.runs.workspace import Workspace
from visualiser.ui.camera import Camera
from visualiser.views.latest_report import LatestReport
from visualiser.views.panels.table_view import TableView
from visualiser.views.world_view import WorldView

VIEWS = {
    "grid": "grid.grid_view:GridView",
    "graph": "graph.graph_view:GraphView",
    "puzzle": "puzzle.puzzle_view:PuzzleView",
    **dict.fromkeys(("jugs", "river", "hanoi"), "rules.rule_view:RuleView"),
    "queens": "rules.queens_view:QueensView",
    "tic-tac-toe": "game.tic_tac_toe_view:TicTacToeView",
    "connect-four": "game.connect_four_view:ConnectFourView",
    "game-tree": "game.game_tree_view:GameTreeView",
}
"""A kind that is not listed has the search tree as its picture."""
TREES = {
    "puzzle": "puzzle.puzzle_tree:PuzzleTree",
    **dict.fromkeys(("jugs", "river", "hanoi", "queens"), "rules.pictures:RuleTree"),
}
TREE_ALONE, PLAIN_TREE = "tree.tree_alone:TreeAlone", "tree.search_tree:SearchTree"


def view_named(name: str) -> type[WorldView]:
    """Each is imported on use, so that the window opens sooner."""
    view: type[WorldView] = resolve_name(f"visualiser.views.{name}")
    return view


class Panes:
    """Each view is made when it is first wanted, and again when its run is replaced."""

    def __init__(self, workspace: Workspace, camera: Camera) -> None:
        self.workspace, self.camera = workspace, camera
        self._views: list[WorldView] = []
        self._tree: WorldView | None = None
        self._table: TableView | None = None

    @property
    def views(self) -> list[WorldView]:
        """One for each run. A new view can be pointed at before it is first drawn."""
        runs, old = self.workspace.runs, self._views
        if [view.run for view in old] != runs:
            view = view_named(VIEWS.get(self.workspace.world.kind, TREE_ALONE))
            self._views = [view(LatestReport(run, self.workspace), self.camera) for run in runs]
            self._tree = self._table = None
            for before, after in zip(old, self._views, strict=False):
                after.lens = before.lens
        return self._views

    @property
    def tree(self) -> WorldView:
        view = self.views[0]
        kind = view_named(TREES.get(view.run.world.kind, PLAIN_TREE))
        self._tree = self._tree or kind(view.report, self.camera)
        return self._tree

    def table(self, *, as_paths: bool) -> TableView:
        view = self.views[0]
        if not self._table or self._table.as_paths != as_paths:
            self._table = TableView(view.report(), as_paths=as_paths)
        return self._table
