"""`lattice score`"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import lattice
from lattice.cfg.quoting import shown_sentence
from lattice.cli.grammar_options import GrammarOrLattice, GrammarReading, Start
from lattice.cli.lattice_parse import read_lattice_grammar
from lattice.cli.options import AsJson, Seed
from lattice.cli.oracle_options import OracleOptions
from lattice.cli.output import emit_json, say
from lattice.cli.reading import PlainReading
from lattice.errors import InputError
from lattice.tokens import Preprocessing, Sentence, Tokens, join
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.learn.scoring.pairs import PairScore
    from lattice.learn.scoring.score import Score
    from lattice.learn.scoring.treebank import Bracketed

    Tests = Iterable[str | Sentence | Bracketed]

EXAMPLES_SHOWN = 3
EXAMPLES_IN_JSON = 20
LONGEST_EXAMPLE = 200


def score(
    path: GrammarOrLattice,
    reading: PlainReading,
    oracles: OracleOptions,
    sentences: Annotated[
        str | None,
        Argument(metavar="SENTENCES", help="A file or folder of sentences, a treebank, or -."),
    ] = None,
    pairs: Annotated[
        str | None,
        Option(metavar="FILE", help="Minimal pairs: a good sentence, a tab and a bad one a line."),
    ] = None,
    samples: Annotated[
        int, Option(metavar="N", min=1, help="How many random sentences to put to the oracle.")
    ] = 1000,
    start: Start = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Measure a grammar: coverage, bits per token, precision, brackets and minimal pairs.

    Example: lattice score grammar.json held-out.txt --oracle-parser json:loads
    """
    if sentences is None and pairs is None:
        raise InputError("there is nothing to score.", "Give SENTENCES, or --pairs FILE.")
    given: Tokens | None = "chars" if reading.tokens == "chars" else None
    grammar = (
        read_lattice_grammar(path, given) or GrammarReading(tokens=given, start=start).read(path)[0]
    )
    tokens, preference = grammar.tokens, None
    if pairs is not None:
        if not isinstance(grammar, lattice.Grammar):
            raise InputError("a lattice has no probabilities.", "Give --pairs a grammar.")
        folded = Preprocessing(lowercase=bool(reading.lowercase), prose=reading.prose)
        split = partial(folded.split, tokens=tokens)
        preference = lattice.score_pairs(
            grammar, [(split(a), split(b)) for a, b in lattice.read_minimal_pairs(pairs)]
        )
    if sentences is None:
        assert preference is not None
        tests: Tests = [good for good, _ in preference.pairs]
    else:
        tests = _tests(sentences, replace(reading, tokens=tokens))
    samples = min(samples, oracles.max_queries or samples)
    result = lattice.score(grammar, tests, oracles.open(tokens), samples=samples, seed=seed)
    if as_json:
        emit_json(_as_json(result, preference, tokens))
    else:
        noun = "good sentence" if sentences is None else "sentence"
        say(*_lines(result, noun, samples, tokens), *_pair_lines(preference))


def _tests(path: str, reading: PlainReading) -> "Tests":
    from lattice.learn.scoring.treebank import treebank_format

    if reading.tokens == "chars" or not treebank_format(path, reading.format):
        return reading.read(path)
    folded = Preprocessing(lowercase=bool(reading.lowercase))
    trees = lattice.read_treebank(path, format=reading.format)
    return [tree._replace(sentence=folded.split(tree.sentence)) for tree in trees]


def _as_json(result: "Score", preference: "PairScore | None", tokens: Tokens) -> dict[str, Any]:
    from lattice.learn.scoring.score import FIGURES

    fields = {key: getattr(result, key) for key in FIGURES}
    for key, own in ("missed", result.missed), ("rejected", result.rejected):
        fields[key] = [join(sentence, tokens) for sentence in own[:EXAMPLES_IN_JSON]]
    if preference:
        fields["pairs"], fields["tied"] = len(preference.pairs), preference.outcomes.count(0)
        fields["preferred"] = preference.preferred
    return fields


def _pair_lines(preference: "PairScore | None") -> list[str]:
    if preference is None:
        return []
    outcomes = preference.outcomes
    total = counted(len(outcomes), "pair")
    lines = [
        f"It prefers the good sentence in {outcomes.count(1):,} of {total} "
        f"({_percent(preference.preferred)}), the bad one in {outcomes.count(-1):,}, "
        f"and neither in {outcomes.count(0):,}."
    ]
    wrong = [pair for pair, outcome in zip(preference.pairs, outcomes, strict=True) if outcome < 0]
    return lines + [f"  It prefers {bad!r} to {good!r}." for good, bad in wrong[:EXAMPLES_SHOWN]]


def _lines(result: "Score", noun: str, samples: int, tokens: Tokens) -> list[str]:
    total = counted(result.sentences, noun)
    lines = [f"Coverage {_percent(result.coverage)}: it derives {result.covered:,} of {total}."]
    lines += _examples("misses", result.missed, tokens)
    if result.bits_per_token is not None:
        lines.append(f"{result.bits_per_token:.3f} bits per token, on those that it derives.")
    if result.bracket_f1 is not None:
        lines.append(
            f"Bracket F1 {result.bracket_f1:.3f}: precision {result.bracket_precision:.3f}, "
            f"recall {result.bracket_recall:.3f}."
        )
    if result.precision is not None:
        drawn = counted(samples, "random sentence")
        lines.append(f"Precision {_percent(result.precision)}, on {drawn}. F1 {result.f1:.3f}.")
        lines += _examples("wrongly derives", result.rejected, tokens)
    return lines


def _percent(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{int(share * 1000 + 1e-9) / 10:g}%"


def _examples(verb: str, sentences: Sequence[Sentence], tokens: Tokens) -> list[str]:
    texts = (shown_sentence(s, tokens) for s in sentences[:EXAMPLES_SHOWN])
    return [
        f"  It {verb}: {text[:LONGEST_EXAMPLE]}{'…' * (len(text) > LONGEST_EXAMPLE)}"
        for text in texts
    ]
