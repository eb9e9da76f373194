"""Data that must have the shape that its format gives it."""

import json
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from visualiser.files.disk import FileError

Shape = TypeVar("Shape")


def json_fault(path: Path, text: str, otherwise: str) -> FileError:
    """`otherwise` is the cause if Python, whose errors have lines, finds none."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        return FileError(path, f"this is not valid JSON: {cause}", error.lineno)
    except (RecursionError, ValueError):
        pass
    return FileError(path, otherwise)


def from_json(path: Path, text: str, shape: type[Shape], what: str) -> Shape:
    """Fields that the shape lacks are passed over, and take no memory."""
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(path, f"this is not {what}: {error}") from None
    except (msgspec.DecodeError, RecursionError):
        cause = f"this is not {what}: it has NaN, a broken character or too deep a nesting"
        raise json_fault(path, text, cause) from None


def from_values(path: Path, values: Any, shape: type[Shape], what: str) -> Shape:
    """Numbers and truths may be given as text."""
    try:
        return msgspec.convert(values, shape, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(path, f"this is not {what}: {error}") from None
