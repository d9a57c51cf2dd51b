"""What a folder holds: corpus files of many sentences each, or seeds of one sentence each."""

import re
from pathlib import Path

from lattice.files import read_text, suffix
from lattice.tokens import Tokens

ANNOTATED = (".cha", ".conllu")
PLAIN = (".txt", ".jsonl")
PAPERWORK = re.compile(r"\d*(readme|licen[cs]e|copying|contributing|sources)(\.\w+)*", re.I)


def files_in(folder: Path) -> list[Path]:
    """Every file in and below a folder, by name, less hidden files and READMEs."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not PAPERWORK.fullmatch(path.name)
    ]


def corpus_files(files: list[Path], tokens: Tokens) -> list[Path]:
    """Those of a folder's files that hold many sentences; none if it is a folder of seeds."""
    annotated = {_stem(path) for path in files if suffix(path) in ANNOTATED}
    if tokens == "chars" and not annotated:
        return []
    # A treebank comes with its raw text beside it, under the same name.
    return [
        path
        for path in files
        if suffix(path) in ANNOTATED or (suffix(path) in PLAIN and _stem(path) not in annotated)
    ]


def read_seeds(files: list[Path]) -> list[str]:
    """Each file's whole text.

    If every seed is a single line, its line end was the editor's doing and is dropped.
    Otherwise line ends belong to the language, and the texts stay exactly as they are.
    """
    texts = [read_text(path) for path in files]
    lines = [text.removesuffix("\n").removesuffix("\r") for text in texts]
    return texts if any("\n" in line for line in lines) else lines


def _stem(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".gz")).with_suffix("")
