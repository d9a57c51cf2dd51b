"""Minimal pairs: does a grammar find the good sentence likelier than the bad one?"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lattice.cfg.grammar import Grammar
from lattice.errors import InputError
from lattice.files import FilePath, parse_json, suffix
from lattice.lines import filled_lines
from lattice.tokens import join, many

if TYPE_CHECKING:
    import pandas

# Sums of the same probabilities in another order differ by rounding, and that is no preference.
ROUNDING = 1e-9
GOOD, BAD = "sentence_good", "sentence_bad"
HEADINGS = {
    **dict.fromkeys([GOOD, "good", "good sentence", "good_sentence", "grammatical"], GOOD),
    **dict.fromkeys([BAD, "bad", "bad sentence", "bad_sentence", "ungrammatical"], BAD),
}


@dataclass(frozen=True)
class PairScore:
    """The result of `score_pairs`.

    Attributes
    ----------
    pairs : tuple of (str, str)
        The good and the bad sentence of each pair.
    log_probabilities : tuple of (float, float)
        Their natural log probabilities, minus infinity for one that is rejected.
    """

    pairs: tuple[tuple[str, str], ...]
    log_probabilities: tuple[tuple[float, float], ...]

    @property
    def outcomes(self) -> list[int]:
        """For each pair, 1 if the good sentence is likelier, −1 if the bad is, and else 0."""
        return [(a > b + ROUNDING) - (b > a + ROUNDING) for a, b in self.log_probabilities]

    @property
    def preferred(self) -> float:
        """The share of the pairs in which the good sentence is likelier."""
        return self.outcomes.count(1) / len(self.pairs)

    def to_pandas(self) -> pandas.DataFrame:
        """List the pairs in a data frame.

        Returns
        -------
        pandas.DataFrame
            A row for each pair: the sentences, their log probabilities, and `preferred`.
        """
        import pandas

        rows = zip(self.pairs, self.log_probabilities, self.outcomes, strict=True)
        return pandas.DataFrame(
            [(*texts, *logarithms, outcome == 1) for texts, logarithms, outcome in rows],
            columns=["good", "bad", "good_log_probability", "bad_log_probability", "preferred"],
        )


def score_pairs(
    grammar: Grammar, pairs: Iterable[tuple[str | Sequence[str], str | Sequence[str]]]
) -> PairScore:
    """Find how often a grammar prefers the good sentence of a minimal pair.

    Parameters
    ----------
    grammar : Grammar
    pairs : iterable of (good, bad)
        Each sentence is text, or its tokens.

    Returns
    -------
    PairScore
        `preferred` is the share in which the good one is likelier. A tie is no preference.

    Raises
    ------
    InputError
        If there is no pair.
    TypeError
        If a pair is one string.

    References
    ----------
    Marvin and Linzen (2018), "Targeted syntactic evaluation of language models".

    Examples
    --------
    >>> grammar = Grammar.from_text("S -> 'dogs' 'bark' | 'it' 'barks'")
    >>> score_pairs(grammar, [("it barks", "it bark"), ("cats bark", "cats barks")]).preferred
    0.5
    """
    sentences = [own for good, bad in map(many, many(pairs)) for own in (good, bad)]
    if not sentences:
        raise InputError("there is no pair to score.")
    texts = [own if isinstance(own, str) else join(own, grammar.tokens) for own in sentences]
    logarithms = grammar.log_probabilities(sentences)
    return PairScore(
        tuple(zip(texts[::2], texts[1::2], strict=True)),
        tuple(zip(logarithms[::2], logarithms[1::2], strict=True)),
    )


def read_minimal_pairs(path: FilePath) -> list[tuple[str, str]]:
    """Read pairs of a good and a bad sentence, for `score_pairs`.

    Parameters
    ----------
    path : str or path
        A pair on each line, with a tab between; or more columns, two of them headed "good" and
        "bad"; or a .jsonl file as in BLiMP, with the keys "sentence_good" and "sentence_bad".

    Returns
    -------
    list of (str, str)

    Raises
    ------
    InputError
        If a line does not hold two sentences, or there is no pair.

    Examples
    --------
    >>> read_minimal_pairs("fixtures/corpora/pairs.tsv")[0]
    ('the dog sleeps', 'the dog sleep')
    """
    is_json = suffix(path) == ".jsonl"
    rows = [
        (number, parse_json(line, path, number) if is_json else _cells(line))
        for number, line in filled_lines(path)
    ]
    if rows and not is_json:
        names = [HEADINGS.get(cell.strip(' "').lower()) for cell in rows[0][1]]
        if GOOD in names and BAD in names:
            rows = [(number, dict(zip(names, cells, strict=False))) for number, cells in rows[1:]]
    pairs = []
    for number, row in rows:
        match row:
            case [str(good), str(bad)] | {"sentence_good": str(good), "sentence_bad": str(bad)}:
                pairs.append((good, bad))
            case _:
                cause = "expected a good sentence, a tab, and a bad sentence."
                way_out = 'Among more columns, head those two "good" and "bad".'
                raise InputError(cause, way_out, path=path, line=number)
    if not pairs:
        raise InputError("found no pairs.", path=path)
    return _without_stars(pairs)


def _cells(line: str) -> list[str]:
    """What stands between the tabs, less the quotes that a spreadsheet puts around sentences."""
    cells = line.rstrip("\t").split("\t")
    if len(filled := list(filter(None, cells))) == 2:
        cells = filled
    quoted = [cell for cell in cells if " " in cell and re.fullmatch(r'"([^"]|"")*"', cell)]
    return [c[1:-1].replace('""', '"') if len(quoted) > 1 and c in quoted else c for c in cells]


def _without_stars(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Linguists put a star before a bad sentence. Left there, it would settle every pair."""
    if any("*" in good for good, _ in pairs) or not any(" " in good for good, _ in pairs):
        return pairs
    star = r"^\s*\*\s*" if all(bad.lstrip()[:1] == "*" for _, bad in pairs) else r"^\s*\*(?=\w)"
    return [(good, re.sub(star, "", bad)) for good, bad in pairs]
