"""CHILDES transcripts in CHAT format (MacWhinney 2000): who said what, and at what age."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lattice.errors import InputError
from lattice.files import FilePath
from lattice.lines import Lines

AGE = re.compile(r"(\d{1,3})(?:;(\d{1,2})?(?:\.\d*)?)?")
MAIN_TIER = re.compile(r"\*([^\s:]+)\s*:(.*)")


class Utterance(NamedTuple):
    """One main tier: its speaker's code, its text with the markup, its line and its %mor tier."""

    speaker: str
    tier: str
    line: int
    morphology: str = ""


@dataclass(frozen=True)
class Transcript:
    """One recording: each speaker's role and age, the target child's age, and the utterances.

    Ages are in months.
    """

    roles: dict[str, str]
    ages: dict[str, int | None]
    months: int | None
    utterances: list[Utterance]


def months_of(age: str) -> int | None:
    """An age in CHAT's form ``years;months.days``, in whole months.

    >>> months_of("2;03.05"), months_of("3")
    (27, 36)
    """
    match = AGE.fullmatch(age.strip())
    return 12 * int(match[1]) + int(match[2] or 0) if match else None


def parse_chat(lines: Lines, path: FilePath) -> Iterator[Transcript]:
    """The transcript in a file, or the several that `cat` has joined, each with its own header."""
    for is_end, tiers in groupby(_tiers(lines), lambda numbered: numbered[1] == "@End"):
        if not is_end:
            yield _transcript(tiers, path)


def _transcript(tiers: Lines, path: FilePath) -> Transcript:
    roles: dict[str, str] = {}
    ages: dict[str, str] = {}
    utterances: list[Utterance] = []
    for number, tier in tiers:
        header, _, value = tier.partition(":")
        if header == "%mor" and utterances:
            utterances[-1] = utterances[-1]._replace(morphology=value)
        elif main := MAIN_TIER.match(tier):
            utterances.append(Utterance(main[1], main[2], number))
        elif header == "@Participants":
            entries = [entry.split() for entry in value.split(",")]
            roles.update((entry[0], entry[-1]) for entry in entries if len(entry) > 1)
        elif header == "@ID" and value.count("|") >= 8:
            _, _, code, age, _, _, _, role, *_ = (field.strip() for field in value.split("|"))
            roles[code] = role or roles.get(code, "")
            ages[code] = age or ages.get(code, "")
        elif header.startswith("@Age of "):
            ages[header.removeprefix("@Age of ").strip()] = value
        elif tier[0] not in "@%":
            raise InputError(
                f'expected a CHAT line, such as "*MOT:", "%mor:" or "@ID:"; found "{tier[:40]}".',
                "Indent a line that continues the one above. For plain text, add --format txt.",
                path=path,
                line=number,
            )
    child = next((code for code, role in roles.items() if role == "Target_Child"), "CHI")
    # An age given as a range counts from its start.
    months = {code: months_of(age.partition("-")[0]) for code, age in ages.items()}
    return Transcript(roles, months, months.get(child), utterances)


def _tiers(lines: Lines) -> Iterator[tuple[int, str]]:
    """Each tier with its first line's number; an indented line continues the one before."""
    first, parts = 0, list[str]()
    for number, line in lines:
        if not line.strip():
            continue
        if parts and (not line[0].isspace() or MAIN_TIER.match(line.lstrip())):
            yield first, " ".join(parts)
            parts = []
        first = first if parts else number
        parts.append(line.strip())
    if parts:
        yield first, " ".join(parts)
