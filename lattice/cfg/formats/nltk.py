"""Writing NLTK's notation, `.cfg` and `.pcfg`.

NLTK's quotes know no escapes, its names are narrow, and its `CFG` class refuses probabilities.
What it cannot say goes into the comments that `remarks` describes, which NLTK skips.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from lattice.cfg.formats.notation import commented, distinct, identifier, laid_out
from lattice.cfg.formats.remarks import remark, setting_remarks
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.progress import note

NAME = r"[\w/](?:[\w/^<>]|-(?!>))*"


def as_cfg(grammar: Grammar, shows_probabilities: bool = False) -> str:
    """Text for NLTK's `PCFG.fromstring`, or for `CFG.fromstring` with probabilities in comments."""
    if not grammar.rules_of[grammar.start]:
        # NLTK takes the first rule's head for the start, and wants at least one.
        grammar = replace(grammar, rules=[Rule(grammar.start, (Nonterminal(grammar.start),))])
    names = distinct(grammar.nonterminals, _name)
    texts = distinct(grammar.terminals, _quotable)

    def alternative(rule: Rule) -> str:
        pieces = [
            _quoted(texts[s.text]) if isinstance(s, Terminal) else names[s.name] for s in rule.rhs
        ]
        if shows_probabilities:
            pieces.append(f"[{Decimal(str(grammar.probabilities[rule])):f}]")
        return " ".join(pieces)

    lines = [
        laid_out(f"{names[name]} ->", [*map(alternative, rules)]).replace("\n", " \\\n")
        for name, rules in grammar.rules_of.items()
        if rules
    ]
    lines += ["", *commented(_remarks(grammar, names, texts), "#")]
    if grammar.is_probabilistic and not shows_probabilities:
        lines += [
            "#"
            + remark("probabilities", names[name], *(grammar.probabilities[rule] for rule in rules))
            for name, rules in grammar.rules_of.items()
        ]
    return "\n".join([*lines, ""])


def _remarks(grammar: Grammar, names: Mapping[str, str], texts: Mapping[str, str]) -> Iterator[str]:
    yield remark("tokens", grammar.tokens)
    yield from (remark("nonterminal", new, old) for old, new in names.items() if new != old)
    for old, new in texts.items():
        if new != old:
            note(f"NLTK cannot spell the terminal {old!r}, and will see {new} in its place.")
            yield remark("terminal", new, old)
    yield from setting_remarks(grammar, lambda name: names.get(name, name))


def _name(name: str) -> str:
    """NLTK takes letters and digits of any script, but neither combining marks nor `²`."""
    is_plain = all(c.isascii() or c.isalpha() or c.isdecimal() for c in name)
    return name if is_plain and re.fullmatch(NAME, name) else identifier(name)


def _quotable(text: str) -> str:
    unspeakable = '[\n\r\0"]' if "'" in text else "[\n\r\0]"
    return re.sub(unspeakable, lambda found: f"<U+{ord(found[0]):04X}>", text)


def _quoted(text: str) -> str:
    return f'"{text}"' if "'" in text else f"'{text}'"
