"""Reading files, and writing them whole or not at all. `-` is standard input.

Every input is read through `read_bytes` and every output is announced through `check_writable`.
So within `inputs_protected`, whichever of the two comes second can refuse a file that is both.
"""

import gzip
import io
import json
import os
import re
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from lattice.errors import InputError, LimitError
from lattice.progress import note
from lattice.wording import listed

FilePath = str | os.PathLike[str]
T = TypeVar("T")

MAX_BYTES = 1 << 30
OPENING_BYTES = 1 << 16
GZIP_MAGIC = b"\x1f\x8b"
# Other code pages cannot be told from Windows-1252 in a table with a few accents. UTF-16 and
# UTF-32 are known by their byte-order marks.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Western text holds neither UTF-8's accents and dashes, nor whole words of bytes beyond ASCII.
NOT_WESTERN = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80|(?!(.)\1)[\x80-\x9f\xa1-\xff]{5}")
FORMAT_ALIASES = {"text": "txt", "sentences": "txt", "chat": "cha"}


@dataclass
class _FilesInUse:
    """The files of one command. Inputs and outputs are known by their device and inode."""

    inputs: dict[tuple[int, int], FilePath] = field(default_factory=dict)
    outputs: dict[tuple[int, int], FilePath] = field(default_factory=dict)
    peeked: dict[str, bytes] = field(default_factory=dict)


_in_use: ContextVar[_FilesInUse] = ContextVar("files in use")


@contextmanager
def inputs_protected() -> Iterator[None]:
    """Within this block no output may be a file that is also read, and a pipe may be peeked at.

    A block within another adds to the outer one's record.
    """
    token = _in_use.set(_in_use.get(_FilesInUse()))
    try:
        yield
    finally:
        _in_use.reset(token)


def protect(path: FilePath) -> None:
    """Count a file as an input, as `read_bytes` does. A name that is no file is passed over."""
    files = _in_use.get(_FilesInUse())
    if identity := _identity(path):
        files.inputs[identity] = path
        if identity in files.outputs:
            raise _would_overwrite(files.outputs[identity], path)


def _identity(path: FilePath) -> tuple[int, int] | None:
    """What all names of a regular file share, be they links or a redirected standard input."""
    try:
        status = os.stat(sys.stdin.fileno() if os.fspath(path) == "-" else path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _would_overwrite(output: FilePath, source: FilePath) -> InputError:
    name = "standard input" if os.fspath(source) == "-" else os.fspath(source)
    alias = "" if name == os.fspath(output) else f" (as {name})"
    cause = f"this file is an input{alias}, and writing it would overwrite that input."
    return InputError(cause, "Give the output another name.", path=output)


def suffix(path: FilePath, format: str | None = None) -> str:
    """The extension that names a file's format: its own, unless `format` overrides it.

    >>> suffix("Mushroom.DAT.gz"), suffix("mushroom.data", "CSV")
    ('.dat', '.csv')
    """
    if format is not None:
        name = format.lower().lstrip(".")
        return f".{FORMAT_ALIASES.get(name, name)}"
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def by_suffix(path: FilePath, formats: Mapping[str, T], format: str | None = None) -> T:
    """The entry for the file's extension or for `format`, or an error that lists the known ones."""
    if suffix(path, format) in formats:
        return formats[suffix(path, format)]
    if format is not None:
        way_out = f"Choose {listed(known[1:] for known in formats)}."
        raise InputError(f'--format "{format}" names no format that fits here.', way_out, path=path)
    cause = "the extension names no format that fits here."
    raise InputError(cause, f"Use {listed(formats)}.", path=path)


def check_writable(path: FilePath | None, formats: Iterable[str], *, resumed: bool = False) -> None:
    """Refuse an output file, if there is one, before the long work that would fill it.

    A file that is `resumed`, such as an exploration's answers, may be read after this call.
    """
    if path is None:
        return
    by_suffix(path, dict.fromkeys(formats))
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise InputError(f"cannot be written: there is no folder {Path(path).parent}.", path=path)
    if os.path.isdir(path) or not os.access(folder, os.W_OK):
        raise InputError("cannot be written: it is a folder, or in a read-only one.", path=path)
    files = _in_use.get(_FilesInUse())
    if identity := _identity(path):
        if identity in files.inputs:
            raise _would_overwrite(path, files.inputs[identity])
        if not resumed:
            files.outputs[identity] = path


def read_bytes(path: FilePath) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    if (peeked := _in_use.get(_FilesInUse()).peeked.pop(os.fspath(path), None)) is not None:
        return peeked
    protect(path)
    try:
        if os.fspath(path) == "-":
            content = _read_stream(sys.stdin.buffer)
        else:
            with open(path, "rb", buffering=0) as file:
                is_bounded = 0 < os.fstat(file.fileno()).st_size <= MAX_BYTES
                content = file.readall() if is_bounded else _read_stream(file)
        if content.startswith(GZIP_MAGIC) and len(content) <= MAX_BYTES:
            content = _read_stream(gzip.open(io.BytesIO(content)))  # noqa: SIM115
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        cause = "this is not a whole gzip file: it is cut short or damaged."
        raise InputError(cause, "Fetch or compress it again.", path=path) from error
    except OSError as error:
        raise InputError(f"cannot be read: {_reason(error)}.", path=path) from error
    if len(content) > MAX_BYTES:
        raise LimitError("the file holds more than 1 GiB.", "Take a part of it.", path=path)
    return content


def peek(path: FilePath) -> bytes:
    """The content of a file, kept for the command's next `read_bytes`: a pipe gives it once."""
    content = _in_use.get(_FilesInUse()).peeked[os.fspath(path)] = read_bytes(path)
    return content


def _read_stream(file: Any) -> bytes:
    """Up to just past the limit, without setting that much memory aside at the start."""
    content = io.BytesIO()
    while content.tell() <= MAX_BYTES and (block := file.read(1 << 20)):
        content.write(block)
    return content.getvalue()


def read_text(path: FilePath) -> str:
    """The content of a text file, less its byte-order mark. Line ends are left as they are."""
    return decode(read_bytes(path), path)


def decode(content: bytes, path: FilePath) -> str:
    """The text of a file's content, in the first of the `ENCODINGS` that it is valid in."""
    text, encoding = _text_and_encoding(content)
    if encoding is None or (encoding == "cp1252" and NOT_WESTERN.search(content)):
        text = content.decode(errors="replace").replace("\ufffd", "\0")
    if "\0" in text:
        cause = "this is not text: the file is binary, damaged, or in an unusual encoding."
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(cause, "Save it as UTF-8 text.", path=path, line=line)
    if encoding == "cp1252":
        name = "Standard input" if os.fspath(path) == "-" else os.fspath(path)
        note(f"{name} was read as Windows-1252. If its letters come out wrong, save it as UTF-8.")
    return text


def opening(content: bytes) -> str:
    r"""The first whole lines of a file's content, ended by \n: enough to tell its format by."""
    # Cut before an ASCII byte at a multiple of four, no character is split.
    end = next((n for n in range(OPENING_BYTES, 0, -4) if content[n : n + 1] < b"\x80"), 0)
    text = io.StringIO(_text_and_encoding(content[:end])[0], newline=None).read()
    return text[: text.rfind("\n") + 1] or text if len(content) > end else text


def _text_and_encoding(content: bytes) -> tuple[str, str | None]:
    from charset_normalizer import from_bytes

    # With no chunk to judge the language by, only validity counts: UTF-8 is never misread.
    found = from_bytes(content, 1, 0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    return ("", None) if found is None else (str(found).removeprefix("\ufeff"), found.encoding)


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
            if os.fspath(path).lower().endswith(".gz"):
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
