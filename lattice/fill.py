"""From sentences to a table or a lattice, whatever fills it: the sample, pooling or a grammar."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from lattice import progress
from lattice.cfg.grammar import Grammar
from lattice.corpus.corpus import Corpus, as_corpus
from lattice.errors import InputError, check_choice, refuse_given
from lattice.fca.lattice import Lattice, concept_lattice, small_lattice
from lattice.fca.table import Table
from lattice.learn import learn
from lattice.syntax.settings import MAX_CELLS, POOLING_EVIDENCE, WHOLE_BOXES, Fill
from lattice.syntax.spans import Context
from lattice.syntax.substrings import sample_table
from lattice.syntax.table import SubstringTable
from lattice.tokens import Sentence

if TYPE_CHECKING:
    from lattice.oracles.convert import OracleLike

# A sample whose distinct sentences have more substrings than this is not tried for being small.
SMALL_SAMPLE = 20_000
# A language is taken for an artificial one, whose grammar can be learnt at once, if it has this
# few different tokens, each occurs this often on average, and its sentences are this short.
FEW_TOKENS = {"words": 40, "chars": 20}
REPEATS = 4
MEAN_LENGTH = 40


def substring_table(
    source: Corpus | Iterable[str] | Grammar,
    *,
    fill: Fill | None = None,
    grammar: Grammar | None = None,
    max_length: int | None = None,
    window: int | None = None,
    min_count: int = 1,
    strings: Iterable[str | Sentence] | None = None,
    contexts: Iterable[str | Context] | None = None,
    oracle: OracleLike | None = None,
    max_cells: int = MAX_CELLS,
    seed: int = 0,
) -> SubstringTable:
    """Make the table of strings and contexts of some sentences, or of a grammar.

    Parameters
    ----------
    source : Corpus, iterable of str or Grammar
        The sentences; or a grammar, which then fills a table of its own strings and contexts.
    fill : {"sample", "pooled", "grammar"}, optional
        What decides the crosses. With "sample", the default, there is a row for every substring
        and a column for every context, crossed where the pair was seen. With "pooled", similar
        strings share their evidence, and so do similar contexts. With "grammar", a grammar
        supplies the rows and the columns and judges every cell.
    grammar : Grammar, optional
        The grammar that fills the table. Without one, ``fill="grammar"`` learns it.
    max_length : int, optional
        The longest substring. When pooling, the default is 4.
    window : int, optional
        Cut contexts to this many tokens a side. When pooling, it is at most 2.
    min_count : int
        Cross a cell only if it was seen this often. When pooling, keep only the strings and
        contexts that were seen this often.
    strings, contexts : iterable, optional
        The rows and the columns, in place of all that occur.
    oracle : Oracle, Grammar or callable, optional
        It judges the cells in place of the sample. With ``fill="grammar"``, the learner asks it.
    max_cells : int
        The most cells that the oracle is asked about: those of the shortest sentences.
    seed : int
        The seed of the learner.

    Returns
    -------
    SubstringTable

    Raises
    ------
    InputError
        If there is no sentence, or an option does not apply to the fill.
    LimitError
        If the table would be too large.
    TypeError
        If `source` is a single string.

    References
    ----------
    A. Clark (2013), "The syntactic concept lattice: another algebraic theory of the context-free
    languages?", Journal of Logic and Computation.

    Examples
    --------
    >>> table = substring_table(["the man died", "the dog died", "it died"])
    >>> table.concept_of("the man").strings
    ('it', 'the dog', 'the man')
    >>> grammar = Grammar.from_text("S -> 'a' S 'b' | 'a' 'b'")
    >>> substring_table(grammar).concept_of("a a a b b b").name
    'S'
    """
    corpus = None
    if not isinstance(source, Grammar):
        corpus = as_corpus(source)
        if not corpus:
            raise InputError("a table needs at least one sentence.")
    elif grammar is None:
        grammar = source
    else:
        raise InputError("the input is itself a grammar.", "Leave out --grammar.")
    fill = fill or ("sample" if grammar is None else "grammar")
    check_choice("fill", fill, Fill)
    sizes = {"--max-length": max_length, "--window": window, "--min-count": min_count}
    for option, value in sizes.items():
        if value is not None and value < 1:
            raise InputError(f"{option} must be 1 or more, not {value}.")
    chosen = {"--strings": strings, "--contexts": contexts, "--max-cells": max_cells != MAX_CELLS}
    reason = f"does not apply to --fill {fill}"
    if fill == "grammar":
        refuse_given({**sizes, "--min-count": min_count > 1, **chosen}, reason)
        return _filled_by_grammar(corpus, grammar, oracle, seed)
    if corpus is None:
        raise InputError(f"--fill {fill} needs sentences, and this is a grammar.", "Leave it out.")
    refuse_given({"--grammar": grammar}, reason)
    if fill == "pooled":
        from lattice.syntax.pooled.table import pooled_table

        refuse_given({**chosen, "an oracle": oracle}, reason)
        return pooled_table(corpus, max_length, window, min_count)
    return sample_table(corpus, max_length, window, min_count, strings, contexts, oracle, max_cells)


def build(
    source: Corpus | Iterable[str] | Grammar | Table,
    *,
    fill: Fill | None = None,
    grammar: Grammar | None = None,
    max_length: int | None = None,
    window: int | None = None,
    min_count: int = 1,
    strings: Iterable[str | Sentence] | None = None,
    contexts: Iterable[str | Context] | None = None,
    oracle: OracleLike | None = None,
    max_cells: int = MAX_CELLS,
    seed: int = 0,
    min_support: int | str = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Lattice:
    """Find every concept of some sentences, a grammar or a table, with their order.

    Parameters
    ----------
    source : Corpus, iterable of str, Grammar or Table
        Anything but a table is first made into one by `substring_table`.
    fill, grammar, max_length, window, min_count, strings, contexts, oracle, max_cells, seed
        As for `substring_table`. They do not apply to a table.
    min_support : int or str
        Keep only the concepts of at least this many objects, or of a percentage such as "10%".
    jobs : int, optional
        The number of threads. By default, all cores are used.
    executor : concurrent.futures.Executor, optional
        Spread the work over it, for example over a `cluster_executor`.

    Returns
    -------
    Lattice

    Raises
    ------
    InputError
        If an option does not apply to the source or to the fill.
    LimitError
        If there are more than 5,000,000 concepts.

    Examples
    --------
    >>> concepts = build(["the man died", "the dog died"])
    >>> concepts.concept_of("man").contexts
    ('the □ died',)
    """
    if not isinstance(source, Table):
        source = substring_table(
            source,
            fill=fill,
            grammar=grammar,
            max_length=max_length,
            window=window,
            min_count=min_count,
            strings=strings,
            contexts=contexts,
            oracle=oracle,
            max_cells=max_cells,
            seed=seed,
        )
    elif (min_count, max_cells) != (1, MAX_CELLS) or any(
        option is not None
        for option in (fill, grammar, max_length, window, strings, contexts, oracle)
    ):
        cause = "the options that shape a table apply to sentences, and this is a table."
        raise InputError(cause, "Leave them out.")
    return concept_lattice(source, min_support, jobs, executor)


def suited_table(corpus: Corpus | Iterable[str], *, seed: int = 0) -> SubstringTable:
    """Make the table of some sentences with the fill that suits them, as `lattice draw` does.

    A sample whose lattice can be drawn whole keeps its own table, and so does one that is too
    short to generalise from. One with few different tokens is filled by a learnt grammar, and
    any other is pooled. The choice is the table's ``fill``, and is reported as a note.

    Parameters
    ----------
    corpus : Corpus or iterable of str
        The sentences.
    seed : int
        The seed of the learner.

    Returns
    -------
    SubstringTable

    Raises
    ------
    InputError
        If there is no sentence.

    Examples
    --------
    >>> suited_table(["the man died", "the dog died"]).fill
    'sample'
    """
    corpus = as_corpus(corpus)
    return substring_table(corpus, fill=suited_fill(corpus), seed=seed)


def suited_fill(corpus: Corpus, oracle_cells: int | None = None) -> Fill:
    """The fill that shows the most of a corpus's language. Any but the sample's gets a note.

    `oracle_cells` says that there is an oracle, and how many cells it may be asked about.
    """
    if oracle_cells is not None:
        shortest = corpus.select(np.diff(corpus.offsets).argmin(0, keepdims=True))
        if (
            len(shortest.ids) < oracle_cells**0.5
            and prod(sample_table(shortest).shape) <= oracle_cells
        ):
            return "sample"
        progress.note(
            "Using --fill grammar: even the shortest sentence has too many cells to ask about, "
            "so a grammar is learnt from the oracle."
        )
        return "grammar"
    tokens, different = len(corpus.ids), len(corpus.vocabulary)
    fill: Fill
    if not tokens or _is_small(corpus):
        return "sample"
    has_few_tokens = different <= FEW_TOKENS[corpus.tokens] and tokens >= REPEATS * different
    if has_few_tokens and tokens <= MEAN_LENGTH * len(corpus):
        fill, how = "grammar", "a grammar is learnt from it"
    elif tokens >= POOLING_EVIDENCE:
        fill, how = "pooled", "its evidence is pooled"
    else:
        return "sample"
    progress.note(
        f"Using --fill {fill}: the sample's own lattice is too large to read, so {how}. "
        "--fill sample keeps to what was seen."
    )
    return fill


def _is_small(corpus: Corpus) -> bool:
    distinct, substrings = set(), 0
    for sentence in corpus:
        substrings += len(sentence) * (len(sentence) + 1) // 2 * (sentence not in distinct)
        distinct.add(sentence)
        if substrings > SMALL_SAMPLE:
            return False
    return small_lattice(sample_table(corpus), WHOLE_BOXES) is not None


def _filled_by_grammar(
    corpus: Corpus | None, grammar: Grammar | None, oracle: OracleLike | None, seed: int
) -> SubstringTable:
    from lattice.syntax.grammar_table import grammar_table

    if grammar is None:
        assert corpus is not None
        return grammar_table(learn(corpus, oracle=oracle, seed=seed), corpus)
    if oracle is not None:
        raise InputError("the grammar is the oracle.", "Give a grammar or an oracle, not both.")
    if corpus is not None and corpus.tokens != grammar.tokens:
        cause = f"the grammar's tokens are {grammar.tokens}, and the sample's are {corpus.tokens}."
        raise InputError(cause, f"Add --tokens {grammar.tokens}.")
    return grammar_table(grammar, corpus)
