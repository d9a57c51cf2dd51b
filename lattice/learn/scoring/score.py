"""How well a grammar fits some sentences, and an oracle's language."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING

from lattice.cfg.grammar import Grammar
from lattice.cfg.shortest import by_length
from lattice.cfg.tree import Tree
from lattice.errors import InputError, LimitError
from lattice.learn.scoring.treebank import Bracketed, bracket_agreement
from lattice.progress import note, report
from lattice.tokens import Sentence, join, many, split

if TYPE_CHECKING:
    import pandas

    from lattice.oracles.convert import OracleLike
    from lattice.syntax.lattice_grammar import LatticeGrammar

SAMPLES = 1000
FIGURES = (
    "coverage", "sentences", "covered", "bits_per_token", "precision", "f1",
    "bracket_precision", "bracket_recall", "bracket_f1",
)  # fmt: skip


@dataclass(frozen=True)
class Score:
    """The result of `score`. A figure that was not measured is None.

    Attributes
    ----------
    sentences, covered : int
        How many sentences there were, and how many the grammar derives. Repeats count.
    bits_per_token : float or None
        −log₂ of the covered sentences' probability, divided by their tokens.
    missed : tuple of tuple of str
        The sentences that it does not derive, each once, the shortest first.
    precision : float or None
        The share of its random sentences that the oracle accepts.
    rejected : tuple of tuple of str
        Those that the oracle does not, each once, the shortest first.
    bracket_precision, bracket_recall : float or None
        The share of its likeliest trees' phrases that the treebank has, and the reverse.
    """

    sentences: int
    covered: int
    bits_per_token: float | None
    missed: tuple[Sentence, ...]
    precision: float | None = None
    rejected: tuple[Sentence, ...] = ()
    bracket_precision: float | None = None
    bracket_recall: float | None = None

    @property
    def coverage(self) -> float:
        """The share of the sentences that the grammar derives: its recall."""
        return self.covered / self.sentences

    @property
    def f1(self) -> float | None:
        """The harmonic mean of precision and coverage."""
        return _harmonic_mean(self.precision, self.coverage)

    @property
    def bracket_f1(self) -> float | None:
        """The harmonic mean of bracket precision and recall."""
        return _harmonic_mean(self.bracket_precision, self.bracket_recall)

    def to_pandas(self) -> pandas.DataFrame:
        """Put the figures in a data frame.

        Returns
        -------
        pandas.DataFrame
            One row, so that `pandas.concat` makes a table of several scores.
        """
        import pandas

        figures = {key: getattr(self, key) for key in FIGURES}
        return pandas.DataFrame([{k: math.nan if v is None else v for k, v in figures.items()}])


def _harmonic_mean(one: float | None, other: float | None) -> float | None:
    return None if one is None or other is None else 2 * one * other / (one + other or 1)


def score(
    grammar: Grammar | LatticeGrammar,
    sentences: Iterable[str | Sequence[str] | Tree | Bracketed],
    oracle: OracleLike | None = None,
    *,
    samples: int = SAMPLES,
    seed: int = 0,
) -> Score:
    """Measure a grammar's coverage and bits per token, its precision, and its brackets.

    Parameters
    ----------
    grammar : Grammar or LatticeGrammar
        A lattice has no probabilities, and gets neither bits nor brackets.
    sentences : iterable
        Sentences as text or as tokens. Trees, or what `read_treebank` gives, add the bracket
        figures: unlabelled, on the likeliest trees, without single words and whole sentences.
    oracle : Oracle, Grammar or callable, optional
        Adds precision, the share of the grammar's random sentences that it accepts.
    samples : int
        How many random sentences are put to the oracle.
    seed : int
        The seed for drawing them.

    Returns
    -------
    Score

    Raises
    ------
    InputError
        If there is no sentence.
    OracleError
        If the oracle fails, or never says no.
    TypeError
        If `sentences` is one string.

    References
    ----------
    Klein and Manning (2002), "A generative constituent-context model for improved grammar
    induction".

    Examples
    --------
    >>> result = score(Grammar.from_text("S -> 'a' S | 'b'"), ["a a b", "b", "b", "b a"])
    >>> result.coverage, round(result.bits_per_token, 6), result.missed
    (0.75, 1.0, (('b', 'a'),))
    """
    given = [Bracketed.of(own) if isinstance(own, Tree) else own for own in many(sentences)]
    trees = [own for own in given if isinstance(own, Bracketed)]
    counts = Counter(_tokens_of(own, grammar) for own in given)
    if not counts:
        raise InputError("there is no sentence to score.")
    covered, bits = _coverage(grammar, counts)
    precision, rejected = _precision(grammar, oracle, samples, seed, list(counts))
    brackets = _brackets(grammar, trees) if trees and isinstance(grammar, Grammar) else None
    return Score(
        counts.total(),
        sum(counts[sentence] for sentence in covered),
        bits,
        tuple(sorted(counts.keys() - set(covered), key=by_length)),
        precision,
        rejected,
        *(brackets or (None, None)),
    )


def _tokens_of(
    given: str | Sequence[str] | Bracketed, grammar: Grammar | LatticeGrammar
) -> Sentence:
    if isinstance(given, Bracketed):
        return given.sentence
    if isinstance(grammar, Grammar) and grammar.preprocessing.prose:
        return grammar.preprocessing.split(
            join(split(given, grammar.tokens), grammar.tokens), grammar.tokens
        )
    return split(given, grammar.tokens)


def _coverage(
    grammar: Grammar | LatticeGrammar, counts: Counter[Sentence]
) -> tuple[list[Sentence], float | None]:
    """The sentences that are derived, and their bits per token."""
    if isinstance(grammar, Grammar):
        try:
            logarithms = zip(counts, grammar.log_probabilities(counts), strict=True)
        except LimitError as error:
            note(f"Bits per token are left out: {error.cause}")
        else:
            covered = {sentence: own for sentence, own in logarithms if own > -math.inf}
            tokens = sum(counts[sentence] * len(sentence) for sentence in covered)
            nats = abs(sum(counts[sentence] * own for sentence, own in covered.items()))
            return list(covered), nats / math.log(2) / tokens if tokens else None
    return list(compress(counts, grammar.accepts_all(counts))), None


def _precision(
    grammar: Grammar | LatticeGrammar,
    oracle: OracleLike | None,
    samples: int,
    seed: int,
    sentences: Sequence[Sentence],
) -> tuple[float | None, tuple[Sentence, ...]]:
    if oracle is None or not (drawn := grammar.generate(samples, seed)):
        return None, ()
    from lattice.oracles.convert import as_oracle
    from lattice.oracles.vetting import require_a_no

    asked = as_oracle(oracle, grammar.tokens)
    answers = asked.ask(drawn)
    if all(answers):
        require_a_no(asked, sentences)
    rejected = set(drawn) - set(compress(drawn, answers))
    return sum(answers) / len(answers), tuple(sorted(rejected, key=by_length))


def _brackets(grammar: Grammar, trees: Sequence[Bracketed]) -> tuple[float, float] | None:
    best: dict[Sentence, Tree | None] = dict.fromkeys(tree.sentence for tree in trees)
    for done, sentence in enumerate(best):
        report("sentences parsed", done, len(best))
        best[sentence] = grammar.parse(sentence).best
    return bracket_agreement((tree, best[tree.sentence]) for tree in trees)
