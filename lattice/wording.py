"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun.

    >>> counted(1, "rule"), counted(1200, "rule"), counted(2, "query", "queries")
    ('1 rule', '1,200 rules', '2 queries')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "or") -> str:
    """Items with commas between them, and a conjunction before the last.

    >>> listed(["svg", "png", "pdf"])
    'svg, png or pdf'
    """
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
