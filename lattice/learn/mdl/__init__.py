"""The default learner: the grammar that describes itself and the sample in the fewest bits.

After Stolcke and Omohundro (1994), with moves proposed by the concepts of the grammar's own
right-hand sides, and every move judged by reparsing. docs/description-length.md has the design.
A large vocabulary goes through `lexicon/`, and text that no small grammar fits through `text/`.
"""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl import settings
from lattice.learn.mdl.empty import with_empty_sentence
from lattice.learn.mdl.rules import Rules, terminal
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.search import shortest_description
from lattice.learn.mdl.spelling import Lexicon, spelt_out
from lattice.learn.mdl.verdict import with_verdict
from lattice.learn.naming import named
from lattice.learn.task import Task

AS_TEXT = (
    "as real text, since no small grammar fits it. The grammar derives any string of words: "
    "what it knows is in its probabilities"
)


def learn(task: Task) -> Grammar:
    """A probabilistic grammar of the corpus, whose search avoids the negative sentences."""
    budget = Budget(settings.STEPS_OVER_CLASSES, task.time_limit)
    words, tokens = len(task.corpus.vocabulary), task.corpus.tokens
    repeats_its_words = len(task.corpus.ids) >= settings.USES_OF_A_WORD * words
    most = settings.FEW_WORDS if tokens == "words" and repeats_its_words else settings.MOST_WORDS
    grammar = _over_classes(task, budget) if words > most else None
    return grammar or _over_words(task, Budget(settings.STEPS, budget.seconds_left))


def _over_words(task: Task, budget: Budget) -> Grammar:
    symbols = {word: terminal(k) for k, word in enumerate(sorted(task.corpus.vocabulary))}
    counts = {"".join(map(symbols.__getitem__, s)): n for s, n in task.corpus.counts().items()}
    known = [sentence for sentence in task.negative if symbols.keys() >= set(sentence)]
    negative = ["".join(map(symbols.__getitem__, sentence)) for sentence in known]
    sample = Sample.of(counts, negative, task.seed)
    rules = shortest_description(sample, task.seed, budget) if sample.counts else {}
    grammar = _grammar(rules, {symbol: {word: 1} for word, symbol in symbols.items()}, task.corpus)
    return with_verdict(grammar, task, "by description length", not budget.cut_short)


def _over_classes(task: Task, budget: Budget) -> Grammar | None:
    """A small grammar over word classes or, for a large vocabulary, else a grammar of real text."""
    from lattice.learn.mdl.lexicon import over_classes
    from lattice.learn.mdl.lexicon.classes import word_classes
    from lattice.learn.mdl.text import text_grammar

    corpus, words = _drawn(task.corpus), len(task.corpus.vocabulary)
    classes, is_large = word_classes(corpus), words > settings.MOST_WORDS
    with budget.up_to(settings.CLASS_SEARCH_SHARE):
        found = over_classes(corpus, classes, task.negative, task.seed, budget)
    if found:
        rules, lexicon = found
        if is_large:
            lexicon = {symbol: _open_to_unknown(words) for symbol, words in lexicon.items()}
        grammar = replace(
            _grammar(rules, lexicon, corpus), unknown=settings.UNKNOWN if is_large else None
        )
        method = f"by description length, with its {words:,} different tokens in classes"
        return with_verdict(grammar, task, method, task.time_limit is None or not budget.cut_short)
    if not is_large:
        return None
    budget = Budget(time_limit=budget.seconds_left)
    grammar = text_grammar(corpus, classes, task.seed, budget)
    return with_verdict(grammar, task, AS_TEXT, not budget.cut_short, derives_all=True)


def _drawn(corpus: Corpus) -> Corpus:
    """At most `MOST_TOKENS` of the corpus, in a random order that does not depend on its own."""
    sentences = sorted(corpus)
    Random(0).shuffle(sentences)
    most = len(sentences) * settings.MOST_TOKENS // len(corpus.ids)
    return Corpus.of(sentences[: most + 1], corpus.tokens)


def _open_to_unknown(words: Mapping[str, float]) -> Mapping[str, float]:
    """A class of many words is the likelier to hold one that has not been seen."""
    if len(words) < settings.OPEN_CLASS:
        return words
    return {settings.UNKNOWN: settings.UNKNOWN_USES * len(words), **words}


def _grammar(rules: Rules, lexicon: Lexicon, corpus: Corpus) -> Grammar:
    if empty := int((corpus.offsets[1:] == corpus.offsets[:-1]).sum()):
        rules = with_empty_sentence(rules, empty)
    grammar = spelt_out(rules, lexicon).grammar(corpus.tokens, weighted=True)
    return named(grammar) if grammar.rules else grammar
