"""Description length for real text: the same search, with word classes in place of words.

A large vocabulary leaves the search too little evidence about each word, so classes come first.
Over them it competes with a chain of phrases, which fits text that no small grammar explains.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Nonterminal, Origin, Rule, Symbol, Terminal
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl.text.chain import chain_grammar
from lattice.learn.mdl.text.classes import Ints, word_classes
from lattice.learn.naming import class_names, named, with_examples
from lattice.learn.task import Task
from lattice.tokens import Sentence, Tokens
from lattice.wording import counted

JUDGING_SENTENCES = 2_000
LONGEST_JUDGED = 60


def over_classes(task: Task, search: Callable[[Task, Budget], Grammar], budget: Budget) -> Grammar:
    """The shorter description of the corpus: `search`'s grammar of its classes, or the chain."""
    corpus = task.corpus
    classes = word_classes(corpus)
    members = _members(corpus, classes)
    names = ["", *class_names([list(words) for words in members], {"S", *corpus.vocabulary})]
    tagged = replace(corpus.respell(names[number] for number in classes.tolist()), tokens="words")
    chain = chain_grammar(corpus, classes, names)
    judged = tagged[:: 1 + len(tagged) // JUDGING_SENTENCES]
    searched = search(replace(task, corpus=judged, negative=()), budget)
    lexicon = dict(zip(names[1:], members, strict=True))
    said = (
        f"Learned from {counted(len(corpus), 'sentence')} by description length, with its "
        f"{len(corpus.vocabulary):,} different tokens in {counted(len(members), 'class', 'classes')}."
    )
    if _bits(searched, judged, len(corpus)) < _bits(chain, judged, len(corpus)):
        if not all(searched.accepts_all(tagged)):
            budget.spent = 0
            searched = search(replace(task, corpus=tagged, negative=()), budget)
        return named(_spelled_out(searched, lexicon, corpus.tokens, said))
    said += (
        " A sentence is a chain of words and phrases in which each class limits the next, "
        "so agreement at a distance is not captured."
    )
    return with_examples(_spelled_out(chain, lexicon, corpus.tokens, said))


def _members(corpus: Corpus, classes: Ints) -> list[dict[str, float]]:
    """The words of each class from 1 on, commonest first, with their shares of it."""
    totals = np.bincount(classes, corpus.frequencies)
    members: list[dict[str, float]] = [{} for _ in totals[1:]]
    words = zip((-corpus.frequencies).tolist(), corpus.vocabulary, classes.tolist(), strict=True)
    for negated_count, word, number in sorted(words):
        members[number - 1][word] = float(-negated_count / totals[number])
    return members


def _bits(grammar: Grammar, judged: Corpus, sentences: int) -> float:
    """The bits of a grammar and of a corpus, of which `judged` is an even part."""

    def surprise(sentence: Sentence) -> float:
        return -grammar.parse(sentence).log_probability / math.log(2)

    counts = judged.counts()
    sample = sum(n * surprise(s) for s, n in counts.items() if len(s) <= LONGEST_JUDGED)
    symbols = len(grammar.nonterminals) + len(grammar.terminals) + 1
    return grammar.size * math.log2(symbols) + sample * sentences / len(judged)


def _spelled_out(
    grammar: Grammar, lexicon: dict[str, dict[str, float]], tokens: Tokens, basis: str
) -> Grammar:
    """The grammar with each class as a nonterminal that derives its words."""

    def opened(symbol: Symbol) -> Symbol:
        if not isinstance(symbol, Terminal):
            return symbol
        first, *others = lexicon[symbol.text]
        return Nonterminal(symbol.text) if others else Terminal(first)

    rules = [replace(rule, rhs=tuple(map(opened, rule.rhs))) for rule in grammar.rules]
    for name, words in lexicon.items():
        if len(words) > 1:
            rules += [Rule(name, (Terminal(word),), share) for word, share in words.items()]
    return Grammar(grammar.start, rules, tokens, origin=Origin("mdl", basis))
