"""Distributional lattice grammars: the lattice itself parses (Clark 2009, 2010).

A token has its own concept. The concept of a longer span is the meet, over all its cuts, of the
product of its two parts. Meets pool what different cuts show, which no context-free rule can do.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice, starmap
from typing import cast

from lattice.cfg.tree import Tree
from lattice.errors import InputError, LimitError
from lattice.fca.lattice import Lattice
from lattice.progress import report
from lattice.syntax.spans import Context
from lattice.syntax.table import SubstringTable, SyntacticConcept, needs_strings
from lattice.tokens import Sentence, many, split

# Parsing takes time cubic in the length: some seconds at this one.
MAX_TOKENS = 1_000
# `generate` tries this many edits for each sentence that it is asked for.
EDITS_PER_SENTENCE = 20

Span = tuple[int, int]


@dataclass(frozen=True)
class LatticeParse:
    """What a lattice makes of a sentence. It is true if the sentence is accepted.

    Attributes
    ----------
    sentence : tuple of str
        The tokens.
    accepted : bool
        Whether the sentence's concept has the empty context.
    concepts : dict
        The concept of each span `(start, end)`. Empty if a token is unknown.
    unknown : int or None
        The position of the first token that the lattice does not have.
    best : Tree or None
        If it is accepted, the bracketing that takes the most informative cut of each span.
    meets : dict
        The spans of that tree that no single cut explains, each with the cuts that together do.

    Examples
    --------
    >>> import lattice
    >>> result = LatticeGrammar(lattice.regex_table("(ab)*")).parse("aba")
    >>> result.accepted, result.concept.strings
    (False, ('a',))
    """

    sentence: Sentence
    accepted: bool
    concepts: dict[Span, SyntacticConcept]
    unknown: int | None
    best: Tree | None
    meets: dict[Span, list[int]]

    @property
    def concept(self) -> SyntacticConcept | None:
        """The concept of the whole sentence, unless a token is unknown."""
        return self.concepts.get((0, len(self.sentence)))

    def __bool__(self) -> bool:
        return self.accepted


class LatticeGrammar:
    """A lattice of strings and contexts, used as a grammar.

    A table that still has its oracle asks it for each product. One that has none, such as a saved
    one, takes products over the strings that it has rows for; `grow_lattice` adds the rows that
    this needs. The table of a sample accepts just that sample.

    Parameters
    ----------
    source : Lattice or SubstringTable
        From `grow_lattice`, `build`, `load`, `substring_table` or `regex_table`.

    Raises
    ------
    InputError
        If the table has no strings, or lacks the empty context.

    Examples
    --------
    >>> import lattice
    >>> grammar = LatticeGrammar(lattice.regex_table("(ab)*"))
    >>> grammar.accepts_all(["ababab", "abba"])
    [True, False]

    References
    ----------
    Clark (2009), "A learnable representation for syntax using residuated lattices".
    """

    def __init__(self, source: Lattice | SubstringTable) -> None:
        table = source.table if isinstance(source, Lattice) else source
        self.table = needs_strings(table, "lattice grammars")
        self.tokens = self.table.corpus.tokens
        if (empty := self.table.column_of(Context((), ()))) is None:
            raise InputError(
                "the lattice lacks the empty context, so it cannot tell what a sentence is.",
                "Build it without --max-length and --min-count, or add □ to its --contexts.",
            )
        self._empty = empty
        self.products_made = 0
        # Concepts are numbered as they turn up, so that each product and meet is worked out once.
        self.concepts: list[SyntacticConcept] = []
        self._numbers: dict[SyntacticConcept, int] = {}
        self._own = cache(self._find_own)
        self._product = cache(self._find_product)
        self._with = cache(lambda columns: self._number(self.table.concept_with(columns)))
        self._meet = cache(lambda y, z: self._number(self.concepts[y] & self.concepts[z]))
        self._is_sentence = cache(lambda x: self._empty in self.concepts[x].columns)

    def accepts(self, sentence: str | Sequence[str]) -> bool:
        """Say whether a sentence's concept has the empty context.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or tokens.

        Returns
        -------
        bool

        Raises
        ------
        LimitError
            If it has more than 1,000 tokens.
        """
        tokens = split(sentence, self.tokens)
        return self._has_sentence(self._chart(tokens), tokens)

    def accepts_all(self, sentences: Iterable[str | Sequence[str]]) -> list[bool]:
        """Apply `accepts` to each of several sentences.

        Parameters
        ----------
        sentences : iterable of str, or of sequences of str

        Returns
        -------
        list of bool
        """
        return list(map(self.accepts, many(sentences)))

    def parse(self, sentence: str | Sequence[str]) -> LatticeParse:
        """Find the concept of every span of a sentence.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or tokens.

        Returns
        -------
        LatticeParse

        Raises
        ------
        LimitError
            If it has more than 1,000 tokens.
        """
        tokens = split(sentence, self.tokens)
        chart = self._chart(tokens)
        concepts = {span: self.concepts[number] for span, number in chart.items()}
        if not self._has_sentence(chart, tokens):
            unknown = (place for place, token in enumerate(tokens) if self._own((token,)) is None)
            return LatticeParse(tokens, False, concepts, next(unknown, None), None, {})
        spans, cuts = [(0, len(tokens))], {}
        for start, end in spans:
            if end - start > 1:
                cuts[start, end] = own = self._needed_cuts(chart, start, end)
                spans += (start, own[0]), (own[0], end)
        trees: dict[Span, Tree] = {}
        for start, end in reversed(spans):
            cut = cuts.get((start, end), [0])[0]
            below = (trees[start, cut], trees[cut, end]) if cut else tokens[start:end]
            trees[start, end] = Tree(concepts[start, end].name, below)
        meets = {span: sorted(own) for span, own in cuts.items() if len(own) > 1}
        return LatticeParse(tokens, True, concepts, None, trees[spans[0]], meets)

    def generate(self, n: int = 10, seed: int = 0, max_length: int = 20) -> list[Sentence]:
        """Draw sentences, by editing the table's own at random and keeping those accepted.

        Parameters
        ----------
        n : int
            How many. They may repeat.
        seed : int
            The same seed gives the same sentences.
        max_length : int
            The most tokens in a sentence.

        Returns
        -------
        list of tuple of str

        Raises
        ------
        InputError
            If it accepts none of its table's sentences of up to `max_length` tokens.
        """
        generator, accepts = random.Random(seed), cache(self.accepts)
        known = [s for s in self.table.corpus.counts() if len(s) <= max_length and accepts(s)]
        if not known:
            raise InputError(f"the lattice accepts no known sentence of up to {max_length} tokens.")
        seen = set(known)
        for string in islice(edits(known, max_length, generator), EDITS_PER_SENTENCE * n):
            report("sentences", len(known))
            if string not in seen and accepts(string):
                seen.add(string)
                known.append(string)
        return generator.choices(known, k=n)

    def _chart(self, tokens: Sentence) -> dict[Span, int]:
        """The number of each span's concept, shortest spans first; nothing if a token has none."""
        if len(tokens) > MAX_TOKENS:
            raise LimitError(
                f"a lattice parses at most {MAX_TOKENS:,} tokens, and this has {len(tokens):,}.",
                "Give a shorter sentence, or parse with a grammar.",
            )
        own = [self._own((token,)) for token in tokens] or [self._own(())]
        if None in own:
            return {}
        # For each position, the concepts of the spans that begin there and of those that end
        # just after it, each list shortest first.
        beginning, ending = ([[cast("int", x)] for x in own] for _ in range(2))
        chart = {(i, i + bool(tokens)): concepts[0] for i, concepts in enumerate(beginning)}
        for length in range(2, len(tokens) + 1):
            if length > 100:
                report("parsing", length, len(tokens))
            for start, last in enumerate(range(length - 1, len(tokens))):
                parts = set(zip(beginning[start], reversed(ending[last]), strict=True))
                chart[start, last + 1] = met = reduce(
                    self._meet, set(starmap(self._product, parts))
                )
                beginning[start].append(met)
                ending[last].append(met)
        return chart

    def _has_sentence(self, chart: dict[Span, int], tokens: Sentence) -> bool:
        return bool(chart) and self._is_sentence(chart[0, len(tokens)])

    def _needed_cuts(self, chart: dict[Span, int], start: int, end: int) -> list[int]:
        """A few cuts whose products meet in the span's concept, the lowest product first."""
        products = {c: self._product(chart[start, c], chart[c, end]) for c in range(start + 1, end)}
        cuts: list[int] = []
        met = self._number(cast("SyntacticConcept", self.table.top))
        while not cuts or met != chart[start, end]:
            lower = {cut: self._meet(met, product) for cut, product in products.items()}
            cuts.append(min(lower, key=lambda cut: self.concepts[lower[cut]].support))
            met = lower[cuts[-1]]
        return cuts

    def _find_own(self, string: Sentence) -> int | None:
        with suppress(InputError):
            return self._number(self.table.concept_of(string))
        return None

    def _find_product(self, first: int, second: int) -> int:
        self.products_made += 1
        rows = (self.concepts[number].rows.tolist() for number in (first, second))
        return self._with(self.table.products.intent(*rows))

    def _number(self, concept: SyntacticConcept) -> int:
        if self._numbers.setdefault(concept, len(self.concepts)) == len(self.concepts):
            self.concepts.append(concept)
        return self._numbers[concept]


def edits(sentences: list[Sentence], longest: int, generator: random.Random) -> Iterator[Sentence]:
    """Endless strings near a list of sentences, which may grow meanwhile.

    Each is a sentence with one or two spans replaced by spans of others, or with two swapped.
    """

    def places(sentence: Sentence, count: int) -> list[int]:
        return sorted(generator.choices(range(len(sentence) + 1), k=count))

    while sentences:
        string = generator.choice(sentences)
        for _ in range(generator.choice((1, 1, 2))):
            other = generator.choice(sentences)
            (i, j, k), (start, end) = places(string, 3), places(other, 2)
            middle = string[j:k] + string[i:j] if generator.random() < 0.2 else other[start:end]
            string = string[:i] + middle + string[generator.choice((j, k, k)) :]
        yield string[:longest]
