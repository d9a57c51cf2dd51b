"""A small grammar of exactly the sample."""

from dataclasses import replace

from lattice.cfg.grammar import Grammar, Origin
from lattice.learn.task import Task
from lattice.syntax.smallest.compress import compress_grammar
from lattice.syntax.smallest.search import listing
from lattice.wording import counted


def learn(task: Task) -> Grammar:
    """List the sentences, and then share what they have in common."""
    sentences = sorted(task.corpus.counts())
    grammar = compress_grammar(listing(sentences, Grammar("S", [], task.corpus.tokens)))
    basis = (
        f"It derives exactly the sample's {counted(len(sentences), 'distinct sentence')} and no "
        "other. To generalise, use --learner mdl or give an oracle."
    )
    return replace(grammar, origin=Origin("exact", basis))
