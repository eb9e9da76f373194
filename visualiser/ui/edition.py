"""Whether the pygame that is installed is the one that is needed."""

import pygame

WRONG_EDITION = (
    "this needs pygame-ce, which the package pygame has overwritten. Use a virtual environment, "
    "or run: pip uninstall pygame pygame-ce; pip install pygame-ce"
)


def is_community_edition() -> bool:
    return bool(getattr(pygame, "IS_CE", False))
