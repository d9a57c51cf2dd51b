"""Where compiled kernels are kept between runs."""

import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from inspect import isfunction
from pathlib import Path
from typing import Any
from zlib import crc32

PACKAGE = Path(__file__).parent


def kernel_folder(function: Callable[..., Any]) -> Path | None:
    """A folder for this version of a kernel, if any can be written.

    numba notices a change only in the kernel's own file, so the name goes by all that it calls.
    """
    root = cache_root()
    return root and root / f"{function.__name__}-{_checksum(function):08x}"


@cache
def cache_root() -> Path | None:
    """The first of the usual places that can be written."""
    for folder in _candidates():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def _candidates() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "lattice")
    yield PACKAGE / "__pycache__" / "kernels"
    from platformdirs import user_cache_path

    if (in_home := user_cache_path("lattice")).is_absolute():
        yield in_home
    # What is kept is code, so nobody else may have made this folder or be able to write to it.
    with suppress(OSError, AttributeError):
        private = Path(tempfile.gettempdir(), f"lattice-kernels-{os.getuid()}")
        private.mkdir(0o700, exist_ok=True)
        status = private.lstat()
        if status.st_uid == os.getuid() and status.st_mode & ~stat.S_ISGID == stat.S_IFDIR | 0o700:
            yield private


def _checksum(function: Callable[..., Any]) -> int:
    """Of the package's files that hold a function and all that it calls, and of their constants."""
    called = [function]
    for caller in called:
        named = (caller.__globals__.get(name) for name in caller.__code__.co_names)
        called += [
            callee
            for callee in named
            if isfunction(callee)
            and callee.__module__.startswith("lattice.")
            and callee not in called
        ]
    files = sorted({caller.__code__.co_filename for caller in called})
    values = (
        caller.__globals__.get(name) for caller in called for name in caller.__code__.co_names
    )
    numbers = repr([value for value in values if isinstance(value, int | float)]).encode()
    return crc32(b"".join(Path(file).read_bytes() for file in files) + numbers)
