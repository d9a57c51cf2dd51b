"""What happens around every learner: its task is checked, and its grammar finished."""

import importlib
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

from lattice.budget import Budget
from lattice.cfg.analysis import children
from lattice.cfg.grammar import Grammar, Nonterminal, Origin
from lattice.errors import InputError, check_choice
from lattice.learn import Learner
from lattice.learn.difference import without
from lattice.learn.naming import named
from lattice.learn.task import Task
from lattice.tokens import show
from lattice.wording import counted, listed


def run(learner: Learner, task: Task, skip_rejected: bool = False) -> Grammar:
    """The learner's grammar, in the form asked for and with readable names."""
    _check(learner, task)
    if task.oracle is None:
        return _learn(learner, task)
    from lattice.learn.with_oracle import learn_and_test

    return learn_and_test(partial(_learn, learner), task, skip_rejected)


def shortfall(origin: Origin) -> str:
    """What a reader must know before the rules, if anything: that they miss a part of the input."""
    if origin.sentences is not None and origin.explained != origin.sentences:
        noun = "seed" if origin.learner == "queries" else "different sentence"
        return f"Explained {origin.explained:,} of {counted(origin.sentences, noun)}."
    return "This grammar does not fit the sample." if origin.fits is False else ""


def _learn(learner: Learner, task: Task) -> Grammar:
    clock = Budget(time_limit=task.time_limit)
    grammar: Grammar = importlib.import_module(f"lattice.learn.{learner}").learn(task)
    assert grammar.origin is not None
    if grammar.origin.explained is None:
        sample = list(task.corpus.counts())
        explained = sum(_without_listed(grammar).accepts_all(sample))
        grammar = _with_origin(grammar, explained=explained, sentences=len(sample))
    if task.negative:
        grammar = _without_negatives(grammar, task)
    if task.binary:
        grammar = _in_binary_form(grammar, task.seed, clock.seconds_left)
    # One that comes with examples has its names already.
    grammar = grammar if grammar.examples else named(grammar)
    return replace(grammar, preprocessing=task.corpus.preprocessing)


def _with_origin(grammar: Grammar, **changes: Any) -> Grammar:
    assert grammar.origin is not None
    return replace(grammar, origin=replace(grammar.origin, **changes))


def _without_listed(grammar: Grammar) -> Grammar:
    """Less the rules that spell out a whole sentence and are a part of no other."""
    if any(Nonterminal(grammar.start) in rule.rhs for rule in grammar.rules):
        return grammar
    rules = [rule for rule in grammar.rules if rule.lhs != grammar.start or any(children(rule))]
    return replace(grammar, rules=rules)


def _check(learner: Learner, task: Task) -> None:
    check_choice("learner", learner, Learner)
    if not task.corpus:
        raise InputError("there are no sentences to learn from.")
    if learner == "queries" and task.oracle is None:
        raise InputError(
            "the queries learner needs an oracle.", "Give one of the --oracle options."
        )
    if learner != "queries" and task.oracle is not None:
        raise InputError(f"the {learner} learner asks no oracle.", "Leave out one or the other.")
    given = {
        "--window": (task.window, "substitutable"),
        "--dictionary": (task.dictionary, "queries"),
        "--grammar": (task.grammar, "queries"),
    }
    for option, (value, taker) in given.items():
        if value and learner != taker:
            raise InputError(
                f"the {learner} learner takes no {option}.",
                f"Leave it out, or use the {taker} learner.",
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


def _in_binary_form(grammar: Grammar, seed: int, time_limit: float | None) -> Grammar:
    from lattice.learn.minimal import minimise

    binary = minimise(grammar, binary=True, seed=seed, time_limit=time_limit)
    assert grammar.origin is not None
    assert binary.origin is not None
    basis = f"{grammar.origin.basis}\n{binary.origin.basis}".strip()
    origin = replace(grammar.origin, basis=basis, proven_minimal=binary.origin.proven_minimal)
    return replace(binary, origin=origin)
