"""From the text of a grammar, in any notation, to a `Grammar`."""

import re
from dataclasses import replace

from lattice.cfg.formats.checks import checked_grammar, no_rule_for
from lattice.cfg.formats.reading.bnf import Quoted, read_handwritten
from lattice.cfg.formats.reading.definitions import END, Definitions
from lattice.cfg.formats.reading.expansion import Expansion
from lattice.cfg.formats.reading.parser import EXAMPLE
from lattice.cfg.formats.reading.style import Style
from lattice.cfg.formats.reading.tokens import generated_lexer, words_of
from lattice.cfg.formats.remarks import EVERY_KEYWORD, Remarks, is_keyword
from lattice.cfg.formats.settings import with_settings
from lattice.cfg.grammar import Grammar, Nonterminal, Symbol, Terminal
from lattice.cfg.lexer import Lexer
from lattice.cfg.regular.expressions import Characters, Part, Phrase, leaves_of, substituted
from lattice.errors import InputError, LatticeError
from lattice.files import FilePath
from lattice.graphs import reachable
from lattice.progress import note
from lattice.tokens import Preprocessing, Tokens

# What `lattice grammar` prints before and after the rules.
_REPORT = re.compile(
    r"\A(?:Explained \d|This grammar does not fit).*|^[\d,]+ nonterminals?, [\d,]+ rules?, [\s\S]*",
    re.MULTILINE,
)


def parse_text(
    text: str,
    tokens: Tokens | None = None,
    path: FilePath | None = None,
    extension: str = "",
    start: str | None = None,
) -> Grammar:
    """The grammar in the text. `tokens` applies unless the text states its own."""
    text = _REPORT.sub("", re.sub(r"\r\n" if "\n" in text else "\r", "\n", text))
    try:
        definitions = _definitions(text, path, extension)
        definitions.start = start or definitions.start or _likely_start(definitions)
        if definitions.start not in definitions.heads:
            raise InputError(f"the start symbol {definitions.start} has no rule.")
        return with_settings(_grammar(definitions, tokens), definitions.remarks.settings)
    except LatticeError as error:
        error.path = error.path or path
        raise
    except RecursionError:
        raise InputError("the rules of a token are nested too deeply.", path=path) from None


def _definitions(text: str, path: FilePath | None, extension: str) -> Definitions:
    if re.search(r"(?m)^These are the main rules of the \d+ most used", text):
        cause = "this is the summary of a large grammar, and lacks most of its rules."
        raise InputError(cause, "Save the whole grammar with -o FILE.json.")
    definitions = Definitions(Remarks(text))
    if extension == ".g4" or re.search(r"(?m)^[ \t]*(?:lexer |parser )?grammar \w+ *;", text):
        from lattice.cfg.formats.reading.antlr import read_antlr

        read_antlr(text, definitions, path)
    elif extension == ".lark" or re.search(
        r"(?m)^[ \t]*(?:\??start *:(?![:=])|%ignore |%import )", text
    ):
        from lattice.cfg.formats.reading.lark import read_lark

        read_lark(text, definitions)
    else:
        read_handwritten(text, definitions)
    if definitions.lexical >= definitions.heads.keys():
        raise InputError("there is no rule.", EXAMPLE)
    return definitions


def _likely_start(definitions: Definitions) -> str:
    """The first rule's head, or if the notation has no such custom, the one that reaches most."""
    below = {
        name: [leaf.name for leaf in leaves_of(own) if isinstance(leaf, Nonterminal)]
        for name, own in definitions.grouped().items()
        if name not in definitions.lexical
    }
    first = next(iter(below))
    if definitions.remarks.printed_over or definitions.remarks.tokens:
        return first
    reach: dict[str, int] = {}
    seen: set[str] = set()
    for name in below:
        if name not in seen:
            reached = set(reachable(name, lambda own: below.get(own, ()))) & below.keys()
            reach[name] = len(reached)
            seen |= reached
    widest = max(reach, key=reach.__getitem__)
    if definitions.starts_first and widest != first:
        amount = f"only {widest} reaches every" if reach[widest] == len(below) else ""
        note(
            f"The start symbol is {first}, whose rule comes first, but "
            f"{amount + ' rule' if amount else widest + ' reaches more rules'}. "
            f"To start from it, add --start {widest}, or the line: %start {widest}"
        )
    elif len(reach) > 1 and (widest != first or not definitions.starts_first):
        note(
            f"The start symbol is taken to be {widest}, which reaches most rules. --start sets it."
        )
    return first if definitions.starts_first else widest


def _grammar(definitions: Definitions, asked: Tokens | None) -> Grammar:
    remarks, start = definitions.remarks, definitions.start or ""
    stated = remarks.printed_over or remarks.tokens
    if stated and not remarks.has_lexer:
        definitions.drop_unused_tokens()
    has_tokens = bool(definitions.lexical) and stated is None
    wants_words = stated == "words" or (has_tokens and asked == "words" and definitions.skipped)
    if definitions.lexical and wants_words and _spell_tokens_as_words(definitions):
        stated, has_tokens = "words", False
    if remarks.has_lexer or has_tokens:
        _name_undefined(definitions)
        lexer, expansion = (_stated_lexer if remarks.has_lexer else generated_lexer)(definitions)
        grammar = lexer.grammar(start, remarks.ties)
    else:
        expansion = Expansion(definitions)
        for lhs, phrase, probability in remarks.restored(definitions.alternatives):
            expansion.add(lhs, phrase, probability)
        if stated is None and any(isinstance(leaf, Characters) for leaf in expansion.leaves):
            stated = "chars"
        defined = {remarks.names.get(name, name) for name in definitions.heads}
        start = remarks.names.get(start, start)
        grammar = checked_grammar(start, expansion.take(), stated, asked, None, defined)
        grammar = replace(grammar, ties=remarks.ties) if remarks.ties else grammar
    if expansion.other not in grammar.terminals:
        return grammar
    # A character that is named only to be excluded must not pass for one of the others.
    excluded = sorted(expansion.alphabet.kind_of.keys() - set(grammar.terminals))
    as_themselves = Preprocessing(stand_ins={c: c for c in excluded})
    return replace(grammar, unknown=expansion.other, preprocessing=as_themselves)


def _name_undefined(definitions: Definitions) -> None:
    leaves = definitions.phrase_leaves()
    names = dict.fromkeys(leaf.name for leaf in leaves if isinstance(leaf, Nonterminal))
    if undefined := [name for name in names if name not in definitions.heads]:
        note(no_rule_for(undefined))


def _spell_tokens_as_words(definitions: Definitions) -> bool:
    """Put a token's few strings in its place, unless some token has too many."""
    expansion = Expansion(definitions)
    leaves = dict.fromkeys(definitions.phrase_leaves())
    used = [s for s in leaves if isinstance(s, Nonterminal) and s.name in definitions.lexical]
    words = {token: words_of((token,), expansion) for token in used}
    if None in words.values() or any(isinstance(leaf, Characters) for leaf in leaves):
        return False
    single: dict[Part, Phrase] = {
        token: (Terminal(own[0]),) for token, own in words.items() if own and len(own) == 1
    }
    definitions.alternatives = [
        own._replace(phrase=substituted(own.phrase, single.get))
        for own in definitions.alternatives
        if own.lhs not in definitions.lexical
    ]
    for token, own in words.items():
        for word in own if own and token not in single else ():
            definitions.add(token.name, (Terminal(word),))
    return True


def _stated_lexer(definitions: Definitions) -> tuple[Lexer, Expansion]:
    """The lexer that lattice itself wrote down. Its remarks say all, whatever the notation."""
    remarks = definitions.remarks
    spelling = Quoted(definitions, Style("".join(f"{name} →\n" for name in definitions.heads)))

    def parts(text: str) -> list[Part]:
        tokens = list(spelling.scan(f"| {text}"))[1:-1]
        return [
            Terminal(token.value) if token.kind == "string" else token.value for token in tokens
        ]

    def letters(text: str) -> str:
        (own,) = parts(text)
        assert isinstance(own, Characters)
        return "".join(sorted(own.members()))

    keywords: list[Part] = [
        *(s for s in definitions.phrase_leaves() if isinstance(s, Terminal) and is_keyword(s.text)),
        *(token for text, token in definitions.anonymous.items() if text.endswith('"i')),
    ]
    not_before: dict[Symbol, str] = {}
    for banned, text in remarks.not_before:
        own = parts(text.removesuffix(EVERY_KEYWORD)) + keywords * text.endswith(EVERY_KEYWORD)
        symbols = (part for part in own if isinstance(part, Terminal | Nonterminal))
        not_before |= dict.fromkeys(symbols, letters(banned))
    expansion = Expansion(definitions)
    halves = []
    for is_lexical in True, False:
        for lhs, phrase, _ in definitions.alternatives:
            if (lhs in definitions.lexical) == is_lexical:
                expansion.add(lhs, tuple(part for part in phrase if part != END))
        halves.append(expansion.take())
    skipped = tuple(part.name for part in parts(remarks.skipped) if isinstance(part, Nonterminal))
    not_first = letters(remarks.not_first) if remarks.not_first else ""
    lexer = Lexer(halves[1], halves[0], skipped, not_before, not_first)
    return replace(lexer, reserved=remarks.reserved, ignores_case=remarks.ignores_case), expansion
