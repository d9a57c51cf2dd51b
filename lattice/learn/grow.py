"""Growing a lattice that parses an oracle's language (Clark 2010, algorithm 1).

More contexts make a lattice grammar accept more, and more strings make it accept less. So a
sentence that it rejects adds its contexts to the table, and a string that it wrongly accepts adds
the rows that refute the product at fault. The paper adds every substring of every example; here
strings near the examples are put to the oracle, and only the rows that they call for are added.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice, product
from typing import NamedTuple

from lattice.budget import Budget
from lattice.cfg.quoting import shown_sentence
from lattice.corpus.corpus import Corpus, as_corpus
from lattice.errors import InputError, LimitError
from lattice.fca.lattice import Lattice, concept_lattice
from lattice.oracles.convert import OracleLike, as_oracle
from lattice.oracles.oracle import Oracle
from lattice.progress import note, report
from lattice.syntax.growing import GrowingTable
from lattice.syntax.lattice_grammar import LatticeGrammar, edits
from lattice.tokens import Sentence
from lattice.wording import counted

# A step is one question to the oracle, or one span parsed. These take about 20 seconds.
STEPS = 12_000_000
STEPS_PER_PRODUCT = 10
QUERIES = 300_000
# A longer sentence has too many substrings and contexts to add.
LONGEST_ADDED = 30
# The lattice is done when it agrees with the oracle on this many strings in a row.
TESTS = 3_000
# Strings are tested this many at a time, and the table grows after a batch that has a fault.
BATCH = 150
# Tests have up to twice as many tokens as the table's longest sentence, and at least this many.
LEAST_HORIZON = 14


class Grown(NamedTuple):
    """A lattice, how many distinct sentences of its sample it accepts, and how far to trust it."""

    lattice: Lattice
    explained: int
    basis: str


def grow_lattice(
    sentences: Corpus | Iterable[str],
    *,
    oracle: OracleLike,
    seed: int = 0,
    time_limit: float | None = None,
) -> Lattice:
    """Grow a lattice that parses an oracle's language, which need not be context-free.

    A note says how many of the sentences it accepts, and how it was tested.

    Parameters
    ----------
    sentences : Corpus or iterable of str
        Some sentences of the language, which between them hold all its tokens.
    oracle : Oracle, Grammar or function from str to bool
        Says whether a string is a sentence.
    seed : int
        The same seed gives the same lattice.
    time_limit : float, optional
        Seconds after which to stop, in place of the default number of steps.

    Returns
    -------
    Lattice
        It parses through `LatticeGrammar` without the oracle, also after `save` and `load`.

    Raises
    ------
    InputError
        If there is no sentence, or the oracle rejects one.
    LimitError
        If time or queries run out before there is any table.

    Examples
    --------
    >>> grown = grow_lattice(["a b"], oracle=lambda text: set(text.split("a b")) <= {"", " "})
    >>> LatticeGrammar(grown).accepts_all(["a b a b a b", "a b b a"])
    [True, False]

    References
    ----------
    Clark (2010), "Efficient, correct, unsupervised learning of context-sensitive languages".
    """
    corpus = as_corpus(sentences)
    grown = grow(corpus, as_oracle(oracle, corpus.tokens), seed, time_limit)
    note(grown.basis)
    return grown.lattice


def grow(corpus: Corpus, oracle: Oracle, seed: int, time_limit: float | None) -> Grown:
    """`grow_lattice`, with its note as a part of the result."""
    examples = sorted(corpus.counts(), key=len)
    if not examples:
        raise InputError("there are no sentences to grow a lattice from.")
    table = GrowingTable(oracle, Budget(STEPS, time_limit, oracle, oracle.queries + QUERIES))
    table.sentences += examples
    for sentence, answer in zip(examples, table.oracle.ask(examples), strict=True):
        if not answer:
            shown = shown_sentence(sentence, corpus.tokens)
            raise InputError(f"the oracle rejects this sentence: {shown}", "Take it out.")
    for string in [(), *((token,) for token in sorted(corpus.vocabulary))]:
        table.add_string(string)
    growth = _Growth(table, examples, random.Random(seed))
    with table.budget.up_to():
        growth.run()
    if growth.grammar is None:
        raise LimitError("no table could be filled.", "Raise --time-limit or --max-queries.")
    explained = sum(growth.grammar.accepts_all(examples))
    lead = f"It accepts {explained:,} of {counted(len(examples), 'distinct sentence')}"
    return Grown(concept_lattice(growth.grammar.table), explained, lead + growth.verdict())


class _Growth:
    """`grammar` is that of the last table that was filled."""

    def __init__(
        self, table: GrowingTable, examples: list[Sentence], generator: random.Random
    ) -> None:
        self.grammar: LatticeGrammar | None = None
        self._table, self._random = table, generator
        self._tested = dict.fromkeys(examples, True)
        self._added: set[Sentence] = set()
        self._missed: set[Sentence] = set()
        self._horizon = LEAST_HORIZON

    def run(self) -> None:
        while True:
            report("growing the table", len(self._table.strings) * len(self._table.contexts))
            filled = self._table.table()
            # Products must not depend on the oracle, which a saved lattice does not have.
            filled.oracle = None
            self.grammar = grammar = LatticeGrammar(filled)
            self._missed.clear()
            if not (
                any(self._mend(grammar, batch) for batch in self._old_tests())
                or self._mend_products(grammar)
                or any(self._mend(grammar, batch) for batch in self._new_tests())
                or self._mend_products(grammar)
            ):
                return

    def verdict(self) -> str:
        """The end of a sentence that says how the grammar was tested."""
        if self._table.budget.cut_short:
            return (
                ". The growth was cut short, so it may accept too much or too little: "
                "raise --time-limit or --max-queries."
            )
        return (
            f", and agrees with the oracle on {len(self._tested) - len(self._missed):,} of "
            f"{counted(len(self._tested), 'string')} of up to "
            f"{max(map(len, self._tested))} tokens. That is a test, not a proof."
        )

    def _old_tests(self) -> Iterator[list[Sentence]]:
        old = iter(sorted(self._tested, key=len))
        while batch := list(islice(old, BATCH)):
            yield batch

    def _new_tests(self) -> Iterator[list[Sentence]]:
        starts = [s for s, answer in self._tested.items() if answer and len(s) <= self._horizon]
        near = edits(starts, self._horizon, self._random)
        for _ in range(TESTS // BATCH):
            new = filterfalse(self._tested.__contains__, islice(near, 20 * BATCH))
            batch = sorted(dict.fromkeys(islice(new, BATCH)), key=len)
            self._tested.update(zip(batch, self._table.answers(batch), strict=True))
            starts += filter(self._tested.__getitem__, batch)
            yield batch

    def _mend(self, grammar: LatticeGrammar, batch: list[Sentence]) -> bool:
        """Add to the table for the strings that it gets wrong, and say whether it grew.

        Contexts cost most, so they are added for one sentence at a time, and after any rows.
        """
        table, rows = self._table, len(self._table.strings)
        for string in batch:
            table.budget.check(len(string) ** 2 // 2 + STEPS_PER_PRODUCT * grammar.products_made)
            grammar.products_made = 0
            if grammar.accepts(string) == self._tested[string]:
                continue
            if not self._tested[string]:
                self._add_refutation(grammar, string)
            elif string in self._added or len(string) > LONGEST_ADDED:
                self._missed.add(string)
            else:
                if len(table.strings) == rows:
                    self._added.add(string)
                    table.add_sentence(string)
                    self._horizon = max(self._horizon, 2 * len(string))
                return True
        return len(table.strings) > rows

    def _mend_products(self, grammar: LatticeGrammar) -> bool:
        """Try each product of the concepts met so far on one string for each distinct row.

        A string yz that some context of the product refuses becomes a row. Say whether any did.
        """
        table, rows = self._table, len(self._table.strings)
        longest_first = sorted(range(rows), key=lambda row: -len(table.strings[row]))
        shortest = set({table.crossed[row]: row for row in longest_first}.values())
        extents = [concept.rows.tolist() for concept in grammar.concepts]
        for ys, zs in product(extents, repeat=2):
            table.budget.check(STEPS_PER_PRODUCT)
            claimed = sorted(grammar.table.products.intent(ys, zs))
            for y, z in product(shortest.intersection(ys), shortest.intersection(zs)):
                if not claimed:
                    break
                string = table.strings[y] + table.strings[z]
                if (accepting := table.accepting([string], claimed)) != claimed:
                    table.add_string(string)
                    claimed = accepting
        return len(table.strings) > rows

    def _add_refutation(self, grammar: LatticeGrammar, string: Sentence) -> None:
        """Find the shortest span whose concept has a context that refuses it, and add its cuts.

        Both parts of each cut are then rows of their concepts, so no product has that context.
        """
        for (start, end), concept in grammar.parse(string).concepts.items():
            span, claimed = string[start:end], concept.columns.tolist()
            if self._table.accepting([span], claimed) != claimed:
                for cut in range(len(span)):
                    self._table.add_string(span[:cut])
                    self._table.add_string(span[cut:])
                return
