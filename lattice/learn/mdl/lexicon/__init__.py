"""Description length with a large vocabulary: the search runs on word classes, and corrects them.

The first classes come from neighbouring words. Then two steps take turns: the search finds rules
over the classes, and the rules give better classes. docs/large-samples.md has the design.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from lattice.budget import Budget
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl import settings
from lattice.learn.mdl.description import grammar_bits
from lattice.learn.mdl.latent import Ints
from lattice.learn.mdl.lexicon.blocks import Classified, reclassified
from lattice.learn.mdl.lexicon.phrases import reattached, with_named_phrases
from lattice.learn.mdl.lexicon.places import place_table
from lattice.learn.mdl.lexicon.splitting import split_classes
from lattice.learn.mdl.lexicon.tagged import Tagged
from lattice.learn.mdl.noise import measured_noise
from lattice.learn.mdl.rules import Rules, terminal
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.search import Search, SubBudget
from lattice.learn.mdl.spelling import Lexicon
from lattice.tokens import Sentence


def over_classes(
    corpus: Corpus, classes: Ints, negative: Sequence[Sentence], seed: int, budget: Budget
) -> tuple[Rules, Lexicon] | None:
    """Rules over classes, and the words of each class. None if no small grammar fits the corpus.

    `classes` has the first class of each word.
    """
    tagged = Tagged(corpus, classes[corpus.ids])
    rules: Rules = {}
    best, least, fruitless, fits = None, math.inf, 0.0, False
    while fruitless < settings.FRUITLESS_ROUNDS and not budget.exhausted:
        counts = Counter([s for s in tagged.strings if 0 < len(s) <= settings.LONGEST_SENTENCE])
        if not counts:
            break
        forbidden = [string for string in _readings(negative, tagged) if string not in counts]
        sample = Sample.of(counts, forbidden, seed := seed + 1).with_noise()
        rules = _searched(sample, rules, seed, budget, is_first=best is None)
        noise = measured_noise(counts, rules)
        # Better classes may yet make the grammar fit, so for now the test is lenient.
        if not noise.is_slight(settings.LENIENCY):
            break
        table = place_table(tagged, rules, noise.chances, seed)
        found = reclassified(tagged, table)
        bits = table.nats / math.log(2) + _model_bits(found)
        fruitless = 0.0 if bits < (1 - settings.NOTABLE_SHARE) * least else fruitless + 1
        if bits < least:
            best, least, fits = found, bits, noise.is_slight()
        tagged, rules = found.tagged, found.rules
        if not budget.exhausted:
            tagged, rules = split_classes(tagged, rules, seed)
            # A split may take more than one round to shorten the description.
            fruitless -= settings.SPLIT_CREDIT * (tagged is not found.tagged)
    return (with_named_phrases(best.rules), _words_of_classes(best)) if best and fits else None


def _searched(sample: Sample, rules: Rules, seed: int, budget: Budget, is_first: bool) -> Rules:
    """The rules of one round. The first classes are too rough to repay more than one run."""
    part = SubBudget(settings.FIRST_ROUND_STEPS if is_first else settings.ROUND_STEPS, budget)
    search = Search(sample, seed, part, settings.FINAL_OVER_CLASSES)
    if is_first:
        return search.first(rules).rules
    rules = search.best(rules).rules
    part.steps = part.spent + settings.REATTACHING_STEPS
    return reattached(rules, search.evidence)


def _readings(sentences: Sequence[Sentence], tagged: Tagged) -> Iterator[str]:
    """The strings of classes that sentences could be. One with an unknown word has none."""
    classes = {
        word: [terminal(tag) for tag in np.flatnonzero(counts).tolist()]
        for word, counts in zip(tagged.corpus.vocabulary, tagged.counts, strict=True)
    }
    for sentence in sentences:
        readings = product(*[classes.get(word, ()) for word in sentence])
        yield from map("".join, islice(readings, settings.MOST_READINGS))


def _model_bits(found: Classified) -> float:
    """The bits of the rules, and of saying which words each class has."""
    sizes = (found.lexicon > 0).sum(axis=0)
    entries = sizes @ np.log2(math.e * len(found.lexicon) / np.maximum(sizes, 1))
    return settings.FINAL_OVER_CLASSES.grammar_weight * grammar_bits(found.rules) + float(entries)


def _words_of_classes(found: Classified) -> Lexicon:
    words = found.tagged.corpus.vocabulary
    return {
        terminal(tag): {words[word]: float(uses[word]) for word in np.flatnonzero(uses)}
        for tag, uses in enumerate(found.lexicon.T)
    }
