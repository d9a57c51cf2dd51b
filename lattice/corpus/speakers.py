"""Choosing utterances from CHAT transcripts, by speaker and by the target child's age."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lattice.corpus.chat import Transcript, months_of, read_chat
from lattice.errors import InputError
from lattice.progress import note, report

# The roles of the CHAT manual that are not a grown-up's, or not known to be.
NOT_ADULT = frozenset(
    [
        "target_child",
        "child",
        "sibling",
        "brother",
        "sister",
        "cousin",
        "playmate",
        "friend",
        "boy",
        "girl",
        "teenager",
        "student",
        "unidentified",
        "uncertain",
        "other",
        "group",
        "audience",
        "environment",
        "media",
        "toy",
        "playrole",
        "text",
        "non_human",
        "nonhuman",
    ]
)


def age_band(text: str) -> range:
    """The months from the first age up to, but not including, the second.

    >>> age_band("2-3"), age_band("1;6-2"), age_band("2"), age_band("2;6")
    (range(24, 36), range(18, 24), range(24, 36), range(30, 31))
    """
    low, dash, high = text.partition("-")
    start = months_of(low or "0") if text else None
    if dash:
        stop = months_of(high or "999")
    else:
        stop = None if start is None else start + (1 if ";" in low else 12)
    if start is None or stop is None or stop <= start:
        raise InputError(
            f'"{text}" is not a band of ages.',
            "Give years or years;months: 2-3 is from 2;0 to 2;11, and '1;6-2' from 1;6 to 1;11.",
        )
    return range(start, stop)


def chosen_utterances(
    files: Sequence[Path], speakers: Sequence[str], age: str | None
) -> Iterator[list[str]]:
    """For each transcript within the age band, the chosen speakers' utterances that have words.

    A speaker is a code (MOT), a role (Mother), or "adults". With none named, all are chosen.
    """
    band = None if age is None else age_band(age)
    wanted = {name.strip().lower() for names in speakers for name in names.split(",")} - {""}
    known: dict[str, str] = {"adults": "adults"}
    ages = []
    for done, path in enumerate(files):
        report("Reading transcripts", done, len(files))
        transcript = read_chat(path)
        ages.append(transcript.months)
        names = _names_by_code(transcript)
        known |= {name.lower(): name for each in names.values() for name in each}
        codes = {code for code, each in names.items() if wanted & set(map(str.lower, each))}
        if band is None or transcript.months in band:
            yield [
                " ".join(words)
                for speaker, words in transcript.utterances
                if words and (speaker in codes or not wanted)
            ]
    if unknown := sorted(wanted - known.keys()):
        choices = ", ".join(sorted(filter(None, known.values()))[:60])
        raise InputError(f'no transcript has a speaker "{unknown[0]}".', f"Choose from {choices}.")
    if band is not None:
        _check_ages(ages, band)


def _names_by_code(transcript: Transcript) -> dict[str, list[str]]:
    """All that each speaker may be called."""
    roles = {speaker: "" for speaker, _ in transcript.utterances} | transcript.roles
    names = {code: [code, role] for code, role in roles.items()}
    for code, role in roles.items():
        if (role.lower() not in NOT_ADULT) if role else code in ("MOT", "FAT", "INV"):
            names[code].append("adults")
        elif role == "Target_Child" and "CHI" not in roles:
            names[code].append("CHI")
    return names


def _check_ages(ages: list[int | None], band: range) -> None:
    known = [months for months in ages if months is not None]
    if not known:
        raise InputError("no transcript gives the child's age.", "Leave out --age.")
    if not any(months in band for months in known):
        youngest, oldest = (f"{age // 12};{age % 12}" for age in (min(known), max(known)))
        raise InputError(
            "no transcript is in that band of ages.", f"The ages run from {youngest} to {oldest}."
        )
    if len(known) < len(ages):
        note(f"Left out {len(ages) - len(known):,} of the transcripts, for want of an age.")
