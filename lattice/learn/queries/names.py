"""Names that say what the phrases of a learnt grammar are: Expression, Statement, NameList."""

from lattice.cfg.rewrite.rules import START, Body, RuleSet
from lattice.cfg.transform import fresh_name
from lattice.graphs import reachable
from lattice.learn.queries.tokens.lexicon import INDENT, NEWLINE, OPENING, Lexicon, plain

_BRACKETED = {"(": "Arguments", "[": "Brackets", "{": "Braces", "<": "Tag", INDENT: "Suite"}
_SEPARATORS = {",", ";", NEWLINE}


def phrase_names(rules: RuleSet[str], lexicon: Lexicon) -> dict[int, str]:
    """S for the start. Of two with one role, that with more rules and uses is named first."""
    roles, names = _Roles(rules, lexicon), {START: "S"}
    taken = {"S", *(known.name for known in lexicon.classes.values())}
    for head in sorted(rules.bodies, key=lambda x: -len(rules.bodies[x]) - len(rules.uses(x))):
        if head != START:
            stems = roles.of(head)
            names[head] = next((s for s in stems if s not in taken), fresh_name(stems[0], taken))
            taken.add(names[head])
    return names


class _Roles:
    """`_forms` has each nonterminal's right-hand sides, those that unit rules lead to included."""

    def __init__(self, rules: RuleSet[str], lexicon: Lexicon) -> None:
        self._rules, self._lexicon, self._shortest = rules, lexicon, rules.shortest_strings()
        self._forms: dict[int | str, list[Body[str]]] = {
            head: [b for x in included(rules, head) for b in rules.bodies[x] if unit(b) is None]
            for head in rules.bodies
        }
        # What may stand alone in parentheses, as a number may, is no statement.
        inner = (body[1] for _, body in rules if len(body) == 3 and body[::2] == ("(", ")"))
        self._expressions = {
            form for x in inner if "Number" in self._kinds(x) for form in self._forms.get(x, ())
        }

    def of(self, head: int, is_item: bool = False) -> list[str]:
        """Names for a nonterminal, the best first. The item of a list is not named as a list."""
        forms, own = [form for form in self._forms[head] if form], self._rules.bodies[head]
        optional = "Optional" if () in self._forms[head] and not is_item else ""
        kinds, firsts = self._kinds(head), {self._first(form) for form in forms}
        statements = [form for form in forms if self._is_statement(form)]
        lists = [form for form in forms if "," in form[1:2]]
        if all(len(form) == 1 for form in forms):
            return [optional + name for name in self._of_tokens(head, [str(f[0]) for f in forms])]
        if any(OPENING in str(symbol) for form in forms for symbol in form):
            return ["Content", "Element"] if kinds else ["Element"]
        if len(firsts) == 1 and (first := min(firsts)) in _BRACKETED:
            is_group = all(form in self._expressions and self._kinds(form[1]) for form in forms)
            return ["Group" if first == "(" and is_group else optional + _BRACKETED[first]]
        if len(firsts) == 1 and (first := min(firsts)).isidentifier():
            return [f"{optional}{_title(first)}Clause"]
        if len(statements) > 2 or 2 * len(statements) > len(forms):
            if any(self._is_sequence(head, body) for body in own):
                return ["Block", "Statements"]
            return ["Assignment"] if all("=" in form for form in forms) else ["Statement", "Clause"]
        if all(":" in form[1:2] or form in lists for form in forms) and len(lists) < len(forms):
            return [optional + ("PairList" if lists else "Pair")]
        if lists and not is_item:
            items = (s for s in lists[0] if s != head and self._first((s,)).strip(", "))
            item = next(items, head)
            stem = self.of(item, True)[0] if isinstance(item, int) else self._kind(item) or "Item"
            stem = "Expression" if "Number" in kinds else stem
            return [f"{stem}List", f"{stem}s"]
        if "Number" in kinds:
            return ["Expression", "Operand", "Term", "Factor"]
        if all(
            any(f[:1] == ("(",) for f in self._forms.get(form[-1], [form[1:]])) for form in forms
        ):
            return ["Call"]
        if "Name" in kinds:
            return ["Variable", "Reference"]
        return ["Value"] if kinds else [optional + stem for stem in ("Phrase", "Part")]

    def _of_tokens(self, head: int, tokens: list[str]) -> list[str]:
        if kinds := self._kinds(head):
            return ["Atom", "Literal"] if tokens[1:] else kinds
        if all(map(str.isidentifier, tokens)):
            return ["Or".join(map(_title, tokens)) if 0 < len(tokens) < 3 else "Keyword"]
        if _SEPARATORS.issuperset(tokens):
            return ["Separator"]
        if "".join(tokens).isspace():
            return ["Space"]
        is_prefix = all(body[0] == head for _, body in self._rules.uses(head))
        return ["PrefixOperator" if is_prefix else "Operator"]

    def _kind(self, token: str) -> str:
        known = self._lexicon.classes.get(plain(token))
        return known.name.rstrip("0123456789") if known else ""

    def _kinds(self, symbol: int | str) -> list[str]:
        """The kinds of class, such as Name, that a nonterminal derives alone."""
        forms = self._forms.get(symbol, ())
        return [kind for form in forms if len(form) == 1 and (kind := self._kind(str(form[0])))]

    def _first(self, form: Body[str]) -> str:
        strings = (self._shortest[s] if isinstance(s, int) else (s,) for s in form)
        return next((tokens[0] for tokens in strings if tokens), "")

    def _is_statement(self, form: Body[str]) -> bool:
        has_sign = self._first(form).isidentifier() or not {"=", ";", NEWLINE}.isdisjoint(form)
        return has_sign and form not in self._expressions and len(form) > 1

    def _is_sequence(self, head: int, body: Body[str]) -> bool:
        is_bare = all(isinstance(symbol, int) or symbol in (";", NEWLINE) for symbol in body)
        return is_bare and (head in body or START in body)


def included(rules: RuleSet[str], head: int) -> list[int]:
    """A nonterminal, and those that its unit rules lead to."""
    below = reachable(head, lambda x: (u for u in map(unit, rules.bodies[x]) if u is not None))
    return list(below)


def unit(body: Body[str]) -> int | None:
    """The nonterminal that is the whole of a right-hand side, if any."""
    return body[0] if len(body) == 1 and isinstance(body[0], int) else None


def _title(keyword: str) -> str:
    return keyword.title().replace("_", "") or "Keyword"
