"""Three ways in which two grammars can be the same, each weaker than the last."""

from collections.abc import Mapping
from dataclasses import dataclass

from lattice.cfg.grammar import Grammar
from lattice.cfg.isomorphism import renaming
from lattice.cfg.structure import same_structures
from lattice.cfg.transform import trim
from lattice.cfg.witness import first_difference, longer_difference, without_twins
from lattice.errors import InputError
from lattice.tokens import Sentence

DEFAULT_LENGTH = 200
# In strings made for each grammar. More are worth it to reach a length that the user states, or to
# show that a witness is the shortest.
DEFAULT_WORK, MAX_WORK = 1_000_000, 5_000_000


@dataclass(frozen=True)
class Comparison:
    """What is known about two grammars.

    `renaming` is there if they are isomorphic. `structural` says whether they have the same
    unlabelled trees, and is None if that could not be settled. They derive the same sentences up
    to `agree_up_to` tokens; None there means that they are proven to at every length.
    """

    renaming: Mapping[str, str] | None
    structural: bool | None
    agree_up_to: int | None = None
    witness: Sentence | None = None

    @property
    def isomorphic(self) -> bool:
        """Whether they differ only in the names of their nonterminals."""
        return self.renaming is not None

    @property
    def witness_is_shortest(self) -> bool:
        """Whether there is a witness, and all shorter sentences were checked."""
        return self.witness is not None and self.agree_up_to == len(self.witness) - 1


def compare(
    first: Grammar, second: Grammar, max_length: int | None = None, seed: int = 0
) -> Comparison:
    """Prove two grammars equivalent, or find a sentence on which they differ, or fail at both.

    Weak equivalence is undecidable. All sentences are compared up to `max_length`, or as far as a
    fixed amount of work goes, and a sample of longer ones. Probabilities play no part.

    >>> left, right = map(Grammar.from_text, ["S -> 'a' S | 'a'", "S -> 'a' 'a' S | 'a'"])
    >>> compare(left, right).witness
    ('a', 'a')
    """
    if first.tokens != second.tokens:
        raise InputError(
            "one grammar is over words and the other over characters.",
            "Choose one way for both with --tokens.",
        )
    if (names := renaming(first, second)) is not None:
        return Comparison(names, structural=True)
    first, second = without_twins(trim(first), trim(second))
    if structural := same_structures(first, second):
        return Comparison(None, structural)
    limits = (DEFAULT_LENGTH, DEFAULT_WORK) if max_length is None else (max_length, MAX_WORK)
    witness, length = first_difference(first, second, *limits)
    if witness is None and length not in (None, max_length):
        witness = longer_difference(first, second, seed, max_length)
        if witness and max_length is None and len(witness) - 1 != length:
            shorter, length = first_difference(first, second, len(witness) - 1, MAX_WORK)
            witness = shorter or witness
    return Comparison(None, structural if witness is None else False, length, witness)
