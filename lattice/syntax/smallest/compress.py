"""Rewrites that make a grammar smaller and cannot change its language.

Each is a fold or an unfold: name a repeated sequence (as Re-Pair does; Larsson and Moffat 1999),
name a set of alternatives that fill the same frames, merge nonterminals that have the same rules,
and inline one that costs more than it saves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.cfg.transform import trim
from lattice.progress import report

# A terminal is its text and a nonterminal is a number. The start is number 0.
Body = tuple[str | int, ...]
Bodies = dict[int, dict[Body, None]]

# Longer repeats are found in several passes, and longer rules are framed once they have shrunk.
LONGEST_REPEAT = 16
LONGEST_FRAMED = 40
MAX_STEPS = 12_000_000


class Frame(NamedTuple):
    """A rule with a hole in it."""

    head: int
    before: Body
    after: Body


def compress_grammar(grammar: Grammar, budget: Budget | None = None) -> Grammar:
    """A grammar of the same language that is no larger. A step of the budget is one symbol read.

    >>> grammar = Grammar.from_text("S -> 'a' 'b' 'c' 'd' | 'a' 'b' 'c' 'e' | 'a' 'b' 'c' 'f'")
    >>> print(compress_grammar(grammar))
    S → a b c N1
    N1 → d | e | f
    """
    budget = budget or Budget(MAX_STEPS)
    grammar = trim(grammar)
    numbers = {name: number for number, name in enumerate(grammar.nonterminals)}
    bodies: Bodies = {number: {} for number in numbers.values()}
    for rule in grammar.rules:
        body = tuple(s.text if isinstance(s, Terminal) else numbers[s.name] for s in rule.rhs)
        bodies[numbers[rule.lhs]][body] = None
    fresh = count(len(bodies))
    bodies = _inlined(_merged(bodies))
    while not budget.exhausted:
        size = _size(bodies)
        report("compressing", budget.spent)
        budget.spend(size)
        _fold(bodies, fresh)
        bodies = _inlined(_merged(bodies))
        if _size(bodies) == size:
            break
    names = {number: f"N{place}" if place else "S" for place, number in enumerate(bodies)}
    rules = [
        Rule(
            names[head],
            tuple(Terminal(s) if isinstance(s, str) else Nonterminal(names[s]) for s in body),
        )
        for head, own in bodies.items()
        for body in own
    ]
    return trim(Grammar("S", rules, grammar.tokens))


def _size(bodies: Bodies) -> int:
    return sum(map(_cost, bodies.values()))


def _cost(alternatives: Iterable[Body]) -> int:
    return sum(1 + len(body) for body in alternatives)


def _merged(bodies: Bodies) -> Bodies:
    """Merge nonterminals that have the same rules, each reading itself for the other."""
    while True:
        first: dict[frozenset[Body], int] = {}
        same: dict[str | int, int] = {}
        for head, own in bodies.items():
            key = frozenset(
                tuple(-1 if s == head else s for s in b) if head in b else b for b in own
            )
            if first.setdefault(key, head) != head:
                same[head] = first[key]
        if not same:
            return bodies
        bodies = {
            head: {tuple(same.get(s, s) for s in body): None for body in own}
            for head, own in bodies.items()
            if head not in same
        }


def _inlined(bodies: Bodies) -> Bodies:
    """Put a nonterminal's alternatives in its place wherever that is no larger."""
    users: dict[str | int, set[tuple[int, Body]]] = defaultdict(set)

    def put(head: int, body: Body) -> None:
        if body != (head,):
            bodies[head][body] = None
            for symbol in body:
                if symbol in bodies:
                    users[symbol].add((head, body))

    def remove(head: int, body: Body) -> None:
        del bodies[head][body]
        for symbol in body:
            if symbol in bodies:
                users[symbol].discard((head, body))

    for head, own in list(bodies.items()):
        bodies[head] = {}
        for body in own:
            put(head, body)
    for name in reversed(list(bodies)):
        alternatives, uses = list(bodies[name]), users[name]
        if name and _inlining_pays(name, alternatives, uses):
            for body in alternatives:
                remove(name, body)
            for head, body in sorted(uses, key=repr):
                remove(head, body)
                for filler in alternatives:
                    put(head, tuple(t for s in body for t in (filler if s == name else (s,))))
            del bodies[name]
    if len(bodies[0]) == 1 and len(only := next(iter(bodies[0]))) == 1 and only[0] in bodies:
        bodies[0] = bodies[only[0]]
        return _merged_into_start(bodies, only[0])
    return bodies


def _merged_into_start(bodies: Bodies, name: str | int) -> Bodies:
    return {
        head: {tuple(0 if s == name else s for s in body): None for body in own}
        for head, own in bodies.items()
        if head != name
    }


def _inlining_pays(name: int, alternatives: list[Body], uses: set[tuple[int, Body]]) -> bool:
    cost, number = _cost(alternatives), len(alternatives)
    growth = 0
    for head, body in uses:
        times = body.count(name)
        if head == name or (times > 1 and number > 1):
            return False
        growth += (number - 1) * (1 + len(body)) + times * (cost - 2 * number)
    return growth <= cost


def _fold(bodies: Bodies, fresh: Iterator[int]) -> None:
    """Make the folds that save most. Those that save much less wait, as these may spoil them."""
    repeats, classes = _repeats(bodies), _classes(bodies)
    most_by_repeat = max(repeats.values(), default=0)
    most_by_class = max((saving for saving, _, _ in classes), default=0)
    if most_by_repeat > most_by_class:
        least = max(most_by_class, most_by_repeat // 2)
        _name_repeats(bodies, {body: n for body, n in repeats.items() if n > least}, least, fresh)
    else:
        least = most_by_class // 2
        names = {frozenset(own): head for head, own in bodies.items()}
        for saving, fillers, frames in sorted(classes, key=lambda found: -found[0]):
            name = names.get(frozenset(fillers))
            if saving > least and (name is None or bodies[name].keys() == set(fillers)):
                _name_class(bodies, fillers, frames, name, least, fresh)


def _repeats(bodies: Bodies) -> dict[Body, int]:
    """What naming each repeated sequence would save, where that is anything."""
    savings: dict[Body, int] = {}
    named = {body for own in bodies.values() if len(own) == 1 for body in own}
    places = [(body, i) for own in bodies.values() for body in own for i in range(len(body) - 1)]
    for length in range(2, LONGEST_REPEAT + 1):
        found: dict[Body, list[tuple[Body, int]]] = defaultdict(list)
        for body, start in places:
            if start + length <= len(body):
                found[body[start : start + length]].append((body, start))
        places = []
        for sequence, where in found.items():
            if len(where) > 1:
                places += where
                saving = _saving(sequence, len(_apart(where, length)), sequence in named)
                if saving > 0:
                    savings[sequence] = saving
    return savings


def _apart(places: list[tuple[Body, int]], length: int) -> list[tuple[Body, int]]:
    """The occurrences that do not overlap the one before."""
    kept = places[:1]
    for body, start in places[1:]:
        if body is not kept[-1][0] or not kept[-1][1] < start < kept[-1][1] + length:
            kept.append((body, start))
    return kept


def _saving(sequence: Body, times: int, is_named: bool) -> int:
    return times * (len(sequence) - 1) - (len(sequence) - 1 if is_named else len(sequence) + 1)


def _name_repeats(
    bodies: Bodies, savings: dict[Body, int], least: int, fresh: Iterator[int]
) -> None:
    rules = [(head, list[str | int | None](body)) for head, own in bodies.items() for body in own]
    named = {body for own in bodies.values() if len(own) == 1 for body in own}
    places: dict[tuple[str | int | None, ...], list[tuple[int, int]]] = defaultdict(list)
    for number, (_, symbols) in enumerate(rules):
        for start in range(len(symbols) - 1):
            places[symbols[start], symbols[start + 1]].append((number, start))
    for sequence in sorted(savings, key=lambda sequence: -savings[sequence]):
        wanted, intact = list(sequence), [(-1, 0)]
        for number, start in places[sequence[:2]]:
            is_clear = (number, start - len(wanted)) >= intact[-1]
            if is_clear and rules[number][1][start : start + len(wanted)] == wanted:
                intact.append((number, start))
        if _saving(sequence, len(intact) - 1, sequence in named) > least:
            name = next(fresh)
            rules.append((name, list(sequence)))
            # Padding keeps the other places in the rule where they were.
            for number, start in intact[1:]:
                rules[number][1][start : start + len(wanted)] = [name, *[None] * (len(wanted) - 1)]
    for head, _ in rules:
        bodies[head] = {}
    for head, symbols in rules:
        bodies[head][tuple(s for s in symbols if s is not None)] = None


def _frames(bodies: Bodies) -> dict[Frame, list[Body]]:
    """The frames that two or more rules share, with what fills them."""
    fillers: dict[Frame, list[Body]] = defaultdict(list)
    for head, own in bodies.items():
        short = [body for body in own if len(body) <= LONGEST_FRAMED]
        for before, group in _sharing(short, 1):
            for after, rests in _sharing([body[len(before) :] for body in group], -1):
                fillers[Frame(head, before, after)] = [r[: len(r) - len(after)] for r in rests]
    return fillers


def _sharing(group: list[Body], direction: int) -> Iterator[tuple[Body, list[Body]]]:
    """Each prefix (1) or suffix (-1) that two or more bodies have, with those bodies."""
    waiting: list[tuple[Body, list[Body]]] = [((), group)] if len(group) > 1 else []
    for shared, group in waiting:
        yield shared[::direction], group
        place = len(shared) if direction > 0 else ~len(shared)
        branches: dict[str | int, list[Body]] = defaultdict(list)
        for body in group:
            if len(body) > len(shared):
                branches[body[place]].append(body)
        waiting += [((*shared, s), branch) for s, branch in branches.items() if len(branch) > 1]


def _classes(bodies: Bodies) -> list[tuple[int, list[Body], list[Frame]]]:
    """Each frame's fillers, with all the frames that take them, and what naming them would save."""
    fillers = _frames(bodies)
    frames = list(fillers)
    names = {frozenset(own): head for head, own in bodies.items()}
    taking: dict[Body, set[int]] = defaultdict(set)
    for number, own in enumerate(fillers.values()):
        for filler in own:
            taking[filler].add(number)
    found = []
    for key, own in {frozenset(own): own for own in fillers.values()}.items():
        common = set.intersection(*sorted((taking[filler] for filler in own), key=len))
        name = names.get(key)
        shared = [frames[n] for n in sorted(common) if frames[n].head != name]
        saving = _class_saving(own, shared, name)
        if saving > 0:
            found.append((saving, own, shared))
    return found


def _class_saving(fillers: list[Body], frames: list[Frame], name: int | None) -> int:
    cost = _cost(fillers)
    around = sum(len(frame.before) + len(frame.after) for frame in frames)
    return (len(fillers) - 1) * around + len(frames) * (cost - 2) - (cost if name is None else 0)


def _name_class(
    bodies: Bodies,
    fillers: list[Body],
    frames: list[Frame],
    name: int | None,
    least: int,
    fresh: Iterator[int],
) -> None:
    taken: Counter[tuple[int, Body]] = Counter()
    intact = []
    for frame in frames:
        rules = [(frame.head, frame.before + filler + frame.after) for filler in fillers]
        if all(body in bodies[head] and not taken[head, body] for head, body in rules):
            taken.update(rules)
            intact.append(frame)
    if _class_saving(fillers, intact, name) > least:
        if name is None:
            name = next(fresh)
            bodies[name] = dict.fromkeys(fillers)
        for head, body in taken:
            del bodies[head][body]
        for head, before, after in intact:
            bodies[head][(*before, name, *after)] = None
