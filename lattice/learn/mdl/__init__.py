"""The default learner: the grammar that describes itself and the sample in the fewest bits.

After Stolcke and Omohundro (1994), with moves proposed by the concepts of the grammar's own
right-hand sides, and every move judged by reparsing. docs/description-length.md has the design.
"""

from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.learn.mdl.cover import listed_apart
from lattice.learn.mdl.empty import with_empty_rules
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.search import Search
from lattice.learn.mdl.spelling import Spelling, underived
from lattice.learn.task import Task
from lattice.wording import counted

STEPS = 20_000_000_000


def learn(task: Task) -> Grammar:
    """A probabilistic grammar that derives the corpus and none of the negative sentences."""
    budget = Budget(STEPS, task.time_limit)
    spelling = Spelling(task.corpus.vocabulary)
    counts = {spelling.encode(sentence): n for sentence, n in task.corpus.counts().items()}
    negative = [spelling.encode(sentence) for sentence in task.negative if spelling.knows(sentence)]
    empty_sentences = counts.pop("", 0)
    sample = Sample.of(counts, negative, task.seed)
    rules = Search(sample, task.seed, budget).finish().rules if sample.counts else {}
    rules = listed_apart(rules, underived(rules, sorted(counts)))
    grammar = spelling.grammar(with_empty_rules(rules, empty_sentences), task.corpus.tokens)
    basis = f"Learned from {counted(len(task.corpus), 'sentence')} by description length."
    return replace(grammar, origin=Origin("mdl", basis))
