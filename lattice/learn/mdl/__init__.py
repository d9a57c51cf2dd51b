"""The default learner: the grammar that describes itself and the sample in the fewest bits.

After Stolcke and Omohundro (1994), with moves proposed by the concepts of the grammar's own
right-hand sides, and every move judged by reparsing. docs/description-length.md has the design.
"""

from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.learn.mdl.basis import basis
from lattice.learn.mdl.cover import listed_apart
from lattice.learn.mdl.empty import with_empty_rules
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.search import shortest_description
from lattice.learn.mdl.spelling import Spelling, underived
from lattice.learn.task import Task

# About half a minute. Most searches settle within a tenth of it.
STEPS = 18_000_000_000
# A larger vocabulary is put into classes first.
MOST_WORDS = 150


def learn(task: Task) -> Grammar:
    """A probabilistic grammar that derives the corpus and none of the negative sentences."""
    if len(task.corpus.vocabulary) > MOST_WORDS:
        from lattice.learn.mdl.text import over_classes

        return over_classes(task, _searched, Budget(STEPS / 2, task.time_limit))
    return _searched(task, Budget(STEPS, task.time_limit))


def _searched(task: Task, budget: Budget) -> Grammar:
    spelling = Spelling(task.corpus.vocabulary)
    counts = {spelling.encode(sentence): n for sentence, n in task.corpus.counts().items()}
    negative = [spelling.encode(sentence) for sentence in task.negative if spelling.knows(sentence)]
    sample = Sample.of(counts, negative, task.seed)
    rules = shortest_description(sample, task.seed, budget) if sample.counts else {}
    unreached = underived(rules, sorted(filter(None, counts)))
    rules = with_empty_rules(listed_apart(rules, unreached), counts.get("", 0))
    origin = Origin("mdl", basis(counts, rules, len(unreached), budget.exhausted))
    return replace(spelling.grammar(rules, task.corpus.tokens), origin=origin)
