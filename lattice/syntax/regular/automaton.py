"""The minimal deterministic automaton of a pattern (Rabin and Scott 1959; Moore 1956)."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.cfg.transform import trim
from lattice.errors import InputError, LimitError
from lattice.syntax.regular.pattern import Pattern
from lattice.tokens import Sentence

MAX_STATES = 10_000
MAX_LETTERS = 1_000

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Automaton:
    """From state 0, letter `a` leads from `q` to `moves[q, kinds[a]]`. No move is missing."""

    kinds: dict[str, int]
    moves: NDArray[np.int32]
    final: NDArray[np.bool_]

    @staticmethod
    def of(pattern: str, alphabet: str | None = None) -> "Automaton":
        """The automaton of what `re.fullmatch` accepts, over the pattern's letters or these."""
        thompson = Pattern(pattern)
        letters = sorted(thompson.letters if alphabet is None else set(alphabet))
        if not letters or len(letters) > MAX_LETTERS:
            raise InputError(
                f"the alphabet has {len(letters):,} letters, and may have 1 to {MAX_LETTERS:,}.",
                "Name its letters, as in --alphabet ab.",
            )
        numbers: dict[tuple[bool, ...], int] = {}
        kinds = {a: numbers.setdefault(thompson.kind_of(a), len(numbers)) for a in letters}
        subsets, moves = explore(
            thompson.closure([0]), thompson.after, first_letters(kinds), MAX_STATES, "states"
        )
        final = np.array([thompson.final in subset for subset in subsets])
        if not final.any():
            raise InputError(
                f"the pattern {pattern} matches no string of the letters {''.join(letters)}.",
                "Name more letters with --alphabet.",
            )
        return Automaton(kinds, moves, final)._minimal()

    def _minimal(self) -> "Automaton":
        blocks = self.final.astype(np.int64)
        while True:
            signatures = np.column_stack([blocks, blocks[self.moves]])
            _, firsts, finer = np.unique(signatures, True, True, axis=0)
            if len(firsts) == len(set(blocks.tolist())):
                break
            blocks = finer
        kept = np.sort(firsts)
        renumbered = np.searchsorted(kept, firsts[finer]).astype(np.int32)
        return Automaton(self.kinds, renumbered[self.moves[kept]], self.final[kept])

    def grammar(self) -> Grammar:
        """A right-linear grammar of the language, with a nonterminal for each state."""
        rules = [Rule(f"Q{state}", ()) for state in np.flatnonzero(self.final)]
        for kind in range(self.moves.shape[1]):
            letters = [letter for letter in self.kinds if self.kinds[letter] == kind]
            rules += [Rule(f"L{kind}", (Terminal(letter),)) for letter in letters]
        for (state, kind), target in np.ndenumerate(self.moves):
            rules.append(Rule(f"Q{state}", (Nonterminal(f"L{kind}"), Nonterminal(f"Q{target}"))))
        return trim(Grammar("Q0", rules, "chars"))


def first_letters(kinds: dict[str, int]) -> list[str]:
    """One letter of each kind, in the order of the kinds."""
    firsts: dict[int, str] = {}
    for letter, kind in kinds.items():
        firsts.setdefault(kind, letter)
    return list(firsts.values())


def explore(
    start: T, after: Callable[[T, str], T], letters: Iterable[str], limit: int, noun: str
) -> tuple[dict[T, Sentence], NDArray[np.int32]]:
    """All that letters lead to from a start, each with its shortest string; and the moves."""
    found, numbers = [start], {start: 0}
    strings: dict[T, Sentence] = {start: ()}
    moves = []
    for source in found:
        for letter in letters:
            if (target := after(source, letter)) not in numbers:
                numbers[target] = len(found)
                strings[target] = (*strings[source], letter)
                found.append(target)
            moves.append(numbers[target])
        if len(found) > limit:
            raise LimitError(
                f"the pattern's language has more than {limit:,} {noun}.",
                "Lower the counts in its repeats, or take a part of the pattern.",
            )
    return strings, np.array(moves, np.int32).reshape(len(found), -1)
