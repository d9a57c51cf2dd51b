"""Making a draft smaller: with the same language, or with a larger one that the oracle allows."""

from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, combinations

from lattice.learn.queries.chart import Chart, atoms, parses
from lattice.learn.queries.draft import ROOT, SOFT, Body, Class, Draft, Production, as_class
from lattice.learn.queries.refute import FAIR, THOROUGH, allows, is_gain
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell


def implies(draft: Draft, rule: Production) -> bool:
    """Whether a rule follows from those of a draft."""
    return rule.head in draft.uses_of and Chart(draft, atoms(rule.body)).derives(rule.head)


def tidy(draft: Draft) -> Draft:
    """The same language without the rules that follow from others, or needless categories."""
    for rule in draft.rules:
        if len(draft.rules_of[rule.head]) > 1:
            rest = draft.replacing(rule)
            if implies(rest, rule):
                draft = rest
    draft = draft.trimmed()
    smaller = next(_without_a_category(draft), None)
    return draft if smaller is None else tidy(smaller)


def _without_a_category(draft: Draft) -> Iterator[Draft]:
    for category, rules in draft.rules_of.items():
        uses = draft.uses_of[category]
        if category != ROOT and len(rules) == 1 and (len(uses) == 1 or len(rules[0].body) <= 1):
            yield draft.replacing(rules[0]).substituting({category: rules[0].body})
        parents = [
            rule.head for rule, _ in uses if rule.is_unit and rule.head not in (ROOT, category)
        ]
        for parent in parents:
            if len(uses) == 1 or implies(draft, Production(category, (parent,))):
                yield draft.merging(category, parent)


def join_classes(draft: Draft) -> Draft:
    """The same language, with one rule for any two that differ in a single character."""
    for rules in draft.rules_of.values():
        for one, other in combinations(rules, 2):
            if len(one.body) == len(other.body):
                pairs = enumerate(zip(one.body, other.body, strict=True))
                differences = [(at, as_class(a), as_class(b)) for at, (a, b) in pairs if a != b]
                if len(differences) == 1:
                    at, this, that = differences[0]
                    if this.first and that.first and this.rest == that.rest:
                        joined = one.with_(at, at + 1, this | that)
                        return join_classes(draft.replacing(other).replacing(one, joined))
    return draft


def fold(teacher: Teacher, draft: Draft, tried: set[Production]) -> Draft:
    """Put a category in the place of any part of a rule that it derives, if the oracle agrees.

    This is how two categories found in different contexts turn out to be one concept.
    """
    draft = tidy(draft)
    while folded := _fold_once(teacher, draft, tried) or _unify_once(teacher, draft, tried):
        draft = _tidy(teacher, folded)
    return draft


def _tidy(teacher: Teacher, draft: Draft) -> Draft:
    teacher.spend(len(draft.rules) ** 2)
    return tidy(draft)


def _fold_once(teacher: Teacher, draft: Draft, tried: set[Production]) -> Draft | None:
    for rule in reversed(draft.rules):
        teacher.spend(10 * len(rule.body))
        for general in _foldings(draft, rule):
            if general in tried or general in draft.rules or general.body == (general.head,):
                continue
            tried.add(general)
            wider = draft.replacing(rule, general) if rule.head == ROOT else draft.adding(general)
            if implies(draft, general):
                shorter = draft.replacing(rule, general)
                if len(general.body) < len(rule.body) and implies(shorter, rule):
                    return shorter
            elif allows(teacher, draft, wider, general, THOROUGH):
                is_wider = is_gain(teacher, draft, wider, general, FAIR)
                if is_wider or len(_tidy(teacher, wider).rules) < len(draft.rules):
                    return wider
    return None


def _unify_once(teacher: Teacher, draft: Draft, tried: set[Production]) -> Draft | None:
    """Make two like rules one, with a category for each place in which they differ."""
    for head, rules in draft.rules_of.items():
        for one, other in combinations(rules, 2):
            pair = Production(head, (*one.body, head, head, *other.body))
            if min(len(one.body), len(other.body)) < 3 or pair in tried:
                continue
            tried.add(pair)
            unified, choices = _unified(one, other, draft.fresh)
            if _is_natural(teacher, unified, choices):
                wider = draft.replacing(other).replacing(one, unified, *choices)
                is_smaller = _tidy(teacher, wider).size < draft.size
                if is_smaller and allows(teacher, draft, wider, unified, THOROUGH):
                    return wider
    return None


def _is_natural(teacher: Teacher, unified: Production, choices: list[Production]) -> bool:
    """Spaces are no sign of kinship, and numbers and bracketed phrases are best left whole."""
    skipped = {SOFT, " ", *(rule.head for rule in choices)}
    shared = [symbol for symbol in unified.body if symbol not in skipped]
    return (
        len(shared) > 1
        and not all(as_class(s).first and spell((s,)).isalnum() for s in shared)
        and all(teacher.lexis.is_balanced(rule.body) for rule in choices)
    )


def _unified(one: Production, other: Production, fresh: int) -> tuple[Production, list[Production]]:
    body: Body = ()
    choices: list[Production] = []
    for kind, i, j, k, m in SequenceMatcher(None, one.body, other.body, False).get_opcodes():
        if kind == "equal":
            body += one.body[i:j]
        else:
            category = fresh + len(choices) // 2
            body += (category,)
            choices += Production(category, one.body[i:j]), Production(category, other.body[k:m])
    return Production(one.head, body), choices


def drop_unneeded(teacher: Teacher, draft: Draft, sentences: Collection[str]) -> Draft:
    """Drop each rule that makes no difference to these sentences, or to many random ones."""
    for rule in sorted(draft.rules, key=lambda rule: -len(rule.body)):
        if rule in draft.rules and len(draft.rules_of[rule.head]) > 1:
            rest = draft.replacing(rule)
            if _does_as_well(teacher, rest, draft, rule, sentences):
                draft = rest.trimmed()
    return tidy(draft)


def drop_unneeded_tails(teacher: Teacher, draft: Draft, sentences: Collection[str]) -> Draft:
    """Cut each word that ends a longer rule to one character, if what follows derives the rest."""
    for rule in draft.rules:
        if len(rule.body) > 1 and (word := as_class(rule.body[-1])).rest:
            short = rule.with_(len(rule.body) - 1, len(rule.body), Class(word.first).symbol)
            if _does_as_well(teacher, draft.replacing(rule, short), draft, rule, sentences):
                draft = draft.replacing(rule, short)
    return draft


def _does_as_well(
    teacher: Teacher, less: Draft, draft: Draft, rule: Production, sentences: Collection[str]
) -> bool:
    left, right = draft.frames[rule.head]
    teacher.spend(100)
    return (
        parses(less, spell(left + draft.leaves(rule.body) + right))
        and not is_gain(teacher, less, draft, rule, 4 * THOROUGH)
        and all(parses(less, text) or not parses(draft, text) for text in sentences)
    )


def _foldings(draft: Draft, rule: Production) -> list[Production]:
    """The rule with a category for a part of it: long parts and large categories first."""
    offsets = accumulate((len(atoms((symbol,))) for symbol in rule.body), initial=0)
    place = {offset: number for number, offset in enumerate(offsets)}
    spans = [
        (place[start] - place[end], -len(draft.forms[category]), place[start], category)
        for category, start, end in Chart(draft, atoms(rule.body)).spans()
        if start in place and end in place
    ]
    return [rule.with_(first, first - span, category) for span, _, first, category in sorted(spans)]
