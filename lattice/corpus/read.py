"""Reading a corpus from a file, a folder or standard input."""

from collections.abc import Sequence
from pathlib import Path

from lattice.corpus.collect import Collector
from lattice.corpus.conllu import read_conllu
from lattice.corpus.corpus import Corpus
from lattice.corpus.folders import corpus_files, files_in, read_seeds
from lattice.corpus.jsonl import read_jsonl
from lattice.corpus.speakers import chosen_utterances
from lattice.errors import InputError
from lattice.files import FilePath, read_text, suffix
from lattice.progress import note
from lattice.tokens import Tokens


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
    speakers = [speakers] if isinstance(speakers, str) else speakers
    files, seeds = _contents(Path(path), tokens)
    transcripts = [file for file in files if suffix(file) == ".cha"]
    others = [file for file in files if suffix(file) != ".cha"]
    if (speakers or age is not None) and (others or seeds):
        raise InputError(
            "only CHAT transcripts (.cha) say who speaks, and at what age.",
            "Leave out --speaker and --age, or read transcripts only.",
            path=(others or seeds)[0],
        )
    collector = Collector(tokens, lowercase)
    collector.add(read_seeds(seeds))
    for utterances in chosen_utterances(transcripts, speakers, age):
        collector.add(utterances)
    for file in others:
        _collect(file, collector)
    corpus = collector.corpus()
    if not corpus:
        raise InputError("found no sentences.", "Give one sentence per line.", path=path)
    return corpus


def _contents(path: Path, tokens: Tokens) -> tuple[list[Path], list[Path]]:
    """The corpus files and the seed files that a path stands for; one of the two is empty."""
    if not path.is_dir():
        return [path], []
    everything = files_in(path)
    files = corpus_files(everything, tokens)
    if everything and not files:
        note(f"Reading each file in {path} as one sentence ({len(everything):,} in all).")
        return [], everything
    if skipped := sorted(set(everything) - set(files)):
        note(f"Skipped {len(skipped):,} of the files in {path}, such as {skipped[0].name}.")
    return files, []


def _collect(file: Path, collector: Collector) -> None:
    if suffix(file) == ".jsonl":
        collector.add(read_jsonl(file))
    elif suffix(file) == ".conllu":
        collector.add([" ".join(word.form for word in words) for words in read_conllu(file)])
    else:
        collector.add_lines(read_text(file))
