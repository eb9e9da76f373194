"""Pictures for files."""

from dataclasses import dataclass
from math import inf
from pathlib import Path

import pygame
from pygame import Surface

from visualiser.files.disk import replacing
from visualiser.runs.scene import Scene
from visualiser.runs.workspace import Workspace
from visualiser.search.problem import InputError
from visualiser.ui.canvas import Canvas
from visualiser.ui.theme import THEMES
from visualiser.views.display import Display
from visualiser.views.screen import draw_screen, scale_for

SMALLEST, LARGEST = 200, 8192


@dataclass(frozen=True)
class Framing:
    size: tuple[int, int] = 1280, 800
    theme: str = "dark"

    def __post_init__(self) -> None:
        if not all(SMALLEST <= side <= LARGEST for side in self.size):
            raise InputError(f"a picture is from {SMALLEST} to {LARGEST} pixels on a side")


def picture(display: Display, framing: Framing) -> Surface:
    surface = Surface(framing.size)
    draw_screen(Canvas(surface, scale_for(framing.size, density=0), THEMES[framing.theme]), display)
    return surface


def write_png(path: Path, scene: Scene, step: int | None, framing: Framing) -> None:
    workspace = Workspace(scene)
    workspace.finish()
    workspace.playback.seek(inf if step is None else step)
    with replacing(path) as file:
        pygame.image.save(picture(Display(workspace), framing), file, "png")
