"""`lattice grammar`"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from lattice.cli.input import Input
from lattice.cli.options import AsJson, Jobs, Seed, TimeLimit
from lattice.cli.output import emit_json, remark, say
from lattice.learn import Learner, learn
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.cfg.grammar import Grammar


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
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="FILE", help=".json, .cfg, .lark, .ebnf or .g4"),
    ] = None,
    seed: Seed = 0,
    time_limit: TimeLimit = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Learn a minimal grammar from sentences, or minimise a grammar or a pattern.

    Example: lattice grammar seeds.txt --tokens chars --oracle-parser json:loads -o json.lark
    """
    from lattice.cfg.formats.files import WRITERS
    from lattice.files import check_writable

    if output is not None:
        check_writable(output, WRITERS)
    if source.kind in ("grammar", "regex") and learner is None:
        from lattice.learn.minimal import minimise

        oracle = source.oracles.open(source.reading.tokens)
        source.refuse({"--negative": negative, "--window": window, "an oracle": oracle})
        result = minimise(source.grammar(), binary=binary, seed=seed, time_limit=time_limit)
    else:
        own_oracle = source.kind in ("grammar", "regex") and learner != "queries"
        result = learn(
            source.corpus(),
            learner,
            oracle=None if own_oracle else source.oracle(),
            negative=() if negative is None else source.reading.read(negative),
            binary=binary,
            window=window,
            seed=seed,
            time_limit=time_limit,
            jobs=jobs,
        )
    if output is not None:
        result.save(output)
    _show(result, as_json)
    if output is not None:
        remark(f"Wrote {output}.")


def _show(result: "Grammar", as_json: bool) -> None:
    assert result.origin is not None
    nonterminals, rules = len(result.nonterminals), len(result.rules)
    if as_json:
        from dataclasses import asdict

        counts = {"nonterminals": nonterminals, "rules": rules, "size": result.size}
        emit_json({**counts, **asdict(result.origin), "text": str(result)})
    else:
        summary = f"{counted(nonterminals, 'nonterminal')}, {counted(rules, 'rule')}"
        say(str(result), "", f"{summary}, size {result.size:,}. {result.origin.basis}")
