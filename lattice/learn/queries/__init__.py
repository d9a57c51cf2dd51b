"""Learning a grammar from a few sentences and an oracle that says yes or no.

A category is a concept: the strings that a few contexts accept. The shortest sentence that does not
parse adds a rule, and a wrongly derived one takes a rule back (Clark 2010; Leiß 2014). No table is
ever filled, so this reaches the languages of real parsers. `stages` has the order of work.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from lattice.cfg.grammar import Grammar, Origin
from lattice.cfg.quoting import shown_sentence
from lattice.cfg.transform import trim
from lattice.errors import InputError
from lattice.learn.minimal import minimise
from lattice.learn.naming import FEW_CHARACTERS
from lattice.learn.queries.allowance import Allowance
from lattice.learn.queries.export import as_grammar
from lattice.learn.queries.script import Script
from lattice.learn.queries.stages import grow
from lattice.learn.queries.teacher import Teacher
from lattice.learn.task import Task
from lattice.syntax.oracles.oracle import Oracle, OutOfQueries
from lattice.syntax.smallest.search import listing, rewritten
from lattice.tokens import Sentence
from lattice.wording import counted

# Of a larger sample of words, the oracle is asked only about those that the grammar needs help with.
SEEDS_ASKED = 64
MEASURED = 100
_LONGEST_QUOTED = 200


def learn(task: Task) -> Grammar:
    """A grammar of the oracle's language, which derives every seed even if the work is cut short."""
    oracle = task.oracle
    assert oracle is not None
    seeds = sorted(task.corpus.counts(), key=len)
    script = Script(task.corpus.vocabulary, words=task.corpus.tokens == "words")
    allowance = Allowance(oracle, task.time_limit)
    if not script.words or len(seeds) <= SEEDS_ASKED:
        _require(oracle, seeds)
    teacher = Teacher(oracle, script, allowance, task.seed)
    known = set(task.corpus.vocabulary)
    teacher.counterexamples += [
        script.write(wrong) for wrong in task.negative if not script.words or known >= set(wrong)
    ]
    grown = as_grammar(grow(teacher, list(map(script.write, seeds))), script)
    missed = list(compress(seeds, (not derived for derived in grown.accepts_all(seeds))))
    _require(oracle, missed)
    grammar, proven = _smallest(trim(listing(missed, grown)), task, allowance)
    measure = _measured(grammar, oracle, task.seed)
    basis = (
        f"Learned from {counted(len(seeds), 'sentence')} and "
        f"{counted(oracle.queries, 'query', 'queries')}.{measure}"
    )
    if allowance.cut_short:
        basis += "\nThe search was cut short"
        basis += f", and {counted(len(missed), 'sentence')} only listed" if missed else ""
        basis += ". --max-queries and --time-limit set how far it goes."
    return replace(grammar, origin=Origin("queries", basis, proven, oracle.queries))


def _require(oracle: Oracle, seeds: Sequence[Sentence]) -> None:
    """Name a seed that the oracle rejects."""
    with suppress(OutOfQueries):
        oracle.ask(seeds)
    if rejected := [seed for seed in seeds if oracle.answers.get(seed) is False]:
        shown = shown_sentence(rejected[0][:_LONGEST_QUOTED], oracle.tokens)
        shown += " …" * (len(rejected[0]) > _LONGEST_QUOTED)
        others = f" and {counted(len(rejected) - 1, 'other')}" if rejected[1:] else ""
        raise InputError(
            f"the oracle rejects this sentence of the input{others}: {shown}",
            "Take it out, or check the oracle and --tokens.",
        )


def _smallest(grammar: Grammar, task: Task, allowance: Allowance) -> tuple[Grammar, bool]:
    """The grammar made small without further questions, and whether it is proved smallest."""
    # The smallest grammar of a text format cuts across its phrases, and nobody could read it.
    is_text = grammar.tokens == "chars" and len(grammar.terminals) > FEW_CHARACTERS
    if allowance.seconds_left == 0 or (is_text and not task.binary):
        return rewritten(grammar, binary=True) if task.binary else grammar, False
    small = minimise(grammar, binary=task.binary, seed=task.seed, time_limit=allowance.seconds_left)
    return small, small.origin is not None and small.origin.proven_minimal


def _measured(grammar: Grammar, oracle: Oracle, seed: int) -> str:
    """What the oracle makes of sentences that had no part in the learning."""
    drawn = list(dict.fromkeys(grammar.generate(min(MEASURED, grammar.size**2 // 2), seed)))
    with suppress(OutOfQueries):
        oracle.ask(drawn)
    verdicts = [oracle.answers[sentence] for sentence in drawn if sentence in oracle.answers]
    if len(verdicts) < len(drawn):
        return ""
    return f"\nThe oracle accepts {sum(verdicts)} of {counted(len(verdicts), 'random sentence')} of it."
