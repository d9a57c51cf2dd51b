"""Kernels that run as plain Python while a job is small, and compiled by numba beyond that.

Importing numba costs half a second and compiling several, so a small job must pay neither.
A `@kernel` is called from Python; a `@step` is a plain function that kernels may call. Both
forms run the same source, and must give the same result.

`LATTICE_COMPILE=always` or `never` forces one form.
"""

import os
import shutil
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from lattice.kernel_cache import cache_root, kernel_folder
from lattice.progress import note

P = ParamSpec("P")
R = TypeVar("R")

# About a quarter of a second of plain Python: half of what loading a cached kernel costs.
PLAIN_STEPS = 200_000
PLAIN_SECONDS = 0.5
KEPT = "Compiling for this machine. It takes some seconds, and the result is kept."
NOT_KEPT = (
    "Compiling for this machine. It takes some seconds in every run, since no folder can be "
    "written. To keep the result, set NUMBA_CACHE_DIR to one that can."
)

_unregistered_steps: list[tuple[Callable[..., Any], dict[str, Any]]] = []
_unregistered_extensions: list[Callable[[], None]] = []
_registering = threading.Lock()


def step(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call this function."""
    _unregistered_steps.append((function, {}))
    return function


def hot_step(function: Callable[P, R]) -> Callable[P, R]:
    """A step of an inner loop. It is inlined, and allocates and returns no array.

    That lets it go without reference counts, which would cost more than its work. numba's option
    for this, `_nrt`, is private: it is used only here, and pyproject.toml bounds numba's version.
    """
    _unregistered_steps.append((function, {"_nrt": False, "forceinline": True}))
    return function


def extension(register: Callable[[], None]) -> Callable[[], None]:
    """Run this function, which teaches numba a type or an instruction, before compiling."""
    _unregistered_extensions.append(register)
    return register


class Kernel(Generic[P, R]):
    """A function over arrays and numbers, in its plain and its compiled form."""

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._steps_run = 0.0
        self._plain_seconds = 0.0

    def for_work(self, steps: float, plain_seconds: float = PLAIN_SECONDS) -> Callable[P, R]:
        """The form to use for about this many turns of the inner loop.

        Small jobs add up, so a kernel that is called often ends up compiled. So does one that
        has run for `plain_seconds` in all, whatever its caller's estimates said.
        """
        self._steps_run += steps
        mode = os.environ.get("LATTICE_COMPILE")
        is_large = self._steps_run > PLAIN_STEPS or self._plain_seconds > plain_seconds
        return self.compiled if mode == "always" or (mode != "never" and is_large) else self.plain

    def plain(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run uncompiled. Words wrap around silently, as they do when compiled."""
        started = time.thread_time()
        with np.errstate(over="ignore"):
            result = self._function(*args, **kwargs)
        self._plain_seconds += time.thread_time() - started
        return result

    @cached_property
    def compiled(self) -> Callable[P, R]:
        """The compiled form: kept on disk, and free of the interpreter lock."""
        import numba
        from numba.extending import register_jitable

        config: Any = numba.config
        if config.DISABLE_JIT:
            return self.plain
        dispatcher = numba.njit(nogil=True, error_model="numpy")(self._function)
        folder = kernel_folder(self._function)
        with _registering:
            while _unregistered_extensions:
                _unregistered_extensions.pop()()
            while _unregistered_steps:
                function, options = _unregistered_steps.pop()
                register_jitable(error_model="numpy", **options)(function)
            if folder:
                usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
                dispatcher.enable_caching()
                config.CACHE_DIR = usual
        return partial(_call, dispatcher, folder)


def _call(dispatcher: Any, folder: Path | None, *args: Any, **kwargs: Any) -> Any:
    try:
        return dispatcher(*args, **kwargs)
    except SystemError as error:
        # Ctrl-C is heard as numba hands arrays back, and numba reports it as its own fault.
        first: BaseException = error
        while isinstance(first, SystemError) and first.__cause__:
            first = first.__cause__
        raise first from None
    except Exception:
        from numba import typeof

        if not folder or tuple(map(typeof, (*args, *kwargs.values()))) in dispatcher.signatures:
            raise
        # The kernel has not started, so what was kept of it could not be loaded.
        shutil.rmtree(folder, ignore_errors=True)
        return _call(dispatcher, None, *args, **kwargs)


kernel = Kernel


@extension
def _announce_compiling() -> None:
    """Explain the wait, the first time that a kernel is not found on disk."""
    from numba.core import event

    # The compiling may happen on a worker's thread, where nobody listens.
    announce = cache(partial(copy_context().run, note, KEPT if cache_root() else NOT_KEPT))
    methods = {"on_start": lambda *_: announce(), "on_end": lambda *_: None}
    event.register("numba:compile", type("Announcer", (event.Listener,), methods)())


def popcount(word: Any) -> int:
    """The number of set bits in a 64-bit word."""
    return int(word).bit_count()


def trailing_zeros(word: Any) -> int:
    """The position of the lowest set bit in a 64-bit word that has one."""
    return (int(word) & -int(word)).bit_length() - 1


def short_loops() -> None:
    """Say that the calling function's loops take few turns, so that they are not unrolled.

    An unrolled loop has several exits, and each is one more branch to mispredict.
    """


@extension
def _register_instructions() -> None:
    """Give `short_loops` its meaning, and the bit counts one machine instruction each."""
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def optimise_for_size(context: Any, builder: Any, *_: Any) -> Any:
        builder.function.attributes.add("optsize")
        return context.get_dummy_value()

    def count(function: Any, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = context.cast(builder, values[0], signature.args[0], types.uint64)
        if function is popcount:
            return builder.ctpop(word)
        return builder.cttz(word, context.get_constant(types.boolean, False))

    type_callable(short_loops)(lambda _: lambda: types.none)
    lower_builtin(short_loops)(optimise_for_size)
    for function in popcount, trailing_zeros:
        type_callable(function)(lambda _: lambda word: types.int64)
        lower_builtin(function, types.Integer)(partial(count, function))
