"""Kernels that run as plain Python while a job is small, and compiled by numba beyond that.

Importing numba costs half a second and compiling several, so a small job must pay neither.
A `@kernel` is called from Python; a `@step` is a plain function that kernels may call. Both
forms run the same source, and must give the same result.

`LATTICE_COMPILE=always` or `never` forces one form.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import cache, cached_property, partial
from inspect import isfunction
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar
from zlib import crc32

import numpy as np

from lattice.progress import note

P = ParamSpec("P")
R = TypeVar("R")

# About a quarter of a second of plain Python: half of what loading a cached kernel costs.
PLAIN_STEPS = 200_000
COMPILING = "Compiling for this machine. It takes some seconds, and the result is kept."

_unregistered_steps: list[tuple[Callable[..., Any], dict[str, Any]]] = []
_unregistered_extensions: list[Callable[[], None]] = []
_registering = threading.Lock()


def step(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call this function."""
    _unregistered_steps.append((function, {}))
    return function


def hot_step(function: Callable[P, R]) -> Callable[P, R]:
    """A step of an inner loop. It is inlined, and allocates and returns no array.

    That lets it go without reference counts, which would cost more than its work.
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

    def for_work(self, steps: float) -> Callable[P, R]:
        """The form to use for about this many turns of the inner loop.

        Small jobs add up, so a kernel that is called often ends up compiled.
        """
        self._steps_run += steps
        mode = os.environ.get("LATTICE_COMPILE")
        if mode == "always" or (mode != "never" and self._steps_run > PLAIN_STEPS):
            return self.compiled
        return self.plain

    def plain(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run uncompiled. Words wrap around silently, as they do when compiled."""
        with np.errstate(over="ignore"):
            return self._function(*args, **kwargs)

    @cached_property
    def compiled(self) -> Callable[P, R]:
        """The compiled form: cached on disk, and free of the interpreter lock."""
        import numba
        from numba.extending import register_jitable

        with _registering:
            while _unregistered_extensions:
                _unregistered_extensions.pop()()
            while _unregistered_steps:
                function, options = _unregistered_steps.pop()
                register_jitable(error_model="numpy", **options)(function)
            # numba's cache goes by this name, and watches only the kernel's own file.
            self._function.__qualname__ = f"{self._function.__name__}_{_checksum(self._function):x}"
        dispatcher = numba.njit(nogil=True, error_model="numpy")(self._function)
        with suppress(RuntimeError):  # No folder can be written: compile in each run.
            dispatcher.enable_caching()
        return _interruptible(dispatcher)


def _interruptible(dispatcher: Callable[P, R]) -> Callable[P, R]:
    """Ctrl-C is heard as numba hands arrays back, and numba would report it as its own fault."""

    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return dispatcher(*args, **kwargs)
        except SystemError as error:
            first: BaseException = error
            while isinstance(first, SystemError) and first.__cause__:
                first = first.__cause__
            raise first from None

    return call


def _checksum(function: Callable[..., Any]) -> int:
    """Of the package's files that hold a function, and all that it calls."""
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
    return crc32(b"".join(Path(file).read_bytes() for file in files))


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function as a kernel."""
    return Kernel(function)


@extension
def _announce_compiling() -> None:
    """Explain the wait, the first time that a kernel is not found on disk."""
    from numba.core import event

    # The compiling may happen on a worker's thread, where nobody listens.
    announce = cache(partial(copy_context().run, note, COMPILING))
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
def _register_short_loops() -> None:
    from numba import types
    from numba.extending import lower_builtin, type_callable

    type_callable(short_loops)(lambda _: lambda: types.none)

    def optimise_for_size(context: Any, builder: Any, *_: Any) -> Any:
        builder.function.attributes.add("optsize")
        return context.get_dummy_value()

    lower_builtin(short_loops)(optimise_for_size)


@extension
def _register_bit_instructions() -> None:
    """Make `popcount` and `trailing_zeros` one machine instruction each in compiled code."""
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def register(function: Callable[[Any], int], emit: Callable[[Any, Any, Any], Any]) -> None:
        type_callable(function)(lambda _: lambda word: types.int64)
        lower_builtin(function, types.Integer)(
            lambda context, builder, signature, arguments: emit(
                context,
                builder,
                context.cast(builder, arguments[0], signature.args[0], types.uint64),
            )
        )

    register(popcount, lambda _, builder, word: builder.ctpop(word))
    register(
        trailing_zeros,
        lambda context, builder, word: builder.cttz(
            word, context.get_constant(types.boolean, False)
        ),
    )
