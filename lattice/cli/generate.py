"""`lattice generate`"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

from typer import Exit, Option

from lattice.cli.grammar_options import GrammarFile, GrammarReading
from lattice.cli.options import AsJson, Seed, output_option
from lattice.cli.output import emit_json, remark, say
from lattice.errors import InputError
from lattice.files import check_writable, suffix, writing
from lattice.progress import report
from lattice.tokens import Sentence, join
from lattice.wording import counted

DEFAULT_COUNT = 10
LINES_AT_ONCE = 1000


def generate(
    path: GrammarFile,
    reading: GrammarReading,
    n: Annotated[
        int | None, Option("-n", metavar="N", min=0, help="How many sentences. Default: 10.")
    ] = None,
    shortest: Annotated[
        bool, Option("--shortest", help="The shortest first, each once, instead of random ones.")
    ] = False,
    distinct: Annotated[bool, Option("--distinct", help="Give no sentence twice.")] = False,
    cover: Annotated[
        bool, Option("--cover", help="A small set of sentences that uses every rule.")
    ] = False,
    max_length: Annotated[
        int | None,
        Option(metavar="N", min=0, help="In tokens. If random, by default 200 over the shortest."),
    ] = None,
    seed: Seed = 0,
    output: Annotated[str | None, output_option(".txt, or .jsonl for text of any kind.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a grammar's sentences: at random, by its probabilities, the shortest, or a cover.

    Example: lattice generate grammar.json -n 1000 -o tests.jsonl
    """
    from lattice.cfg.sampling import distinct_sentences, random_sentences
    from lattice.cfg.shortest import shortest_sentences

    check_writable(output, (".txt", ".jsonl"))
    if cover and shortest:
        raise InputError("--cover and --shortest choose different sentences.", "Keep one.")
    (grammar,) = reading.read(path)
    sentences: Iterable[Sentence]
    if cover:
        sentences = grammar.cover(max_length)
        if n is not None and n != len(sentences):
            remark(f"The cover has {counted(len(sentences), 'sentence')}, whatever -n says.")
        n = len(sentences) or 1
    else:
        n = DEFAULT_COUNT if n is None else n
        if shortest:
            sentences = shortest_sentences(grammar, n, max_length)
        elif distinct:
            sentences = distinct_sentences(grammar, n, seed, max_length)
        else:
            sentences = islice(random_sentences(grammar, seed, max_length), n)
    texts = (join(sentence, grammar.tokens) for sentence in sentences)
    if output is not None:
        made = _write(texts, output, n)
        remark(f"Wrote {counted(made, 'sentence')} to {output}.")
        if as_json:
            emit_json({"written": made})
    elif as_json:
        made = len(listed := list(texts))
        emit_json({"sentences": listed})
    else:
        made = _print(texts)
    if made < n:
        bound = "" if max_length is None else f" of at most {counted(max_length, 'token')}"
        amount = f"only {counted(made, 'sentence')}" if made else "no sentence"
        remark(f"The grammar derives {amount}{bound}.")
        if not made:
            raise Exit(1)


def _spans_lines(text: str) -> bool:
    return "\n" in text or "\r" in text


def _print(texts: Iterator[str]) -> int:
    made, any_spans_lines = 0, False
    while lines := list(islice(texts, min(1 + made, LINES_AT_ONCE))):
        say(*lines)
        made += len(lines)
        any_spans_lines |= _spans_lines("".join(lines))
    if any_spans_lines:
        remark("Some sentences hold line ends. To keep them apart, add --json or -o FILE.jsonl.")
    return made


def _write(texts: Iterable[str], path: str, n: int) -> int:
    made, is_json = 0, suffix(path) == ".jsonl"
    with writing(path) as file:
        for made, text in enumerate(texts, 1):
            if not is_json and _spans_lines(text):
                raise InputError("a sentence holds a line end.", "Write a .jsonl file.", path=path)
            file.write(f"{json.dumps(text) if is_json else text}\n".encode())
            report("sentences", made, n)
    return made
