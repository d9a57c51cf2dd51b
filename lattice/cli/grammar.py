"""`lattice grammar`"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Option

import lattice
from lattice.cfg.quoting import quoted
from lattice.cli.input import Input
from lattice.cli.options import AsJson, Jobs, Seed, TimeLimit, output_option
from lattice.cli.output import emit_json, remark, say
from lattice.files import check_writable
from lattice.learn import Learner, learn
from lattice.tokens import EMPTY
from lattice.wording import counted

MOST_EXEMPLIFIED = 12


def grammar(
    source: Input,
    learner: Annotated[
        Learner | None, Option(help="Default: mdl, or queries if there is an oracle.")
    ] = None,
    binary: Annotated[
        bool, Option("--binary", help="Only X → Y Z and X → a, with the fewest nonterminals.")
    ] = False,
    negative: Annotated[
        str | None, Option(metavar="FILE", help="Sentences that it must not derive.")
    ] = None,
    window: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            help="For substitutable: replace only between the same N tokens a side.",
        ),
    ] = None,
    drop_outliers: Annotated[
        bool,
        Option("--drop-outliers", help="Leave out the sentences that the rules do not explain."),
    ] = False,
    skip_rejected: Annotated[
        bool, Option("--skip-rejected", help="Go on without the seeds that the oracle rejects.")
    ] = False,
    dictionary: Annotated[
        str | None,
        Option(metavar="FILE", help="Keywords and operators to try: one to a line, or as for AFL."),
    ] = None,
    earlier: Annotated[
        str | None,
        Option("--grammar", metavar="FILE", help="With an oracle: start from this earlier result."),
    ] = None,
    output: Annotated[str | None, output_option(".json, .cfg, .lark, .ebnf or .g4")] = None,
    seed: Seed = 0,
    time_limit: TimeLimit = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Learn a minimal grammar from sentences, or minimise a grammar or a pattern.

    Example: lattice grammar seeds.txt --tokens chars --oracle-parser json:loads -o json.lark
    """
    from lattice.cfg.formats.files import WRITERS

    check_writable(output, WRITERS)
    if source.kind in ("grammar", "regex") and learner is None:
        oracle = source.oracles.open(source.reading.tokens)
        source.refuse(
            {
                "--negative": negative,
                "--window": window,
                "--dictionary": dictionary,
                "--grammar": earlier,
                "an oracle": oracle,
            }
        )
        result = lattice.minimise(source.grammar, binary=binary, seed=seed, time_limit=time_limit)
    else:
        own_oracle = source.kind in ("grammar", "regex") and learner != "queries"
        corpus = source.corpus
        # Negative examples take the corpus's stand-ins for rare words, and not their own.
        plain = replace(source.reading, rare=None)
        result = learn(
            corpus,
            learner,
            oracle=None if own_oracle else source.oracle(),
            negative=() if negative is None else plain.read(negative),
            binary=binary,
            window=window,
            drop_outliers=drop_outliers,
            skip_rejected=skip_rejected,
            dictionary=() if dictionary is None else lattice.read_dictionary(dictionary),
            grammar=None if earlier is None else lattice.read_grammar(earlier, corpus.tokens),
            seed=seed,
            time_limit=time_limit,
            jobs=jobs,
        )
    if output is not None:
        result.save(output)
    if as_json:
        emit_json(_as_json(result))
    else:
        say(*_lines(result))
    if output is not None:
        remark(f"Wrote {output}.")


def _as_json(result: "lattice.Grammar") -> dict[str, Any]:
    assert result.origin is not None
    return {
        "nonterminals": len(result.nonterminals),
        "rules": len(result.rules),
        "size": result.size,
        **asdict(result.origin),
        "text": str(result),
        "examples": result.examples,
    }


def _lines(result: "lattice.Grammar") -> Iterator[str]:
    """The rules, how far to trust them, and a few strings of the phrases among them."""
    from lattice.cfg.analysis import children
    from lattice.learn.run import shortfall

    def shown(string: str) -> str:
        return quoted(string) if result.tokens == "chars" and string != EMPTY else string

    assert result.origin is not None
    if lacking := shortfall(result.origin):
        yield f"{lacking}\n"
    yield (text := result.summary())
    counts = counted(len(result.nonterminals), "nonterminal"), counted(len(result.rules), "rule")
    yield f"\n{', '.join(counts)}, size {result.size:,}. {result.origin.basis}"
    heads = {line.partition(" →")[0] for line in text.splitlines()}
    phrases = [
        name
        for name, rules in result.rules_of.items()
        if name in heads and name in result.examples and any(map(children, rules))
    ][:MOST_EXEMPLIFIED]
    yield from ["\nFor example:"] * bool(phrases)
    for name in phrases:
        strings = [shown(s) for s in result.examples[name]]
        yield f"  {name:{max(map(len, phrases))}}  {'  ·  '.join(strings[:3])}"
