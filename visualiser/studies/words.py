"""Numbers and lists as people read them."""

from collections.abc import Sequence
from math import isinf


def figure(value: float, decimals: int = 2) -> str:
    """A cost, without needless zeros.

    >>> figure(40.3137), figure(37.0), figure(1234.5), figure(0.00042)
    ('40.31', '37', '1,234.5', '0.00042')
    """
    if isinf(value):
        return "∞" if value > 0 else "-∞"
    if 0 < abs(value) < 1:
        return f"{value:.{decimals + 1}g}"
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def in_full(value: float) -> str:
    """As it would be typed, to be read back unchanged."""
    return repr(float(value)).removesuffix(".0")


def figures_apart(first: float, second: float) -> tuple[str, str]:
    """Two costs, with as many decimals as it takes to tell them apart."""
    decimals = next((n for n in range(2, 10) if figure(first, n) != figure(second, n)), 2)
    return figure(first, decimals), figure(second, decimals)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """With a capital letter and a full stop. A file's name keeps its case."""
    first_word = text.partition(" ")[0]
    opening = text[:1] if "." in first_word or "/" in first_word else text[:1].upper()
    return opening + text[1:] + ("" if text.endswith((".", "?", "!", "…")) else ".")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
