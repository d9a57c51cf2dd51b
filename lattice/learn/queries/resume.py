"""An earlier result as a lexicon and a table again, so that learning can go on from it."""

import re

from lattice.cfg.grammar import Grammar, Rule, Symbol, Terminal
from lattice.cfg.lexer import Lexer
from lattice.cfg.rewrite.rules import START, RuleSet
from lattice.learn.queries.names import included, unit
from lattice.learn.queries.phrases.forms import Form, Slot
from lattice.learn.queries.phrases.hypothesis import Hypothesis
from lattice.learn.queries.tokens import common
from lattice.learn.queries.tokens import lexicon as marks
from lattice.learn.queries.tokens.lexicon import DEDENT, INDENT, NEWLINE, Lexicon, TokenClass
from lattice.learn.queries.tokens.patterns import pattern_of, samples
from lattice.syntax.spans import Context


def restore_table(hypothesis: Hypothesis, rules: RuleSet[str]) -> None:
    """Make a form of each rule. No cell between these forms and their slots is ever asked."""
    rules.trim()
    strings, contexts = rules.shortest_strings(), rules.shortest_contexts()
    slots, forms = {hypothesis.root: START}, dict[int, list[Form]]()
    for head, body in rules:
        if unit(body) is None:
            symbols = [s if isinstance(s, str) else Slot([], strings[s]) for s in body]
            form = hypothesis.form(symbols, Context(*contexts[head]))
            forms.setdefault(head, []).append(form)
            for place, (slot, name) in enumerate(zip(symbols, body, strict=True)):
                if isinstance(slot, Slot) and isinstance(name, int):
                    slot.contexts.append(form.around(place, place + 1))
                    slots[slot] = name
    for slot, name in slots.items():
        slot.forms = {f: None for head in included(rules, name) for f in forms.get(head, ())}
        slot.refused = set(hypothesis.forms).difference(slot.forms)
        hypothesis.inherited.update((slot, form) for form in slot.forms)
    hypothesis.changed()


def restore_tokens(grammar: Grammar, lexer: Lexer) -> tuple[Lexicon, RuleSet[str]]:
    """The lexicon, and the rules over its tokens."""
    lexical = Grammar("", lexer.lexical, "chars")
    spelling, numbers = RuleSet.of(lexical), lexical.nonterminals
    patterns = {n: pattern_of(spelling, numbers.index(n)) for n in (*lexer.tokens, *lexer.skipped)}
    lexicon = Lexicon(may_start_blank=not lexer.not_first)
    for pattern in map(patterns.__getitem__, lexer.skipped):
        if (shortest := samples(pattern)[0]).isspace():
            lexicon.blanks = "".join(sorted(samples(pattern)))
        else:
            openers = (opener for opener, _ in common.COMMENTS if shortest.startswith(opener))
            lexicon.comments[next(openers, shortest)] = pattern
    tokens = {name: _token(lexicon, grammar, name, patterns[name]) for name in lexer.tokens}
    for name, words in lexer.reserved.items():
        lexicon.name, lexicon.reserved = marks.plain(tokens[name]), set(words)
    heads = list(dict.fromkeys([grammar.start, *(rule.lhs for rule in lexer.phrases)]))

    def symbol(part: Symbol) -> int | str:
        if isinstance(part, Terminal):
            return part.text
        return tokens.get(part.name) or heads.index(re.sub(r"Indented\d+$", "", part.name))

    rules = RuleSet[str]()
    for rule in lexer.phrases:
        if "Indented" not in rule.lhs:
            rules.add(
                heads.index(rule.lhs), _with_indentation(rule, [*map(symbol, rule.rhs)], heads)
            )
    for part, banned in lexer.not_before.items():
        if isinstance(part, Terminal) or part.name in tokens:
            lexicon.not_before[str(symbol(part))] = set(banned)
    return lexicon, rules


def _token(lexicon: Lexicon, grammar: Grammar, name: str, pattern: str) -> str:
    """The token of a lexical nonterminal, which is noted in the lexicon."""
    strings = [text for text in samples(pattern) if text]
    if name == "Newline" or name.startswith("Indent"):
        lexicon.line_end = pattern if name == "Newline" else lexicon.line_end
        lexicon.indent = strings[0].rpartition("\n")[2] if name == "Indent1" else lexicon.indent
        return NEWLINE
    if name == "Break":
        return marks.BREAK
    tight = marks.TIGHT if "Joined" in name else ""
    if len({text.upper() for text in strings}) == 1:
        lexicon.ignores_case |= len(strings) > 1
        return (strings[0].upper() if strings[1:] else strings[0]) + tight
    stem = re.sub(r"^Open|^Close|Joined\d*$", "", name)
    lexicon.classes.setdefault(marks.SPECIAL + stem, TokenClass.of(stem, pattern, strings))
    ends = ({tie.opening: marks.OPENING, tie.closing: marks.CLOSING} for tie in grammar.ties)
    return marks.SPECIAL + stem + "".join(end.get(name, "") for end in ends) + tight


def _with_indentation(rule: Rule, body: list[int | str], heads: list[str]) -> tuple[int | str, ...]:
    """The body with INDENT and DEDENT where the levels in the names of its symbols change."""
    symbols: list[int | str] = []
    depth = 0
    for part, symbol in zip(rule.rhs, body, strict=True):
        name = "" if isinstance(part, Terminal) else part.name
        found = re.search(r"Indent(?:ed)?(\d+)$", name)
        if found or symbol == NEWLINE or f"{name}Indented1" in heads:
            level = int(found[1]) if found else 0
            symbols += [DEDENT] * (depth - level)
            symbol, depth = INDENT if level > depth else symbol, level
        symbols.append(symbol)
    return (*symbols, *[DEDENT] * depth)
