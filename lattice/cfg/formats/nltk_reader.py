"""NLTK's notation, `.cfg`: `S -> 'a' S 'b' | 'a' 'b'`, with or without `[0.5]` after each rule.

NLTK's quotes know no escapes and its names are narrow, and its `CFG` class refuses probabilities.
What it cannot say is therefore put in comments that begin with `#:`, which NLTK skips:

    #: tokens "chars"
    #: terminal "<U+000A>", "\\n"
    #: nonterminal "S_NP", "S\\\\NP"
    #: probabilities "S", 0.4, 0.6
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from lattice.cfg.formats.checks import checked_grammar, is_weight
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.errors import InputError
from lattice.files import FilePath
from lattice.progress import note
from lattice.tokens import Tokens

NAME = r"[\w/](?:[\w/^<>]|-(?!>))*"
_HEAD = re.compile(rf"({NAME})\s*(?:->|→)")
_PIECE = re.compile(
    rf"""\s*(?:(?P<name>{NAME})|'(?P<single>[^']*)'|"(?P<double>[^"]*)"|(?P<bar>\|)"""
    r"|\[\s*(?P<probability>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*\]|(?P<end>#.*|$))"
)
_EXAMPLE = "A rule looks like this: S -> 'a' S 'b' | 'a' 'b'"


def parse_cfg(text: str, tokens: Tokens | None = None, path: FilePath | None = None) -> Grammar:
    """The grammar in the text. `tokens` applies unless the text states its own."""
    draft = _Draft()
    for number, line in _logical_lines(text):
        try:
            draft.read(line)
        except InputError as error:
            error.path, error.line = path, number
            raise
    if not draft.rules:
        raise InputError("there is no rule.", _EXAMPLE, path=path)
    start = draft.start or draft.rules[0].lhs
    start = draft.names.get(start, start)
    return checked_grammar(start, list(draft.restored_rules()), draft.tokens, tokens, path)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines with their numbers. One that ends in a backslash goes on in the next."""
    begun, first = "", 1
    for number, line in enumerate([*re.split(r"\r?\n" if "\n" in text else "\r", text), ""], 1):
        line = begun + line.strip()
        first = first if begun else number
        if line.endswith("\\") and not line.startswith("#"):
            begun = line[:-1] + " "
        else:
            begun = ""
            yield first, line


@dataclass
class _Draft:
    """What the lines so far have said."""

    start: str | None = None
    tokens: Tokens | None = None
    rules: list[Rule] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    probabilities: dict[str, list[float]] = field(default_factory=dict)

    def read(self, line: str) -> None:
        if line.startswith("#:"):
            self._read_remark(line[2:].strip())
        elif line.startswith("%"):
            if not (directive := re.fullmatch(rf"%\s*start\s+({NAME})", line)):
                raise InputError("the only directive is %start, followed by one nonterminal.")
            self.start = directive[1]
        elif line.startswith("|") and self.rules:
            self.rules += _alternatives(self.rules[-1].lhs, line, 1)
        elif head := _HEAD.match(line):
            self.rules += _alternatives(head[1], line, head.end())
        elif line and not line.startswith("#"):
            raise InputError("expected a nonterminal and then ->.", _EXAMPLE)

    def _read_remark(self, remark: str) -> None:
        keyword, _, arguments = remark.partition(" ")
        if keyword not in ("tokens", "terminal", "nonterminal", "probabilities"):
            return
        try:
            values = json.loads(f"[{arguments}]")
        except (ValueError, RecursionError):
            values = []
        match keyword, values:
            case "tokens", ["words" | "chars" as tokens]:
                self.tokens = tokens
            case "terminal", [str(written), str(meant)]:
                self.texts[written] = meant
            case "nonterminal", [str(written), str(meant)]:
                self.names[written] = meant
            case "probabilities", [str(name), *numbers] if all(map(is_weight, numbers)):
                self.probabilities[name] = numbers
            case _:
                raise InputError(f"this `#: {keyword}` comment is damaged.", "Mend or delete it.")

    def restored_rules(self) -> Iterator[Rule]:
        """The rules with what the comments add to them."""
        counts = Counter(rule.lhs for rule in self.rules)
        shares = {}
        for name, numbers in self.probabilities.items():
            if len(numbers) == counts[name]:
                shares[name] = iter(numbers)
            else:
                note(f"The rules of {name} no longer match their probabilities, which are ignored.")
        for rule in self.rules:
            probability = next(shares[rule.lhs]) if rule.lhs in shares else rule.probability
            rhs = tuple(map(self._meant, rule.rhs)) if self.texts or self.names else rule.rhs
            yield Rule(self.names.get(rule.lhs, rule.lhs), rhs, probability)

    def _meant(self, symbol: Symbol) -> Symbol:
        if isinstance(symbol, Terminal):
            return Terminal(self.texts.get(symbol.text, symbol.text))
        return Nonterminal(self.names.get(symbol.name, symbol.name))


def _alternatives(lhs: str, line: str, position: int) -> Iterator[Rule]:
    rhs: list[Symbol] = []
    probability = None
    while piece := _PIECE.match(line, position):
        position = piece.end()
        match piece.lastgroup:
            case "name":
                rhs.append(Nonterminal(piece["name"]))
            case "single" | "double" as quotes:
                rhs.append(Terminal(piece[quotes]))
            case "probability":
                probability = float(piece["probability"])
                if probability > 1:
                    raise InputError(f"the probability {piece['probability']} is more than 1.")
            case ending:
                yield Rule(lhs, tuple(rhs), probability)
                if ending == "end":
                    return
                rhs, probability = [], None
    found = line[position:].lstrip()[0]
    if found in "'\"":
        raise InputError(f"a terminal opens with {found} and is never closed.")
    raise InputError(
        f"found {found!r} where a symbol should be.",
        "Put terminals in quotes. There are no groups or repetition marks in this notation.",
    )
