"""Reading a corpus from a file, a folder or standard input."""

import re
from collections.abc import Sequence
from itertools import chain
from os.path import isdir
from pathlib import Path

from lattice.corpus.chat import parse_chat
from lattice.corpus.collect import Collector
from lattice.corpus.conllu import parse_conllu
from lattice.corpus.corpus import Corpus
from lattice.corpus.folders import folder_contents, read_seeds
from lattice.corpus.jsonl import parse_jsonl
from lattice.corpus.lines import blocks_of_lines, numbered_lines
from lattice.corpus.speakers import Selection
from lattice.errors import InputError
from lattice.files import FilePath, suffix
from lattice.progress import report
from lattice.tokens import Tokens

# Piped or renamed, these two are known by how they begin: their markup must not become words.
OPENINGS = {
    ".cha": re.compile(r"\s*@(UTF8|Begin)\s"),
    ".conllu": re.compile(r"\s*(#.*\n+)*1(-\d+)?(\t[^\t\n]+){9}(\n|$)"),
}
NOT_SENTENCES = (".cex", ".cfg", ".csv", ".ctx", ".cxt", ".json", ".slf", ".tsv", ".xml")


def read_corpus(
    path: FilePath,
    tokens: Tokens = "words",
    lowercase: bool = False,
    speakers: str | Sequence[str] = (),
    age: str | None = None,
) -> Corpus:
    """Read sentences from text, ``.jsonl``, ``.conllu`` or ``.cha``, gzipped or not.

    ``path`` may be ``"-"`` for standard input, or a folder: of such files, or of seeds with one
    sentence to a file. CHAT transcripts can be narrowed to some ``speakers`` (codes, roles or
    ``"adults"``) and to a band of the child's ``age``, such as ``"2-3"``.
    """
    if tokens not in ("words", "chars"):
        raise InputError(f'there are no tokens "{tokens}".', "Choose words or chars.")
    selection = Selection([speakers] if isinstance(speakers, str) else speakers, age)
    files, seeds = folder_contents(Path(path), tokens) if isdir(path) else ([Path(path)], [])
    if seeds and selection:
        raise _no_speakers(path)
    collector = Collector(tokens, lowercase)
    collector.add(read_seeds(seeds))
    for done, file in enumerate(files, 1):
        _collect(file, tokens, selection, collector)
        if done < len(files):
            report("Reading files", done, len(files))
    selection.check()
    corpus = collector.corpus()
    if not corpus:
        way_out = "Choose other speakers or ages." if selection else "Give one sentence per line."
        raise InputError("found no sentences.", way_out, path=path)
    return corpus


def _collect(file: Path, tokens: Tokens, selection: Selection, collector: Collector) -> None:
    rest = blocks_of_lines(file)
    opening = next(rest, "")
    blocks = chain([opening], rest)
    lines = numbered_lines(blocks)
    kind = _kind(file, opening, tokens)
    if kind == ".cha":
        for transcript in parse_chat(lines, file):
            collector.add(selection.utterances(transcript))
    elif selection:
        raise _no_speakers(file)
    elif kind == ".conllu":
        collector.add(" ".join(word.form for word in words) for words in parse_conllu(lines, file))
    elif kind == ".jsonl":
        collector.add(parse_jsonl(lines, file))
    else:
        for block in blocks:
            collector.add_lines(block)


def _kind(file: Path, opening: str, tokens: Tokens) -> str:
    """The extension of the format that a file is in."""
    extension = suffix(file)
    if extension in (".cha", ".conllu", ".jsonl") or tokens == "chars":
        return extension
    kind = next((kind for kind, start in OPENINGS.items() if start.match(opening)), extension)
    if kind in NOT_SENTENCES:
        way_out = "Give .txt (one sentence per line), .jsonl, .cha or .conllu."
        raise InputError(f"a {kind} file is not read as sentences.", way_out, path=file)
    return kind


def _no_speakers(path: FilePath) -> InputError:
    return InputError(
        "only CHAT transcripts say who speaks, and at what age.",
        "Leave out --speaker and --age, or read .cha files only.",
        path=path,
    )
