r"""Comments that say what a notation cannot, so that lattice reads back what it wrote.

Some are for people too:

    # Over characters.
    # Tie: Close repeats the text of Open.
    # Tokens, within which nothing is skipped:
    # Skipped between tokens: Space Comment
    # Not followed by [a-z]: Name and every keyword
    # Not at the start: [\t ]
    # Name is never, in any case: else if

The others begin with a colon and hold JSON values:

    #: tokens "chars"
    #: terminal "<U+000A>", "\n"
    #: nonterminal "S_NP", "S\\NP"
    #: probabilities "S", 0.4, 0.6
    #: unknown "<unk>"
"""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lattice.cfg.formats.checks import is_weight
from lattice.cfg.formats.compact import Rules, parts_of
from lattice.cfg.formats.notation import bracketed
from lattice.cfg.formats.settings import settings_of
from lattice.cfg.grammar import Grammar, Nonterminal, Symbol, Terminal, Tie
from lattice.cfg.lexer import Lexer
from lattice.cfg.quoting import escaped, quoted
from lattice.cfg.regular.expressions import Characters, Part, Phrase, substituted
from lattice.errors import InputError
from lattice.progress import note
from lattice.tokens import Tokens

OVER = {"chars": "Over characters.", "words": "Over words."}
TOKENS_HEADING = "Tokens, within which nothing is skipped:"
EVERY_KEYWORD = "and every keyword"
ANY_CASE = ", in any case"
# This stands in EBNF, where it says more to a reader than `OVER` would.
SPACED_TERMINALS = "White space stands between the terminals."

_COMMENT = re.compile(r"^[^\S\n]*(?:(?:#|//)(.*?)|/\*(.*?)\*/)[^\S\n]*$", re.MULTILINE)


def remark(keyword: str, *values: object) -> str:
    """A remark that holds JSON values, without the sign that begins a comment."""
    return f": {keyword} {json.dumps(values)[1:-1]}"


def setting_remarks(grammar: Grammar, name: Callable[[str], str]) -> Iterator[str]:
    """The grammar's ties, and how it reads words."""
    for tie in grammar.ties:
        yield f" Tie: {name(tie.closing)} repeats the text of {name(tie.opening)}."
    yield from (remark(key, own) for key, own in settings_of(grammar).items() if key != "ties")


def is_keyword(text: str) -> bool:
    """Whether a literal token is a word."""
    return text[-1:].isalpha()


def keywords_in(phrases: Rules) -> list[Symbol]:
    """The literal tokens that are words."""
    parts = dict.fromkeys(part for own in phrases.values() for part in parts_of(own))
    return [part for part in parts if isinstance(part, Terminal) and is_keyword(part.text)]


def in_class(character: str) -> str:
    """A character as it stands between brackets in a printed grammar or a remark."""
    return escaped(character, "]^-")


def lexer_remarks(
    lexer: Lexer, name: Callable[[str], str | None], keywords: Sequence[Symbol]
) -> Iterator[str]:
    """What is skipped, and the follow restrictions of the symbols that have a `name`."""
    if lexer.skipped:
        yield f" Skipped between tokens: {' '.join(filter(None, map(name, lexer.skipped)))}"
    groups: dict[frozenset[str], list[Symbol]] = defaultdict(list)
    for symbol, banned in lexer.not_before.items():
        if banned and (isinstance(symbol, Terminal) or name(symbol.name)):
            groups[frozenset(banned)].append(symbol)
    for characters, symbols in groups.items():
        implied = set(keywords) if len(keywords) > 2 and set(keywords) <= set(symbols) else set()
        texts = [
            quoted(symbol.text) if isinstance(symbol, Terminal) else name(symbol.name) or ""
            for symbol in symbols
            if symbol not in implied
        ]
        listed = " ".join([*texts, *[EVERY_KEYWORD] * bool(implied)])
        yield f" Not followed by {bracketed(Characters.of(characters), in_class)}: {listed}"
    if lexer.not_first:
        yield f" Not at the start: {bracketed(Characters.of(lexer.not_first), in_class)}"
    for token, words in lexer.reserved.items():
        if name(token):
            case = ANY_CASE if lexer.ignores_case else ""
            yield f" {name(token)} is never{case}: {' '.join(words)}"


class Remarks:
    """The remarks that a text holds. `printed_over` also shows that lattice laid out the rules."""

    def __init__(self, text: str) -> None:
        self.printed_over: Tokens | None = None
        self.tokens: Tokens | None = None
        self.texts: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.probabilities: dict[str, list[float]] = {}
        self.settings: dict[str, Any] = {}
        self._tied: list[tuple[str, str]] = []
        self.tokens_begin: float = math.inf
        self.skipped = self.not_first = ""
        self.not_before: list[tuple[str, str]] = []
        self.reserved: dict[str, tuple[str, ...]] = {}
        self.ignores_case = False
        for found in _COMMENT.finditer(text):
            comment = (found[1] or found[2] or "").strip()
            if not comment.startswith(":"):
                self._read_sentence(comment, found.start())
            elif not self._read_values(*comment[1:].strip().partition(" ")[::2]):
                line = text.count("\n", 0, found.start()) + 1
                raise InputError("this `#:` comment is damaged.", "Mend or delete it.", line=line)

    @property
    def ties(self) -> tuple[Tie, ...]:
        """The ties, between nonterminals by their true names."""
        return tuple(Tie(self.names.get(a, a), self.names.get(z, z)) for a, z in self._tied)

    @property
    def has_lexer(self) -> bool:
        """Whether the rules are divided into phrases and tokens."""
        return self.tokens_begin < math.inf

    def _read_sentence(self, comment: str, place: int) -> None:
        class_of = r"(\[(?:\\.|[^\]\\])+\])"
        if comment in (OVER["words"], SPACED_TERMINALS):
            self.printed_over = "words"
        elif comment == OVER["chars"]:
            self.printed_over = "chars"
        elif comment == TOKENS_HEADING:
            self.printed_over, self.tokens_begin = "chars", place
        elif found := re.fullmatch(r"Tie: ⟨?(.+?)⟩? repeats the text of ⟨?(.+?)⟩?\.", comment):
            self._tied.append((found[2], found[1]))
        elif found := re.fullmatch("Skipped between tokens: (.*)", comment):
            self.skipped = found[1]
        elif found := re.fullmatch(f"Not followed by {class_of}: (.*)", comment):
            self.not_before.append((found[1], found[2]))
        elif found := re.fullmatch(f"Not at the start: {class_of}", comment):
            self.not_first = found[1]
        elif found := re.fullmatch(f"⟨?(.+?)⟩? is never({ANY_CASE})?: (.*)", comment):
            self.reserved[found[1]], self.ignores_case = tuple(found[3].split()), bool(found[2])

    def _read_values(self, keyword: str, arguments: str) -> bool:
        """Whether the remark is sound. Those of other programs are."""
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
            case "unknown" | "preprocessing", [value]:
                self.settings[keyword] = value
            case _:
                return keyword not in ("tokens", "terminal", "nonterminal", "probabilities")
        return True

    def restored(
        self, alternatives: Sequence[tuple[str, Phrase, float | None]]
    ) -> Iterator[tuple[str, Phrase, float | None]]:
        """The alternatives with their true names, terminals and probabilities."""
        counts = Counter(lhs for lhs, _, _ in alternatives)
        shares = {}
        for name, numbers in self.probabilities.items():
            if len(numbers) == counts[name]:
                shares[name] = iter(numbers)
            else:
                note(f"The rules of {name} no longer match their probabilities, which are ignored.")
        for lhs, phrase, probability in alternatives:
            meant = substituted(phrase, self._meant) if self.texts or self.names else phrase
            yield (
                self.names.get(lhs, lhs),
                meant,
                next(shares[lhs]) if lhs in shares else probability,
            )

    def _meant(self, part: Part) -> Phrase | None:
        if isinstance(part, Terminal):
            return (Terminal(self.texts.get(part.text, part.text)),)
        if isinstance(part, Nonterminal):
            return (Nonterminal(self.names.get(part.name, part.name)),)
        return None
