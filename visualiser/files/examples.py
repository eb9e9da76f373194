"""The built-in scenes."""

from pathlib import Path

from visualiser.folders import ASSETS

TOUR = ASSETS / "tour"
TOUR_PARTS = {
    "0": "Uninformed search",
    "2": "Informed search",
    "3": "Estimates",
    "4": "Problems given by rules",
    "5": "Local search",
    "8": "Games",
}
"""By the digit with which the names of their files begin."""
DEFAULT_EXAMPLE = "rooms"


def examples() -> dict[str, Path]:
    """Each example's file by its name. A number in front of a file's name sets the order."""
    files = sorted((ASSETS / "examples").glob("*.json"))
    return {known_name(file): file for file in files}


def known_name(path: Path) -> str:
    """A file as its user knows it."""
    if path.parent == ASSETS / "examples":
        return path.stem.partition("-")[2]
    return path.name or str(path)
