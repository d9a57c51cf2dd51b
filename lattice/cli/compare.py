"""`lattice compare`"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import lattice
from lattice.cfg.quoting import shown_sentence
from lattice.cli.grammar_options import GrammarFile, GrammarReading
from lattice.cli.options import AsJson, Seed
from lattice.cli.output import emit_json, say
from lattice.tokens import join
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.cfg.compare import Comparison

RENAMINGS_SHOWN = 20


def compare(
    first: GrammarFile,
    second: Annotated[str, Argument(metavar="OTHER", help="Another.")],
    reading: GrammarReading,
    max_length: Annotated[
        int | None,
        Option(metavar="N", min=0, help="Compare sentences up to N tokens. Default: while quick."),
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Say how far two grammars are the same, or give a sentence on which they differ (status 1).

    Example: lattice compare learnt.json target.cfg
    """
    from lattice.cfg.compare import as_written

    one, other = reading.read(first, second)
    result = lattice.compare(one, other, max_length, seed)
    witness = result.witness
    deriver = None if witness is None else first if as_written(one).accepts(witness) else second
    if as_json:
        emit_json(
            {
                "isomorphic": result.isomorphic,
                "structural": result.structural,
                "weak": witness is None,
                "agree_up_to": result.agree_up_to,
                "witness": None if witness is None else join(witness, one.tokens),
                "witness_is_shortest": result.witness_is_shortest,
                "derived_by": deriver,
                "renaming": result.renaming,
            }
        )
    elif witness is None:
        say(*_agreement(result, max_length))
    else:
        caveat = f"A shorter one may exist, but not of {result.agree_up_to} tokens or fewer."
        say(
            f"They differ. Only {deriver} derives:",
            f"    {shown_sentence(witness, one.tokens)}",
            "They differ on no shorter sentence." if result.witness_is_shortest else caveat,
        )
    if witness is not None:
        raise Exit(1)


def _agreement(result: "Comparison", max_length: int | None) -> list[str]:
    if result.renaming is not None:
        pairs = [f"    {old} = {new}" for old, new in result.renaming.items() if old != new]
        more = ["    …"] * (len(pairs) > RENAMINGS_SHOWN)
        return ["Isomorphic: the same rules, but for the names.", *pairs[:RENAMINGS_SHOWN], *more]
    if result.structural:
        return ["Structurally equivalent: the same sentences with the same unlabelled trees."]
    trees = (
        "Their trees differ." if result.structural is False else "Their trees were not compared."
    )
    if result.agree_up_to is None:
        return ["Weakly equivalent: they derive the same sentences, and all were compared.", trees]
    bound = counted(result.agree_up_to, "token")
    longer = (
        "Longer sentences were not compared."
        if result.agree_up_to == max_length
        else "A sample of longer sentences agrees too, which is no proof."
    )
    return [
        f"Weakly equivalent up to {bound}: they derive the same sentences.",
        f"{longer} {trees}",
    ]
