"""The built-in scenes, and where the assets live."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ASSETS = next(
    folder for folder in (PACKAGE / "assets", PACKAGE.parent / "assets") if folder.is_dir()
)
"""Inside the package in a wheel, and beside it in a checkout."""

TOUR = ASSETS / "tour"
DEFAULT_EXAMPLE = "rooms"


def examples() -> dict[str, Path]:
    """Each example's file by its name. A number in front of a file's name sets the order."""
    files = sorted((ASSETS / "examples").glob("*.json"))
    return {file.stem.partition("-")[2]: file for file in files}
