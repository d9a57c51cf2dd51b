"""Writing NLTK's notation. `nltk_reader` describes the `#:` comments."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from lattice.cfg.formats.nltk_reader import NAME
from lattice.cfg.formats.notation import distinct, identifier, laid_out
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.progress import note


def as_cfg(grammar: Grammar) -> str:
    """Text for NLTK's `CFG.fromstring`. Any probabilities are in comments."""
    return _text(grammar, shows_probabilities=False)


def as_pcfg(grammar: Grammar) -> str:
    """Text for NLTK's `PCFG.fromstring`."""
    return _text(grammar, shows_probabilities=True)


def _text(grammar: Grammar, shows_probabilities: bool) -> str:
    if not grammar.rules_of[grammar.start]:
        # NLTK takes the first rule's head for the start, and wants at least one.
        grammar = replace(grammar, rules=[Rule(grammar.start, (Nonterminal(grammar.start),))])
    names = distinct(grammar.nonterminals, lambda n: n if re.fullmatch(NAME, n) else identifier(n))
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
    lines += ["", *_remarks(grammar, names, texts)]
    if grammar.is_probabilistic and not shows_probabilities:
        lines += [
            _remark("probabilities", names[name], *(grammar.probabilities[rule] for rule in rules))
            for name, rules in grammar.rules_of.items()
        ]
    return "\n".join([*lines, ""])


def _remarks(grammar: Grammar, names: Mapping[str, str], texts: Mapping[str, str]) -> Iterator[str]:
    yield _remark("tokens", grammar.tokens)
    yield from (_remark("nonterminal", new, old) for old, new in names.items() if new != old)
    for old, new in texts.items():
        if new != old:
            note(f"NLTK cannot spell the terminal {old!r}, and will see {new} in its place.")
            yield _remark("terminal", new, old)


def _remark(keyword: str, *values: object) -> str:
    return f"#: {keyword} {json.dumps(values)[1:-1]}"


def _quotable(text: str) -> str:
    unspeakable = '[\n\r\0"]' if "'" in text else "[\n\r\0]"
    return re.sub(unspeakable, lambda found: f"<U+{ord(found[0]):04X}>", text)


def _quoted(text: str) -> str:
    return f'"{text}"' if "'" in text else f"'{text}'"
