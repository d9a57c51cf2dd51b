"""Reading a corpus from a file, a folder or standard input."""

from collections.abc import Sequence
from os.path import isdir
from pathlib import Path

from lattice.corpus import conllu, penn
from lattice.corpus.chat import parse_chat
from lattice.corpus.collect import Collector
from lattice.corpus.corpus import Corpus
from lattice.corpus.folders import folder_contents, read_seeds
from lattice.corpus.jsonl import parse_jsonl
from lattice.corpus.prose import looks_like_prose, sentences_of_prose
from lattice.corpus.speakers import Selection
from lattice.errors import InputError, check_choice
from lattice.files import OPENING_BYTES, FilePath, by_suffix, decode, read_bytes, suffix
from lattice.lines import blocks_of_lines, numbered_lines, with_plain_line_ends
from lattice.progress import note, report
from lattice.sniffing import sniff
from lattice.tokens import Preprocessing, Tokens

CORPUS_SUFFIXES = (".txt", ".jsonl", ".cha", *conllu.SUFFIXES, *penn.SUFFIXES)
TABLES = (".cex", ".csv", ".csx", ".ctx", ".cxt", ".ods", ".slf", ".tsv", ".xls", ".xlsx")
NOT_SENTENCES = (*TABLES, ".cfg", ".json", ".xml")


def read_corpus(
    path: FilePath,
    tokens: Tokens = "words",
    lowercase: bool = False,
    speakers: str | Sequence[str] = (),
    age: str | None = None,
    *,
    prose: bool = False,
    format: str | None = None,
) -> Corpus:
    """Read sentences from plain text, JSON Lines, a treebank or CHAT transcripts.

    Parameters
    ----------
    path : str or path-like
        A file, gzipped or not; ``"-"`` for standard input; or a folder, either of such files or
        of seeds with one sentence to a file.
    tokens : {"words", "chars"}
        What a sentence is made of.
    lowercase : bool
        Whether to fold capitals.
    speakers : str or sequence of str
        For CHAT, the speakers to keep: codes, roles or ``"adults"``. By default, everyone.
    age : str, optional
        For CHAT, a band of the target child's age, such as ``"2-3"``.
    prose : bool
        Whether to split running text into sentences, and punctuation off its words.
    format : {"txt", "jsonl", "cha", "conllu", "ptb"}, optional
        Overrides the extension.

    Returns
    -------
    Corpus

    Raises
    ------
    InputError
        If a file cannot be read, is malformed, holds no sentence, or looks like a table.
    LimitError
        If a file holds more than 1 GiB.

    Examples
    --------
    >>> read_corpus("fixtures/examples/man-and-dog.txt")
    <Corpus of 6 sentences, ... words>
    """
    check_choice("kind of token", tokens, Tokens)
    if format is not None:
        by_suffix(path, dict.fromkeys(CORPUS_SUFFIXES), format)
    selection = Selection([speakers] if isinstance(speakers, str) else speakers, age)
    files, seeds = (
        folder_contents(Path(path), tokens, format) if isdir(path) else ([Path(path)], [])
    )
    if seeds and selection:
        raise _no_speakers(path)
    if tokens == "words" and (tables := [seed for seed in seeds if suffix(seed) in TABLES]):
        way_out = "Give the table itself, not its folder. For seeds of code, add --tokens chars."
        raise InputError("a table is not read as a sentence.", way_out, path=tables[0])
    collector = Collector(tokens, Preprocessing(lowercase, prose))
    for seed, text in zip(seeds, read_seeds(seeds), strict=True):
        collector.start_file(seed)
        collector.add(sentences_of_prose(text) if prose else [(0, text)])
    running_text = False
    for done, file in enumerate(files, 1):
        running_text |= _collect(file, format, selection, collector)
        if done < len(files):
            report("Reading files", done, len(files))
    selection.check()
    corpus = collector.corpus()
    if not corpus:
        way_out = "Choose other speakers or ages." if selection else "Give one sentence per line."
        raise InputError("found no sentences.", way_out, path=path)
    if running_text:
        note(
            "Each line was read as a sentence, and punctuation was left on the words. "
            "To split running text into sentences and tokens, add --prose."
        )
    return corpus


def _collect(file: Path, format: str | None, selection: Selection, collector: Collector) -> bool:
    """Add a file's sentences. The result says whether it looks like prose but was read by lines."""
    content = read_bytes(file)
    kind = suffix(file, format) if format else _kind(file, content, collector)
    text = with_plain_line_ends(decode(content, file))
    del content
    lines = numbered_lines(text)
    collector.start_file(file)
    if kind == ".cha":
        for transcript in parse_chat(lines, file):
            collector.add(selection.utterances(transcript))
    elif selection:
        raise _no_speakers(file)
    elif kind in conllu.SUFFIXES:
        sentences = conllu.parse_conllu(lines, file)
        collector.add((words[0].line, " ".join(w.form for w in words)) for words in sentences)
    elif kind in penn.SUFFIXES:
        collector.add((line, " ".join(words)) for line, words, _ in penn.parse_penn(text, file))
    elif kind == ".jsonl":
        collector.add(parse_jsonl(lines, file))
    elif collector.preprocessing.prose:
        collector.add(sentences_of_prose(text))
    else:
        for first, block in blocks_of_lines(text):
            collector.add_lines(first, block)
        return collector.tokens == "words" and looks_like_prose(text[:OPENING_BYTES])
    return False


def _kind(file: Path, content: bytes, collector: Collector) -> str:
    """The extension of the format that a file is in. Characters may be of any language at all."""
    extension = suffix(file)
    if extension in CORPUS_SUFFIXES[1:] or collector.tokens == "chars":
        return extension
    found = sniff(content)
    if found and found.suffix in CORPUS_SUFFIXES:
        return found.suffix
    if extension in NOT_SENTENCES:
        way_out = "Give .txt, .jsonl, .cha or .conllu. If each line is one, add --format txt."
        raise InputError(f"a {extension} file is not read as sentences.", way_out, path=file)
    if found and (found.certain or not collector.preprocessing.prose):
        what = {".cfg": "a grammar", ".json": "JSON"}.get(found.suffix, "a table")
        raise InputError(
            f"this looks like {what}, not like sentences.",
            f"Add --format {found.suffix[1:]} where {what} is taken, "
            "or --format txt to read each line as a sentence.",
            path=file,
        )
    return extension


def _no_speakers(path: FilePath) -> InputError:
    return InputError(
        "only CHAT transcripts say who speaks, and at what age.",
        "Leave out --speaker and --age, or read .cha files only.",
        path=path,
    )
