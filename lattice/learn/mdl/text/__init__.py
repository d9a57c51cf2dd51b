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
from lattice.cfg.transform import rename
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl.text.chain import chain_grammar
from lattice.learn.mdl.text.classes import word_classes
from lattice.learn.naming import class_names, named, with_examples
from lattice.learn.task import Task
from lattice.tokens import Sentence
from lattice.wording import counted

JUDGING_SENTENCES = 2_000
LONGEST_JUDGED = 60
# The search can merge classes but not split them, so it is given finer ones than the chain.
SEARCH_THRIFT = 0.15
CHAIN_CAVEAT = (
    " A sentence is a chain of words and phrases in which each class limits the next, "
    "so agreement at a distance is not captured."
)


def over_classes(task: Task, search: Callable[[Task, Budget], Grammar], budget: Budget) -> Grammar:
    """The shorter description of the corpus: `search`'s grammar of its classes, or the chain."""
    corpus = task.corpus
    coarse, fine = (_Lexicon(corpus, thrift) for thrift in (1.0, SEARCH_THRIFT))

    def searched_on(sentences: Corpus) -> Grammar:
        return fine.spelled_out(search(Task(fine.tagged(sentences), seed=task.seed), budget))

    judged = corpus[:: 1 + len(corpus) // JUDGING_SENTENCES]
    searched = searched_on(judged)
    chain = coarse.spelled_out(chain_grammar(corpus, coarse.classes, coarse.names), CHAIN_CAVEAT)
    if _bits(chain, judged, len(corpus)) <= _bits(searched, judged, len(corpus)):
        return with_examples(chain)
    if not all(searched.accepts_all(corpus)):
        budget.spent = 0
        searched = searched_on(corpus)
    return named(searched)


class _Lexicon:
    """A corpus's words in named classes, each word with its share of its class."""

    def __init__(self, corpus: Corpus, thrift: float) -> None:
        self._corpus = corpus
        self.classes = word_classes(corpus, thrift)
        totals = np.bincount(self.classes, corpus.frequencies)
        members: list[dict[str, float]] = [{} for _ in totals[1:]]
        words = zip(-corpus.frequencies, corpus.vocabulary, self.classes, strict=True)
        for negated_count, word, number in sorted(words):
            members[number - 1][word] = float(-negated_count / totals[number])
        self.names = ["", *class_names(map(list, members), {"S", *corpus.vocabulary})]
        self._members = dict(zip(self.names[1:], members, strict=True))

    def tagged(self, sentences: Corpus) -> Corpus:
        """Sentences with each word replaced by the name of its class."""
        name_of = {word: name for name, words in self._members.items() for word in words}
        return replace(
            sentences.respell(map(name_of.__getitem__, sentences.vocabulary)), tokens="words"
        )

    def spelled_out(self, grammar: Grammar, caveat: str = "") -> Grammar:
        """A grammar of tagged sentences, with each class as a nonterminal over its words."""

        def opened(symbol: Symbol) -> Symbol:
            if not isinstance(symbol, Terminal):
                return symbol
            first, *others = self._members[symbol.text]
            return Nonterminal(symbol.text) if others else Terminal(first)

        # The search calls its nonterminals X1, X2, …, and so might a class be called.
        grammar = rename(grammar, {name: f"{name}_" for name in self._members})
        rules = [replace(rule, rhs=tuple(map(opened, rule.rhs))) for rule in grammar.rules]
        for name, words in self._members.items():
            if len(words) > 1:
                rules += [Rule(name, (Terminal(word),), share) for word, share in words.items()]
        basis = (
            f"Learned from {counted(len(self._corpus), 'sentence')} by description length, with "
            f"its {len(self._corpus.vocabulary):,} different tokens in classes.{caveat}"
        )
        return Grammar(grammar.start, rules, self._corpus.tokens, origin=Origin("mdl", basis))


def _bits(grammar: Grammar, judged: Corpus, sentences: int) -> float:
    """The bits of a grammar and of a corpus, of which `judged` is an even part."""

    def surprise(sentence: Sentence) -> float:
        return -grammar.parse(sentence).log_probability / math.log(2)

    counts = judged.counts()
    sample = sum(n * surprise(s) for s, n in counts.items() if len(s) <= LONGEST_JUDGED)
    symbols = len(grammar.nonterminals) + len(grammar.terminals) + 1
    return grammar.size * math.log2(symbols) + sample * sentences / len(judged)
