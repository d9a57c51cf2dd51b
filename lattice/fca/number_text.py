"""Lists of numbers to and from text, at hundreds of megabytes a second."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lattice.compiled import kernel
from lattice.fca import sets
from lattice.fca.sets import Numbers, Sets

Bytes: TypeAlias = NDArray[np.uint8]

ZERO = ord("0")
MAX_DIGITS = 17
BYTES_AT_ONCE = 1 << 17


class Words(NamedTuple):
    """Word ``i`` is ``letters[starts[i]:starts[i + 1]]``."""

    starts: Numbers
    letters: Bytes

    @staticmethod
    def of(words: Iterable[str]) -> Words:
        """These words, in UTF-8."""
        encoded = [word.encode(errors="backslashreplace") for word in words]
        letters = np.frombuffer(bytearray().join(encoded), np.uint8)
        return Words(sets.offsets(list(map(len, encoded))), letters)

    @staticmethod
    def numbers(count: int) -> Words:
        """The numbers below ``count``, each as its own word."""
        width = len(str(count))
        letters = np.empty((count, width), np.uint8)
        for power in range(width):
            cycle = np.arange(ZERO, ZERO + 10, dtype=np.uint8).repeat(min(10**power, count))
            letters[:, -1 - power] = np.resize(cycle, count)
        lengths = np.ones(count, np.int64)
        for power in range(1, width):
            letters[: 10**power, -1 - power] = 0
            lengths[10**power :] += 1
        return Words(sets.offsets(lengths), letters[letters > 0])


class Field(NamedTuple):
    """One part of every line: the words that each line's set picks."""

    picks: Sets
    words: Words

    @staticmethod
    def one_of(choices: Numbers, words: Words) -> Field:
        """One word a line."""
        return Field(Sets(np.arange(len(choices) + 1), choices), words)


def spell_lines(parts: list[Field | str], separator: str) -> memoryview:
    """Lines made of these parts in turn, with the separator between the words of a field."""
    height = next(part.picks.height for part in parts if isinstance(part, Field))
    always = np.zeros(height, np.int32)
    fields = [Field.one_of(always, Words.of([p])) if isinstance(p, str) else p for p in parts]

    def write(cursors: Numbers, text: Bytes) -> None:
        for (indptr, picks), words in fields:
            spell = _spell.for_work(4 * len(picks))
            spell(*sets.unsigned(Sets(indptr, picks)), *words, ord(separator), cursors, text)

    lengths = np.zeros(height, np.int64)
    write(lengths, np.empty(0, np.uint8))
    starts = sets.offsets(lengths)
    text = np.empty(starts[-1], np.uint8)
    write(starts, text)
    return text.data


@kernel
def _spell(
    indptr: Numbers,
    picks: Numbers,
    starts: Numbers,
    letters: Bytes,
    separator: int,
    cursors: Numbers,
    text: Bytes,
) -> None:
    """Write each line's words at its cursor and move it on. With no ``text``, only move it."""
    for line in range(len(indptr) - 1):
        cursor = cursors[line]
        for place in range(indptr[line], indptr[line + 1]):
            start, end = starts[picks[place]], starts[picks[place] + 1]
            separated = place > indptr[line]
            if len(text):
                if separated:
                    text[cursor] = separator
                for letter in range(end - start):
                    text[np.uint64(cursor + separated + letter)] = letters[
                        np.uint64(start + letter)
                    ]
            cursor += separated + end - start
        cursors[line] = cursor


def scan_lines(text: bytes, line_end: bytes, start: int, stop: int) -> Sets:
    """The numbers on each ended line of ``text[start:stop]``. Any other byte separates them.

    Raises `OverflowError` for a number of more than `MAX_DIGITS` digits.
    """
    scan, parts = _scan.for_work(5 * (stop - start)), []
    while start < stop:
        end = text.find(line_end, min(start + BYTES_AT_ONCE, stop - 1), stop) + 1 or stop
        codes = np.frombuffer(text, np.uint8, end - start, start)
        indptr = np.zeros(np.count_nonzero(codes == line_end[0]) + 2, np.int64)
        numbers = np.empty(len(codes) // 2 + 1, np.int64)
        largest = scan(codes, line_end[0], indptr[1:], numbers)
        if largest >= 10**MAX_DIGITS:
            raise OverflowError
        narrowest = np.int32 if largest < 2**31 else np.int64
        parts.append(Sets(indptr[:-1], numbers[: indptr[-2]].astype(narrowest)))
        start = end
    return sets.concatenate(parts)


@kernel
def _scan(codes: Bytes, line_end: int, line_ends: Numbers, numbers: Numbers) -> int:
    """Returns the largest number, which shows an overflow before it happens.

    Every byte writes the number and the line so far, for their lengths would defeat a branch.
    """
    count, line, was_digit = 0, 0, False
    number = largest = np.int64(0)
    for code in codes:
        digit = np.int64(code) - ZERO
        is_digit = bool((digit >= 0) & (digit <= 9))
        numbers[np.uint64(count)] = number
        count += was_digit & (not is_digit)
        number = (10 * number + digit) * is_digit
        largest, was_digit = max(largest, number), is_digit
        line_ends[np.uint64(line)] = count
        line += code == line_end
    return int(largest)
