"""ANTLR 4's notation. Labels, arguments and actions do not change the language, and are skipped."""

import re
from functools import reduce
from pathlib import Path

from lattice.cfg.formats.reading.definitions import END, Definitions
from lattice.cfg.formats.reading.escapes import bracketed_class, unescaped
from lattice.cfg.formats.reading.parser import Dialect, Token
from lattice.cfg.grammar import Nonterminal, Terminal
from lattice.cfg.regular.expressions import (
    ANY,
    EDGE,
    Characters,
    Group,
    Lookaround,
    Part,
    Phrase,
    in_any_case,
    leaves_of,
    substituted,
)
from lattice.errors import InputError, errors_in
from lattice.files import FilePath, read_text
from lattice.progress import note
from lattice.wording import listed

_COMMENT = r"//.*|/\*[\s\S]*?\*/"
_STRING = r"'(?:\\.|[^'\\\n])*'"
_IN_ACTION = rf"""{_COMMENT}|{_STRING}|"(?:\\.|[^"\\\n])*"|[^{{}}]"""
_ACTION = reduce(lambda inner, _: rf"\{{(?:{_IN_ACTION}|{inner})*+\}}", range(12), "(?!)")
_GAP = rf"(?:\s|{_COMMENT})*+"
_ARGUMENTS = r"\[(?:[^\[\]]|\[[^\]]*\])*\]"
_PREQUEL = (
    rf"(?:returns|locals)?\s*{_ARGUMENTS}|throws\s+[\w\s,.]+?(?=[:@]|locals|options)"
    rf"|(?:options|@\w+)\s*{_ACTION}"
)
_PATTERNS = {
    "skip": rf"\s+|{_COMMENT}|(?:lexer\s+|parser\s+)?grammar\s+\w+\s*;|@[\w:]+\s*{_ACTION}"
    rf"|channels\s*{_ACTION}|(?:catch\s*{_ARGUMENTS}|finally)\s*{_ACTION}"
    r"|#\s*\w+|\w+\s*\+?=|<[^>]*>",
    "options": rf"options\s*{_ACTION}",
    "declared": rf"tokens\s*{_ACTION}",
    "imports": r"import\s+[\w\s,=]+;",
    "mode": r"mode\s+\w+\s*;",
    "head": rf"(?P<fragment>fragment\b{_GAP})?(?:(?:public|private|protected)\s+)?"
    rf"(?P<defined>\w+){_GAP}(?:(?:{_PREQUEL}){_GAP})*:",
    "commands": r"->(?:\s*,?\s*\w+(?:\s*\([^)]*\))?)+",
    "action": rf"{_ACTION}\??",
    "end": ";",
    "string": _STRING,
    "set": r"\[(?:\\.|[^\]\\])*\]",
    "range": r"\.\.",
    "any": r"\.",
    "not": "~",
    "name": r"\w+",
}


def read_antlr(text: str, definitions: Definitions, path: FilePath | None) -> None:
    """Add the rules of a .g4 file, and those of the files beside it that it names."""
    dialect = _Antlr(definitions)
    dialect.read(text)
    done = set()
    while dialect.wanted:
        name = dialect.wanted.pop(0)
        if name not in done:
            done.add(name)
            dialect.read_beside(Path(path or "").with_name(f"{name}.g4") if path else Path(name))
    dialect.finish()


class _Antlr(Dialect):
    def __init__(self, definitions: Definitions) -> None:
        super().__init__(definitions, _PATTERNS)
        definitions.is_competitive = True
        self.wanted: list[str] = []
        self._head = self._mode = ""
        self._ignores_case = False
        self._case_options: dict[str, bool] = {}
        self._aliases: list[tuple[str, str]] = []
        self._guarded: dict[str, None] = {}

    def read_beside(self, path: Path) -> None:
        """Read an imported grammar, whose rules give way to those that are already there."""
        definitions, self._mode = self.definitions, ""
        known, count = set(definitions.heads), len(definitions.alternatives)
        with errors_in(path):
            self.read(read_text(path).replace("\r\n", "\n"))

        new = definitions.alternatives[count:]
        definitions.alternatives[count:] = [own for own in new if own.lhs not in known]

    def token(self, kind: str, found: re.Match[str]) -> Token | None:
        text = found[0]
        match kind:
            case "head":
                return self._begin(found)
            case "string":
                return Token(kind, unescaped(text[1:-1]))
            case "set":
                # In a parser rule, brackets hold the arguments of a call.
                is_class = self._head[:1].isupper()
                members = text[1:-1].replace("#x", r"\#x")
                return Token("part", bracketed_class(members)) if is_class else None
            case "any":
                return Token("part", ANY)
            case "name":
                return Token("part", END if text == "EOF" else Nonterminal(text))
            case "action" | "commands" | "options" | "declared" | "imports" | "mode":
                self._setting(kind, re.sub(_COMMENT, "", text) if kind != "action" else text)
                return None
        return super().token(kind, found)

    def _begin(self, found: re.Match[str]) -> Token:
        self._head = name = found["defined"]
        if name[0].isupper() and name not in self.definitions.lexical:
            self.definitions.lexical.add(name)
            self.definitions.tokens += [] if found["fragment"] else [name]
            self.definitions.modes[name] = self._mode
        if option := re.search(r"caseInsensitive\s*=\s*(\w+)", found[0]):
            self._case_options[name] = option[1] == "true"
        return Token("head", name)

    def _setting(self, kind: str, text: str) -> None:
        names = re.findall(r"\w+", text)
        if kind == "options":
            self._ignores_case |= bool(re.search(r"caseInsensitive\s*=\s*true", text))
            self.wanted += re.findall(r"tokenVocab\s*=\s*'?(\w+)", text)
        elif kind == "imports":
            self.wanted += re.findall(r"(\w+)\s*[,;]", text)
        elif kind == "declared":
            self.definitions.heads |= dict.fromkeys(names[1:])
        elif kind == "mode":
            self._mode = names[1]
        elif kind == "action" and text.endswith("?"):
            self._guarded[self._head] = None
        elif kind == "commands":
            if "more" in names:
                cause = f"{self._head} ends in the lexer command more, which cannot be followed."
                raise InputError(cause, "Write the token as one rule.")
            if "skip" in names or ("channel" in names and "DEFAULT_TOKEN_CHANNEL" not in names):
                self.definitions.skipped.append(self._head)
            self._aliases += [(n, self._head) for n in re.findall(r"type\s*\(\s*(\w+)", text)]

    def finish(self) -> None:
        """Settle what needs the whole grammar: literals, letter case, aliases and the start."""
        definitions = self.definitions
        grouped = definitions.grouped()
        phrases = [name for name in grouped if name not in definitions.lexical and grouped[name]]
        if not phrases:
            raise InputError("there is no parser rule.", "Give the grammar that uses this lexer.")
        entries = [name for name in phrases if END in leaves_of(grouped[name])]
        used = set(definitions.phrase_leaves())
        if len(entries := [name for name in entries if Nonterminal(name) not in used]) == 1:
            definitions.start = entries[0]
        if definitions.remarks.printed_over is None:
            self._name_literals(grouped)
        definitions.alternatives = [
            own._replace(phrase=substituted(own.phrase, _in_any_case))
            if own.lhs in definitions.lexical
            and self._case_options.get(own.lhs, self._ignores_case)
            else own
            for own in definitions.alternatives
        ]
        self._add_aliases()
        definitions.lexical.add(END.name)
        definitions.add(END.name, (Lookaround(None, (EDGE,)),))
        if self._guarded:
            names = listed(list(self._guarded)[:5], "and")
            note(f"The predicates {{…}}? in {names} are not context-free, and are taken as true.")
        if len(set(definitions.modes.values())) > 1:
            note("Lexer modes are not followed: a token is read wherever the parser allows it.")

    def _name_literals(self, grouped: dict[str, list[Phrase]]) -> None:
        """A literal among the phrases is the token that spells it, or a new one before the rest."""
        definitions = self.definitions
        declared = list(definitions.tokens)
        spelt = {
            grouped[name][0][0]: Nonterminal(name)
            for name in reversed(declared)
            if list(map(len, grouped[name])) == [1]
        }

        def token(part: Part) -> Phrase | None:
            if not isinstance(part, Terminal):
                return None
            return (spelt.get(part) or definitions.anonymous_token(part.text, (part,)),)

        definitions.substitute_in_phrases(token)
        definitions.tokens = definitions.tokens[len(declared) :] + declared

    def _add_aliases(self) -> None:
        """A token with the command `type(X)` may stand wherever X does."""
        for name in dict.fromkeys(name for name, _ in self._aliases):
            members = [own for target, own in self._aliases if target == name]
            members += [name] * (name in self.definitions.lexical)
            either = Group(tuple((Nonterminal(own),) for own in dict.fromkeys(members)))
            change: dict[Part, Phrase] = {Nonterminal(name): (either,)}
            self.definitions.substitute_in_phrases(change.get)


def _in_any_case(part: Part) -> Phrase | None:
    if isinstance(part, Terminal):
        return in_any_case(part.text)
    return (part.in_any_case(),) if isinstance(part, Characters) else None
