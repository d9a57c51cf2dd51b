"""Learning from an oracle."""

from contextlib import suppress
from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.learn.queries.export import as_grammar
from lattice.learn.queries.stages import Stages
from lattice.learn.queries.teacher import OutOfTime, Script, Teacher
from lattice.learn.task import Task
from lattice.syntax.oracles.grammars import grammar_oracle
from lattice.syntax.oracles.oracle import OutOfQueries
from lattice.syntax.smallest.search import listing, smallest_grammar


def learn(task: Task) -> Grammar:
    """A grammar of the oracle's language."""
    assert task.oracle is not None
    script = Script(task.corpus.vocabulary, task.corpus.tokens == "words")
    teacher = Teacher(task.oracle, script, Budget(3e6, task.time_limit), task.seed)
    sentences = list(task.corpus.counts())
    stages = Stages(teacher, sorted(map(script.write, sentences), key=len))
    with suppress(OutOfTime, OutOfQueries):
        stages.run()
    draft = as_grammar(stages.growth.draft, script)
    draft = listing([s for s in sentences if not draft.accepts(s)], draft)
    found = smallest_grammar(
        sentences, grammar_oracle(draft), binary=task.binary, seed=task.seed, start_from=draft
    )
    origin = Origin("queries", "Learned from an oracle.", found.proven, task.oracle.queries)
    return replace(found.grammar, origin=origin)
