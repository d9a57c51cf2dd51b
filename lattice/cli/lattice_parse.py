"""What `parse` and `score` do when they are given a saved lattice in place of a grammar."""

import json

import lattice
from lattice.cfg.quoting import quoted
from lattice.errors import InputError
from lattice.fca.names import printable
from lattice.files import opening, peek, suffix
from lattice.tokens import Tokens, show

CONTEXTS_SHOWN = 3
# An outline is indented by depth, so a longer sentence's tree is shown on one line.
LONGEST_OUTLINED = 100


def read_lattice_grammar(path: str, tokens: Tokens | None) -> "lattice.LatticeGrammar | None":
    """The saved lattice at a path as a grammar, or None if the file holds something else."""
    if suffix(path) != ".json" or '"format":"lattice"' not in "".join(opening(peek(path)).split()):
        return None
    grammar = lattice.LatticeGrammar(lattice.read_lattice(path))
    if tokens not in (None, grammar.tokens):
        cause = f"the lattice's strings are cut into {grammar.tokens}."
        raise InputError(cause, "Leave out --tokens.", path=path)
    return grammar


def lattice_parse_json(result: "lattice.LatticeParse") -> str:
    """A lattice gives a sentence one derivation, which is a tree but for its `meets`."""
    whole = result.concept
    fields = {
        "accepted": result.accepted,
        "trees": int(result.accepted),
        "contexts": [] if whole is None else whole.contexts,
        "meets": [{"span": span, "cuts": cuts} for span, cuts in result.meets.items()],
        "failed_at": result.unknown,
    }
    # The json module refuses a deep tree.
    best = "null" if result.best is None else result.best.as_json_text()
    return f'{json.dumps(fields, ensure_ascii=False)[:-1]}, "best": {best}}}'


def lattice_parse_text(result: "lattice.LatticeParse", tokens: Tokens) -> str:
    """The tree and the spans that need a meet, or why the sentence is rejected."""
    if result.unknown is not None:
        token = quoted(result.sentence[result.unknown])
        return f"Rejected: token {result.unknown + 1:,}, {token}, is not in the lattice."
    if result.best is None:
        contexts = result.concept.contexts[:CONTEXTS_SHOWN] if result.concept else ()
        if not contexts:
            return "Rejected: it fits none of the lattice's contexts."
        fitted = "  ·  ".join(map(printable, contexts))
        return f"Rejected: it is only a part of a sentence, as in  {fitted}"
    is_long = len(result.sentence) > LONGEST_OUTLINED
    lines = ["Accepted.", "", str(result.best) if is_long else result.best.outline()]
    lines += ["\nThese spans need the meet of several cuts:"] * bool(result.meets)
    for (start, end), cuts in result.meets.items():
        concepts, span = result.concepts, printable(show(result.sentence[start:end], tokens))
        products = (f"{concepts[start, cut].name}∘{concepts[cut, end].name}" for cut in cuts)
        lines.append(f"  {span}: {concepts[start, end].name} = {' ∧ '.join(products)}")
    return "\n".join(lines)
