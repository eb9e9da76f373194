"""How a workspace is being looked at: all that is on screen and is not the scene."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from visualiser.runs.run import Run
from visualiser.runs.scene import Scene
from visualiser.runs.workspace import Workspace
from visualiser.ui.camera import Camera
from visualiser.ui.canvas import Scroll
from visualiser.views.grid_view import GridView
from visualiser.views.world_view import Moment, WorldView

VIEWS: dict[str, Callable[[Run, Camera], WorldView]] = {
    "grid": GridView,
}


@dataclass
class Display:
    workspace: Workspace
    camera: Camera = field(default_factory=Camera)
    panel: bool = True
    scrolls: defaultdict[str, Scroll] = field(default_factory=lambda: defaultdict(Scroll))
    _views: list[WorldView] = field(default_factory=list)

    @property
    def views(self) -> list[WorldView]:
        """One for each run. A new view can be pointed at before it is first drawn."""
        runs, old = self.workspace.runs, self._views
        if [view.run for view in old] != runs:
            self._views = [VIEWS[run.world.kind](run, self.camera) for run in runs]
            for before, after in zip(old, self._views, strict=False):
                after.lens = before.lens
        return self._views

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
