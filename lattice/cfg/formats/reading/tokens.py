"""What a lexer generator does with tokens, said with rules and follow restrictions.

Tokens that compete are run as one automaton. A string is a token's if that token has the highest
priority of those that match it. The longest match wins, so a token may not be followed by a
character that would make it a longer one. Matches that are longer by several characters and not
by one, as a comment is beside `/`, are not seen: such text may have a second reading.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from lattice.cfg.formats.reading.definitions import END, Definitions
from lattice.cfg.formats.reading.expansion import Body, Expansion
from lattice.cfg.grammar import Nonterminal, Symbol, Terminal
from lattice.cfg.lexer import Lexer
from lattice.cfg.regular.automata import MAX_NESTING, Dfa, Nfa, explore
from lattice.cfg.regular.expressions import (
    ANY,
    Characters,
    Difference,
    Group,
    Lookaround,
    Part,
    Phrase,
    leaves_of,
    substituted,
)
from lattice.errors import LatticeError
from lattice.graphs import reachable
from lattice.progress import note, report
from lattice.wording import listed

MAX_LEXER_STATES = 50_000
MOST_WORDS = 1_000


def generated_lexer(definitions: Definitions) -> tuple[Lexer, Expansion]:
    """The lexer that ANTLR or lark would make."""
    _name_token_sets(definitions)
    expansion = Expansion(definitions)
    alphabet = expansion.alphabet
    used = {leaf.name for leaf in definitions.phrase_leaves() if isinstance(leaf, Nonterminal)}
    used |= set(definitions.skipped)
    rivals = defaultdict(list)
    for name in dict.fromkeys(definitions.tokens):
        if definitions.is_competitive or name in used:
            rivals[definitions.modes.get(name, "") if definitions.is_competitive else name].append(
                name
            )
    not_before: dict[Symbol, str] = {END: alphabet.letters(alphabet.anything)}
    literals: dict[Part, Phrase] = {}
    ends: dict[int, Body] = {alphabet.anything: ()}

    def end(allowed: int) -> Body:
        if allowed not in ends:
            ends[allowed] = (stop := expansion.helper("End", [()]),)
            not_before[stop] = alphabet.letters(~allowed)
        return ends[allowed]

    for names in rivals.values():
        for name, automaton in zip(names, _winning_strings(names, expansion), strict=True):
            if name not in used:
                continue
            text = "" if name in definitions.skipped else _only_string(automaton, alphabet.kinds)
            if text and Terminal(text) not in not_before:
                literals[Nonterminal(name)] = (Terminal(text),)
                not_before[Terminal(text)] = alphabet.letters(~automaton.labels[-1])
            else:
                expansion.add_automaton(Nonterminal(name), automaton.minimal(), end)
    if END.name in used:
        expansion.add(END.name, ())
    lexical = expansion.take()
    for lhs, phrase, _ in definitions.alternatives:
        if lhs not in definitions.lexical:
            expansion.add(lhs, substituted(phrase, literals.get))
    restrictions = {symbol: banned for symbol, banned in not_before.items() if banned}
    skipped = tuple(dict.fromkeys(definitions.skipped))
    return Lexer(expansion.take(), lexical, skipped, restrictions), expansion


def _name_token_sets(definitions: Definitions) -> None:
    """Among phrases, `.` is any token, `~X` is any other, and a range is a token of its own."""
    tokens = [Nonterminal(name) for name in definitions.tokens if name not in definitions.skipped]

    def named(part: Part) -> Phrase | None:
        if part == ANY or isinstance(part, Difference):
            excluded = set(leaves_of([part.excluded] if isinstance(part, Difference) else []))
            return (Group(tuple((token,) for token in tokens if token not in excluded)),)
        if isinstance(part, Characters):
            return (definitions.anonymous_token(repr(part.named), (part,)),)
        return None

    definitions.substitute_in_phrases(named)


def _winning_strings(names: Sequence[str], expansion: Expansion) -> Iterator[Dfa[int]]:
    """For each token, the strings that it wins, labelled with what may come after them."""
    alone = list(_automata(names, expansion))

    def successors(alive: tuple[tuple[int, int], ...]) -> dict[int, tuple[tuple[int, int], ...]]:
        moved = defaultdict(list)
        for token, state in alive:
            for kind, target in alone[token].moves[state].items():
                moved[kind].append((token, target))
        return {kind: tuple(own) for kind, own in moved.items()}

    start = tuple((token, 0) for token in range(len(names)))
    states, moves = explore(start, successors, MAX_LEXER_STATES, "lexer states")
    edge = expansion.alphabet.edge
    is_match = [any(alone[token].labels[q] & edge for token, q in alive) for alive in states]
    wins: list[dict[int, int]] = [{} for _ in names]
    sources = defaultdict(set)
    for state, alive in enumerate(states):
        taken = sum(1 << kind for kind, target in moves[state].items() if is_match[target])
        for token, own in alive:
            if state and (allowed := alone[token].labels[own] & ~taken):
                wins[token][state] = allowed
                taken |= allowed
        for target in moves[state].values():
            sources[target].add(state)
    for labels in wins:
        # From the virtual state -1, walk back to all the states that can still lead to a win.
        sources[-1] = set(labels)
        kept = sorted({0, *reachable(-1, sources.__getitem__)} - {-1})
        number = {state: place for place, state in enumerate(kept)}
        own_moves = [{k: number[t] for k, t in moves[q].items() if t in number} for q in kept]
        yield Dfa(own_moves, [labels.get(state, 0) for state in kept])


def _automata(names: Sequence[str], expansion: Expansion) -> Iterator[Dfa[int]]:
    nested: set[str] = set()
    for done, name in enumerate(names):
        report("tokens read", done, len(names))
        try:
            thompson = Nfa((Nonterminal(name),), expansion.alphabet, expansion.grouped)
            yield thompson.determinised(as_token=True).minimal()
        except LatticeError as error:
            error.cause = f"in the token {name}, {error.cause}"
            raise
        nested |= thompson.nested
    if nested:
        note(
            f"Within a token, {listed(sorted(nested), 'and')} may nest {MAX_NESTING} deep at most."
        )


def _only_string(automaton: Dfa[int], kinds: Sequence[str]) -> str:
    """The one string of an automaton that is a chain, and else nothing."""
    *before, last = automaton.moves
    is_chain = all([*moves.values()] == [state] for state, moves in enumerate(before, 1))
    if not is_chain or last or any(automaton.labels[:-1]):
        return ""
    text = "".join(kinds[kind] for moves in before for kind in moves)
    return text if len(text) == len(before) else ""


def words_of(phrase: Phrase, expansion: Expansion, depth: int = 0) -> list[str] | None:
    """The strings of a token, or None if they are too many for a grammar over words."""
    choices = []
    for part in phrase:
        match part:
            case Terminal(text):
                own: list[str] | None = [text]
            case Lookaround():
                own = [""]
            case Characters():
                own = list(expansion.alphabet.letters(expansion.alphabet.mask(part)))
            case Nonterminal(name) if depth < MAX_NESTING:
                own = words_of(
                    (Group(tuple(expansion.grouped.get(name, ()))),), expansion, depth + 1
                )
            case Group(alternatives, "" | "?" as mark):
                each = [words_of(inner, expansion, depth) for inner in alternatives]
                own = None if None in each else [w for words in each for w in words or ()]
                own = own and own + [""] * (mark == "?")
            case _:
                own = None
        if own is None or expansion.other in own:
            return None
        choices.append(own)
    if math.prod(map(len, choices)) > MOST_WORDS:
        return None
    return ["".join(pieces) for pieces in product(*choices)]
