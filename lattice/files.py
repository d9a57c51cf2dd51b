"""Reading files, and writing them whole or not at all. `-` is standard input; `.gz` is gzip."""

import gzip
import io
import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from lattice.errors import InputError, LimitError
from lattice.wording import listed

FilePath = str | os.PathLike[str]
T = TypeVar("T")

MAX_BYTES = 1 << 30


def suffix(path: FilePath) -> str:
    """The extension that names a file's format.

    >>> suffix("Mushroom.DAT.gz")
    '.dat'
    """
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def by_suffix(path: FilePath, formats: Mapping[str, T]) -> T:
    """The entry for the file's extension, or an error that lists the known ones."""
    if suffix(path) not in formats:
        raise InputError(
            "the extension names no format that fits here.", f"Use {listed(formats)}.", path=path
        )
    return formats[suffix(path)]


def check_writable(path: FilePath, formats: Iterable[str]) -> None:
    """Refuse an output file before the long work that would fill it."""
    by_suffix(path, dict.fromkeys(formats))
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise InputError(f"cannot be written: there is no folder {Path(path).parent}.", path=path)
    if os.path.isdir(path) or not os.access(folder, os.W_OK):
        raise InputError("cannot be written: it is a folder, or in a read-only one.", path=path)


def _is_gzipped(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def read_bytes(path: FilePath) -> bytes:
    """The content of a file."""
    try:
        if os.fspath(path) == "-":
            content = _read_stream(sys.stdin.buffer)
        elif _is_gzipped(path) or not 0 < os.path.getsize(path) <= MAX_BYTES:
            with (gzip.open if _is_gzipped(path) else open)(path, "rb") as file:
                content = _read_stream(file)
        else:
            content = Path(path).read_bytes()
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        cause = "this is not a whole gzip file: it is cut short or damaged."
        raise InputError(cause, "Fetch or compress it again.", path=path) from error
    except OSError as error:
        raise InputError(f"cannot be read: {_reason(error)}.", path=path) from error
    if len(content) > MAX_BYTES:
        raise LimitError("the file holds more than 1 GiB.", "Take a part of it.", path=path)
    return content


def _read_stream(file: Any) -> bytes:
    """Up to just past the limit, without setting that much memory aside at the start."""
    content = io.BytesIO()
    while content.tell() <= MAX_BYTES and (block := file.read(1 << 20)):
        content.write(block)
    return content.getvalue()


def read_text(path: FilePath) -> str:
    """The content of a UTF-8 file, less its byte-order mark. Line ends are left as they are."""
    return decode(read_bytes(path), path)


def decode(content: bytes, path: FilePath, first_line: int = 1) -> str:
    """The text of some bytes that start at the given line of a file."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(path, error.object, error.start, first_line) from error
    if "\0" in text:
        raise _not_text(path, content, content.index(0), first_line)
    return text


def _not_text(path: FilePath, content: bytes, position: int, first_line: int) -> InputError:
    return InputError(
        f"the byte 0x{content[position]:02x} is not UTF-8 text: "
        "the file is binary, or in another encoding.",
        "Save it as UTF-8 text.",
        path=path,
        line=content.count(b"\n", 0, position) + first_line,
    )


def parse_json(text: str, path: FilePath, first_line: int = 1) -> Any:
    """The value of JSON text that starts at the given line of a file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"this is not JSON: {error.msg}.", path=path, line=line) from error
    except (RecursionError, ValueError) as error:
        cause = "the JSON is nested too deeply, or holds too long a number."
        raise InputError(cause, path=path, line=first_line) from error


def read_json(path: FilePath) -> Any:
    """The value in a JSON file."""
    text = read_text(path)
    if not text or text.isspace():
        raise InputError("the file is empty.", path=path)
    return parse_json(text, path)


@contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once the block has ended well."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        # While the work goes on the file has no name, so even a killed run leaves nothing.
        with tempfile.TemporaryFile(dir=target.parent) as file:
            if _is_gzipped(path):
                with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield file
            file.seek(0)
            with draft.open("wb") as named:
                shutil.copyfileobj(file, named, 1 << 22)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot be written: {_reason(error)}.", path=path) from error
    finally:
        if os.path.exists(draft):
            draft.unlink()


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with writing(path) as file:
        file.write(text.encode())


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
