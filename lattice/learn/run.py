"""What happens around every learner: its task is checked, and its grammar finished."""

import importlib
from dataclasses import replace
from itertools import compress
from typing import get_args

from lattice.cfg.grammar import Grammar
from lattice.errors import InputError
from lattice.learn import Learner
from lattice.learn.difference import without
from lattice.learn.naming import named
from lattice.learn.task import Task
from lattice.tokens import show
from lattice.wording import counted, listed


def run(learner: Learner, task: Task) -> Grammar:
    """The learner's grammar, in the form asked for and with readable names."""
    _check(learner, task)
    grammar = learnt = importlib.import_module(f"lattice.learn.{learner}").learn(task)
    if task.negative:
        grammar = _without_negatives(grammar, task)
    if task.binary and (learner != "queries" or grammar is not learnt):
        grammar = _in_binary_form(grammar, task)
    # One that comes with examples has its names already.
    return grammar if grammar.examples else named(grammar)


def _check(learner: Learner, task: Task) -> None:
    if learner not in get_args(Learner):
        raise InputError(f'there is no learner "{learner}".', f"Use {listed(get_args(Learner))}.")
    if not task.corpus:
        raise InputError("there are no sentences to learn from.")
    if learner == "queries" and task.oracle is None:
        raise InputError(
            "the queries learner needs an oracle.", "Give one of the --oracle options."
        )
    if learner != "queries" and task.oracle is not None:
        raise InputError(f"the {learner} learner asks no oracle.", "Leave out one or the other.")
    if task.window is not None and learner != "substitutable":
        raise InputError(
            f"the {learner} learner takes no window.",
            "Leave out --window, or use --learner substitutable.",
        )
    if task.negative and (both := set(task.negative).intersection(task.corpus)):
        shown = [f'"{show(sentence, task.corpus.tokens)}"' for sentence in sorted(both)[:5]]
        raise InputError(
            f"the sample and the negative examples both hold {listed(shown, 'and')}.",
            "Take each out of one or the other.",
        )


def _without_negatives(grammar: Grammar, task: Task) -> Grammar:
    derived = list(compress(task.negative, grammar.accepts_all(task.negative)))
    if not derived:
        return grammar
    assert grammar.origin is not None
    basis = (
        f"{grammar.origin.basis}\nIt would have derived "
        f"{counted(len(derived), 'negative example')}, such as "
        f'"{show(derived[0], grammar.tokens)}". '
        "Just those are taken out: others like them remain."
    )
    origin = replace(grammar.origin, basis=basis, proven_minimal=False)
    return replace(without(grammar, derived), origin=origin)


def _in_binary_form(grammar: Grammar, task: Task) -> Grammar:
    from lattice.learn.minimal import minimise

    binary = minimise(grammar, binary=True, seed=task.seed, time_limit=task.time_limit)
    assert grammar.origin is not None
    assert binary.origin is not None
    basis = f"{grammar.origin.basis}\n{binary.origin.basis}"
    return replace(
        binary, origin=replace(binary.origin, learner=grammar.origin.learner, basis=basis)
    )
