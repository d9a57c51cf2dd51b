"""Names that say what a nonterminal of a text format is: Number, String, Block, PairList."""

import re
from collections.abc import Iterator, Mapping, Sequence

from lattice.cfg.analysis import children
from lattice.cfg.grammar import Grammar, Nonterminal

# The first pattern that every example of a nonterminal matches gives its names.
_ROLES = {
    r"\s+": ("Space", "Blank"),
    r"[-+]?\d+": ("Integer", "Whole", "Numeral"),
    r"[-+]?\d[\d.]*([eE][-+]?\d+)?": ("Number", "Numeral"),
    r"[^\W\d]\w*": ("Name", "Word"),
    r"\w+": ("Word", "Atom"),
    r"""\s*(\w+|".*")\s*[:=]\s*[^\s:=].*""": ("Pair", "Setting"),
    r"""(["']).*\1""": ("String", "Quoted"),
    r"\(.*\)": ("Group", "Arguments"),
    r"\{.*\}": ("Block", "Braced"),
    r"\[.*\]": ("Bracketed",),
    r"<\w.*>": ("Element", "Tag"),
    r"\s*[^\w\s()\[\]{}]+\s*": ("Operator", "Mark", "Sign"),
    r".*[;}]": ("Statement", "Clause"),
}
_GENERAL = ("Item", "Term", "Phrase", "Part", "Unit")


def roles(
    grammar: Grammar, name: str, examples: Sequence[str], names: Mapping[str, str]
) -> Iterator[str]:
    """Names for a nonterminal of characters, best first. `names` has those already given."""
    rules, itself = grammar.rules_of[name], Nonterminal(name)
    shown = [example for example in examples if example]
    optional = "Maybe" * (len(shown) < len(examples))
    patterns = (p for p in _ROLES if all(re.fullmatch(p, text, re.DOTALL) for text in shown))
    found = _ROLES.get(next(patterns, ""), ())
    if "Space" in found:
        yield from reversed(found) if optional else found
    if not any(map(children, rules)) and all(any(map(str.isalpha, text)) for text in shown):
        yield f"{optional}Keyword"
    bases = [rule.rhs for rule in rules if itself not in rule.rhs[:1] + rule.rhs[-1:]]
    if len(bases) == 1 < len(rules) and not all(map(str.isalnum, shown)):
        match bases[0]:
            case (Nonterminal(item),) if item != grammar.start and item in names:
                yield from [f"{names[item]}List"] if "List" not in names[item] else []
        yield from (f"{role}List" for role in found)
        yield from ("List", "Sequence", "Series")
    yield from (optional + role for role in (*found, *_GENERAL))
