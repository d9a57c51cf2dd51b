"""A grammar in JSON, the one format that keeps all of it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, TypeVar

from lattice.cfg.formats.checks import checked_grammar, is_weight
from lattice.cfg.formats.settings import settings_of, with_settings
from lattice.cfg.grammar import Grammar, Nonterminal, Origin, Rule, Symbol, Terminal
from lattice.cfg.lexer import Lexer
from lattice.errors import InputError
from lattice.files import FilePath
from lattice.tokens import Tokens

T = TypeVar("T")

FORMAT, VERSION = "lattice-grammar", 1
SHAPE = '{"start": "S", "rules": [{"lhs": "S", "rhs": [{"terminal": "a"}, {"nonterminal": "S"}]}]}'


def as_json(grammar: Grammar) -> str:
    """The grammar, one rule to a line."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "start": grammar.start,
        "tokens": grammar.tokens,
        "origin": grammar.origin and asdict(grammar.origin),
        "examples": dict(grammar.examples),
        **settings_of(grammar),
    }
    fields = "".join(
        f'  "{key}": {_text(value)},\n' for key, value in header.items() if value is not None
    )
    if lexer := grammar.lexer:
        restrictions = [
            _symbol_as_json(symbol) | {"characters": "".join(sorted(banned))}
            for symbol, banned in lexer.not_before.items()
        ]
        fields += (
            f'  "lexer": {{"skipped": {_text(lexer.skipped)},'
            f' "not_first": {_text("".join(sorted(lexer.not_first)))},'
            f' "reserved": {_text(dict(lexer.reserved))},'
            f' "ignores_case": {_text(lexer.ignores_case)},'
            f' "not_before": {_rows(restrictions)},'
            f' "phrases": {_rows(map(_rule_as_json, lexer.phrases))},'
            f' "lexical": {_rows(map(_rule_as_json, lexer.lexical))}}},\n'
        )
    return f'{{\n{fields}  "rules": {_rows(map(_rule_as_json, grammar.rules))}\n}}\n'


def _rows(values: Iterable[object]) -> str:
    return "[" + ",".join(f"\n    {_text(value)}" for value in values) + "\n  ]"


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _symbol_as_json(symbol: Symbol) -> dict[str, str]:
    return (
        {"terminal": symbol.text} if isinstance(symbol, Terminal) else {"nonterminal": symbol.name}
    )


def _rule_as_json(rule: Rule) -> dict[str, Any]:
    rhs = list(map(_symbol_as_json, rule.rhs))
    stated = {} if rule.probability is None else {"probability": rule.probability}
    return {"lhs": rule.lhs, "rhs": rhs, **stated}


def from_json(
    value: Any, tokens: Tokens | None = None, path: FilePath | None = None, start: str | None = None
) -> Grammar:
    """The grammar in a JSON value. `tokens` applies unless the value states its own."""
    match value:
        case {"format": str(name), "version": int(v)} if name == FORMAT and v > VERSION:
            raise InputError("a later version wrote this grammar.", "Upgrade lattice.", path=path)
        case {"start": str(stated), "rules": list(entries)}:
            start = start or stated
        case _:
            cause = 'this is not a grammar: it needs a "start" and a list of "rules".'
            raise InputError(cause, f"A grammar looks like this: {SHAPE}", path=path)
    if value.get("tokens") not in (None, "words", "chars"):
        raise InputError('"tokens" must be "words" or "chars".', path=path)
    lexer, rules = _lexer(value.get("lexer"), path), _rules(entries, path)
    grammar = checked_grammar(start, rules, value.get("tokens"), tokens, path)
    if lexer and start != stated:
        grammar = lexer.grammar(start, with_settings(grammar, value).ties)
    return replace(
        with_settings(grammar, value),
        examples=_strings(value.get("examples")),
        origin=_origin(value.get("origin")),
        lexer=lexer,
    )


def _rules(entries: list[object], path: FilePath | None) -> list[Rule]:
    rules = []
    for number, entry in enumerate(entries, 1):
        try:
            rules.append(_rule(entry))
        except ValueError as error:
            way_out = f"A grammar looks like this: {SHAPE}"
            raise InputError(f"rule {number} {error}.", way_out, path=path) from None
    return rules


def _lexer(entry: object, path: FilePath | None) -> Lexer | None:
    match entry:
        case {
            "phrases": list(phrases),
            "lexical": list(lexical),
            "skipped": list(skipped),
            "not_before": list(restrictions),
            "not_first": str(not_first),
            **others,
        }:
            try:
                not_before = {_symbol(own): str(own["characters"]) for own in restrictions}
            except (ValueError, KeyError):
                raise InputError('the lexer\'s "not_before" is damaged.', path=path) from None
            return Lexer(
                _rules(phrases, path),
                _rules(lexical, path),
                tuple(map(str, skipped)),
                not_before,
                not_first,
                _strings(others.get("reserved")),
                others.get("ignores_case") is True,
            )
    return None


def _rule(entry: object) -> Rule:
    match entry:
        case {"lhs": str(lhs), "rhs": list(rhs), **others}:
            probability = others.get("probability")
            if probability is None or is_weight(probability):
                return Rule(lhs, tuple(map(_symbol, rhs)), probability)
            raise ValueError("has a probability that is not a number of 0 or more")
    raise ValueError('needs a name as its "lhs" and a list as its "rhs"')


def _symbol(entry: object) -> Symbol:
    match entry:
        case {"terminal": str(text), **others} if "nonterminal" not in others:
            return Terminal(text)
        case {"nonterminal": str(name), **others} if "terminal" not in others:
            return Nonterminal(name)
    raise ValueError('has a symbol that is not one {"terminal": …} or {"nonterminal": …}')


def _strings(entry: object) -> dict[str, tuple[str, ...]]:
    """Strings by name. Other programs may use "examples" and "origin" for something else."""
    entries = entry.items() if isinstance(entry, dict) else ()
    return {name: tuple(map(str, texts)) for name, texts in entries if isinstance(texts, list)}


def _optional(entry: object, kind: type[T]) -> T | None:
    return entry if isinstance(entry, kind) else None


def _origin(entry: object) -> Origin | None:
    match entry:
        case {
            "learner": str(learner),
            "basis": str(basis),
            "proven_minimal": bool(proven),
            "queries": int(queries),
            **others,
        }:
            return Origin(
                learner,
                basis,
                proven,
                queries,
                explained=_optional(others.get("explained"), int),
                sentences=_optional(others.get("sentences"), int),
                outliers=tuple(map(str, _optional(others.get("outliers"), list) or ())),
                fits=_optional(others.get("fits"), bool),
            )
    return None
