"""A trained model as a probabilistic grammar.

    FromPhrase^2 → From^4 Rest·7            a state of a node, with a chooser for each slot
    Rest·7       → Rest·12 | λ | Rest·3     a chooser: states, the end, or the back-off to its kind
    Rest·3       → Rest·20 | λ | Rest·1     a kind: labels, the end, or the back-off to any class
    Rest·20      → Rest·12 | Rest·13        a label: its states

A tree shows only phrases and word classes, without their states. The rest are helpers.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.labels import helper_name, variant_name
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Ints
from lattice.learn.mdl.text.model import Model, Smoothed
from lattice.learn.mdl.text.trees import EDGE, START, Kind, Label, Slot
from lattice.learn.naming import spelled, unused_name


class State(NamedTuple):
    """A nonterminal: a label's node, or just its chunk, or a slot's chooser, in one state."""

    of: Label | Slot
    number: int
    is_chunk: bool = False


# A nonterminal is a `State`, a `Label`, a `Kind` or this. A terminal is a `Terminal`.
ANY_CLASS = "any class"
Choices = dict[Hashable, dict[tuple[Hashable, ...], float]]


def as_grammar(
    model: Model, smoothed: Smoothed, corpus: Corpus, classes: Ints, mirrored: bool
) -> Grammar:
    """The grammar, which derives every string of words. If `mirrored`, so are its rules."""
    choices = _choices(model, smoothed, corpus.vocabulary)
    _add_any_class(choices, int(classes.max()) + 1)
    _add_unknown(choices, corpus, classes)
    stems, copies = _class_names(corpus, classes), Counter[str]()
    names: dict[Hashable, str] = {State(START, 0): "S"}
    waiting, rules = list(names), []

    def symbol(key: Hashable) -> Symbol:
        while len(choices.get(key, ())) == 1 and len(only := next(iter(choices[key]))) == 1:
            if isinstance(only[0], Terminal):
                break
            key = only[0]
        if isinstance(key, Terminal):
            return key
        if key not in names:
            stem = _category(key, stems)
            copies[stem] += 1
            number = copies[stem]
            names[key] = variant_name(stem, number) if stem else helper_name("Rest", number)
            waiting.append(key)
        return Nonterminal(names[key])

    for key in waiting:
        total = sum(choices[key].values())
        for body, probability in sorted(choices[key].items(), key=lambda choice: -choice[1]):
            rhs = tuple(map(symbol, body))
            share = probability / total
            rules.append(Rule(names[key], rhs[::-1] if mirrored else rhs, share))
    return Grammar("S", rules, corpus.tokens, unknown=settings.UNKNOWN)


def _class_names(corpus: Corpus, classes: Ints) -> list[str]:
    """Each class is named after its commonest word."""
    order, names = np.argsort(-corpus.frequencies, kind="stable"), list[str]()
    for word in order[np.unique(classes[order], return_index=True)[1]]:
        stem = spelled((corpus.vocabulary[word],), "words")
        names.append(unused_name(stem, {"S", *corpus.vocabulary, *names}))
    return names


def _category(key: Hashable, stems: list[str]) -> str:
    """What a tree calls a nonterminal, or "" if it does not show it."""
    if isinstance(key, State) and isinstance(key.of, Label):
        is_shown = key.of.is_phrase or key.is_chunk
        return unused_name(f"{stems[key.of.classes[0]]}Phrase", stems) if is_shown else ""
    kind = key.of.kind if isinstance(key, State) and isinstance(key.of, Slot) else key
    return stems[kind.of_class] if isinstance(kind, Kind) and kind.is_word else ""


def _choices(model: Model, smoothed: Smoothed, words: Sequence[str]) -> Choices:
    latent = model.latent
    choices: Choices = defaultdict(dict)

    def body(label: Label | int, state: int | None) -> tuple[Hashable, ...]:
        if isinstance(label, Label):
            return (label if state is None else State(label, state),)
        return () if label == EDGE else (Terminal(words[label]),)

    for at in np.flatnonzero((smoothed.direct > 0) | (latent.row == 0)).tolist():
        slot, label = model.slots[latent.slot[at]], model.labels[latent.label[at]]
        outcome = body(label, int(latent.column[at]))
        if direct := float(smoothed.direct[at]):
            choices[State(slot, int(latent.row[at]))][outcome] = direct
        if by_kind := float(smoothed.by_kind[model.in_kind[at]]):
            choices[slot.kind][body(label, None)] = by_kind
        if isinstance(label, Label):
            choices[label][outcome] = float(smoothed.by_label[model.state[at]])
    for at in np.unique(latent.chooser, return_index=True)[1].tolist():
        slot, state = model.slots[latent.slot[at]], int(latent.row[at])
        if slot.kind.is_word and len(choices[slot.kind]) == 1:
            choices[State(slot, state)] = {}
        choices[State(slot, state)][slot.kind,] = float(smoothed.backoff[latent.chooser[at]])
        if slot.label and not slot.kind.is_word:
            _add_node(choices, slot.label, state, State(slot, state))
    return choices


def _add_node(choices: Choices, label: Label, state: int, rest: State) -> None:
    slots = [Slot(label, at, Kind(of_class, True)) for at, of_class in enumerate(label.classes)]
    chunk = tuple([State(slot, state) for slot in slots])
    if len(chunk) > 1:
        choices[State(label, state, is_chunk=True)] = {chunk: 1.0}
        chunk = (State(label, state, is_chunk=True),)
    choices[State(label, state)] = {(rest, *chunk) if label.comes_last else (*chunk, rest): 1.0}


def _add_any_class(choices: Choices, classes: int) -> None:
    """Let any class follow any other, the more likely the more classes it was seen to follow."""
    follows = np.full(classes + 1, 0.1)
    for of_class in range(EDGE, classes):
        options = choices[Kind(of_class, False)]
        for body in options:
            follows[body[0].classes[0] if body and isinstance(body[0], Label) else EDGE] += 1
        options[ANY_CLASS,] = max(1 - sum(options.values()), 1e-3)
    *onward, choices[ANY_CLASS][()] = (follows / follows.sum()).tolist()
    for of_class, probability in enumerate(onward):
        choices[ANY_CLASS][Kind(of_class, True), Kind(of_class, False)] = probability


def _add_unknown(choices: Choices, corpus: Corpus, classes: Ints) -> None:
    """A class is as likely to hold a new word as one of those that were seen once."""
    once, sizes = np.bincount(classes, corpus.frequencies == 1), np.bincount(classes)
    for of_class in np.flatnonzero(sizes >= min(settings.OPEN_CLASS, sizes.max())).tolist():
        words, unknown = choices[Kind(of_class, True)], (Terminal(settings.UNKNOWN),)
        share = float(once[of_class] / (2 * sizes[of_class])) + settings.UNKNOWN_USES
        words[unknown] = words.get(unknown, 0) + share
