"""The rules to read first: each borne out by many strings, and each unlike those before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import cast

import numpy as np

from lattice import progress
from lattice.errors import InputError
from lattice.fca.inclusion import equal_rows
from lattice.fca.lattice import Lattice, small_lattice
from lattice.fca.table import Table
from lattice.ordering import distinct, greedy_order
from lattice.syntax.rules import BinaryRule, binary_rules, rules_of
from lattice.syntax.table import SubstringTable, SyntacticConcept, needs_strings
from lattice.syntax.variety import varied_concepts

TOP = 30
# All the rules of a lattice up to this size are found. The size is smaller where the sample does
# not say which pairs of concepts to try.
LISTED_CONCEPTS, LISTED_IN_PAIRS = 2_000, 300
# This many rules compete for each place.
CANDIDATES = 4
# What is left of a rule's worth for each earlier one with the same head, and the same Y or Z.
SAME_HEAD, SAME_PART = 0.6, 0.8
# Of a long list of rules, only so many are put in order of variety.
REORDERED = 500

Pair = tuple[SyntacticConcept, SyntacticConcept]


def top_rules(source: Table | Lattice, count: int = TOP) -> list[BinaryRule]:
    """Find the rules X → Y Z with the most evidence, without listing a large lattice.

    A rule ranks high if many of the table's strings are a Y followed by a Z, and few of those
    were explained by an earlier rule. X is the product of Y and Z. In a table that a grammar
    filled, the rules are `rules_among` the concepts of its symbols.

    Parameters
    ----------
    source : SubstringTable or Lattice
        A table of strings, or its lattice.
    count : int
        The most rules to return.

    Returns
    -------
    list of BinaryRule
        Named tuples of the concepts ``head``, ``left`` and ``right``, the best first.

    Raises
    ------
    InputError
        If the table has no strings, or `count` is negative.

    Examples
    --------
    >>> from lattice import substring_table
    >>> table = substring_table(["the man died", "the dog died", "it died"])
    >>> print(top_rules(table)[0])
    [□] → [it] [died]
    """
    table = needs_strings(source.table if isinstance(source, Lattice) else source, "rules")
    if count < 0:
        raise InputError(f"count must be 0 or more, not {count}.")
    if table.fill == "grammar":
        return list(table.symbol_rules[:count])
    if (lattice := listable_lattice(table)) is not None:
        return varied_first(binary_rules(lattice))[:count]
    pairs = _pairs_of_blocks(table) if table.fill == "pooled" else _pairs_in_rich_concepts(table)
    rules: list[BinaryRule] = []
    for left, right in islice(distinct(pairs), CANDIDATES * max(count, TOP)):
        progress.report("Rules tried", len(rules))
        if len((head := left @ right).columns) and len(head.rows):
            rules.append(BinaryRule(head, left, right))
    return list(islice(_best_first(rules), count))


def listable_lattice(table: SubstringTable) -> Lattice | None:
    """The lattice of a sample, if it is so small that all its rules are quickly found."""
    limit = LISTED_CONCEPTS if table.products.closed_world else LISTED_IN_PAIRS
    return small_lattice(table, limit) if table.fill == "sample" else None


def varied_first(rules: Sequence[BinaryRule]) -> list[BinaryRule]:
    """The same rules, given richest first, with the best moved to the front."""
    return [*_best_first(rules[:REORDERED]), *rules[REORDERED:]]


def _pairs_of_blocks(table: SubstringTable) -> Iterator[Pair]:
    """The concepts of the two halves of the phrases, the commonest pairs first."""
    firsts, blocks = equal_rows(table)
    products = table.products
    cuts = chain.from_iterable(map(products.splits, products.strings))
    for pair, _ in Counter((blocks[y], blocks[z]) for y, z in cuts).most_common():
        left, right = (cast(SyntacticConcept, table.closure([firsts[block]])) for block in pair)
        if left.richness and right.richness:
            yield left, right


def _pairs_in_rich_concepts(table: SubstringTable) -> Iterator[Pair]:
    for concept in varied_concepts(table):
        for rule in rules_of(cast(SyntacticConcept, concept), 2):
            yield rule.left, rule.right


def _best_first(rules: Sequence[BinaryRule]) -> Iterator[BinaryRule]:
    """Each rule is the one that explains the most new strings, and is least like those before."""
    examples = [set(rule.examples()) for rule in rules]
    fits = list(map(_fit, rules, examples))
    explained: set[int] = set()
    heads, parts = Counter[SyntacticConcept](), Counter[SyntacticConcept]()

    def worth(number: int) -> float:
        head, left, right = rules[number]
        fading = SAME_HEAD ** heads[head] * SAME_PART ** (parts[left] + parts[right])
        return float(len(examples[number] - explained) ** 0.5 * fits[number] * fading)

    for number in greedy_order(len(rules), worth):
        explained |= examples[number]
        heads[rules[number].head] += 1
        parts.update(rules[number][1:])
        yield rules[number]


def _fit(rule: BinaryRule, examples: set[int]) -> float:
    """How much the head says about the strings: a head that nearly anything fits says little."""
    table = rule.head.table
    if table.fill != "pooled" or not examples:
        return float(np.log2(1 + rule.head.richness))
    breadths = np.diff(table.indptr)
    kept = len(rule.head.columns) / breadths[list(examples)].mean()
    # Nor does a concept say much if few of its strings have just its contexts.
    own = [np.mean(breadths[concept.rows] == len(concept.columns)) for concept in rule]
    return float(kept * np.prod(np.add(own, 0.1)) ** 0.5)
