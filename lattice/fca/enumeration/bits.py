"""A set of up to `WIDTH` numbers: a Python integer in plain code, a vector register when compiled.

Kernels use ``&``, ``|``, ``^``, ``~``, truth and the functions below. In memory a set is `WORDS`
little-endian words, a field of type `BITS` in a record. LLVM splits the vector to suit the machine.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from lattice.compiled import extension

WORDS = 4
WIDTH = 64 * WORDS
BITS = np.dtype((np.uint64, (WORDS,)))


def load(words: Any) -> int:
    """The set held in a `BITS` field."""
    return int.from_bytes(words.tobytes(), "little")


def store(words: Any, members: int) -> None:
    """Put a set in a `BITS` field."""
    words[:] = np.frombuffer((members % (1 << WIDTH)).to_bytes(8 * WORDS, "little"), np.uint64)


def only(number: int) -> int:
    """The set of one number. It is empty if the number is `WIDTH` or more."""
    return 1 << int(number) if number < WIDTH else 0


def all_if(condition: bool) -> int:
    """Every number or none, which lets a loop choose without branching."""
    return -1 if condition else 0


def size(members: int) -> int:
    """The number of members."""
    return members.bit_count()


def lowest(members: int) -> int:
    """The least member of a set that has one."""
    return (members & -members).bit_length() - 1


@extension
def _register_vector_type() -> None:
    """Give numba the type of these sets, and for each operation its LLVM instructions."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils
    from numba.extending import lower_builtin, models, register_model, type_callable

    word, lane, flag = ir.IntType(64), ir.IntType(32), ir.IntType(1)
    vector = ir.VectorType(word, WORDS)
    bits = types.Opaque("Bits")
    bits.__class__ = type("BitsType", (types.Type,), {})
    register_model(type(bits))(lambda manager, kind: models.PrimitiveModel(manager, kind, vector))

    def define(function: Any, result: Any, *parameters: Any) -> Callable[[Any], None]:
        def typer(*given: Any) -> Any:
            return result if all(map(isinstance, given, parameters)) else None

        def lower(emit: Any) -> None:
            def emit_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                values = [
                    context.make_array(kind)(context, builder, value).data
                    if isinstance(kind, types.Array)
                    else context.cast(builder, value, kind, types.int64)
                    if isinstance(kind, types.Integer)
                    else value
                    for kind, value in zip(signature.args, values, strict=True)
                ]
                return emit(builder, *values)

            lower_builtin(function, *parameters)(emit_call)

        fixed = [lambda a: typer(a), lambda a, b: typer(a, b)][len(parameters) - 1]
        type_callable(function)(lambda _: fixed)
        return lower

    def repeat(builder: Any, value: Any) -> Any:
        first = builder.insert_element(vector(None), value, lane(0))
        return builder.shuffle_vector(first, first, ir.VectorType(lane, WORDS)(None))

    def call(builder: Any, name: str, result: Any, argument: Any) -> Any:
        kind = ir.FunctionType(result, [vector])
        function = cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{WORDS}i64")
        return builder.call(function, [argument])

    def occupied_words(builder: Any, members: Any) -> Any:
        return builder.bitcast(
            builder.icmp_unsigned("!=", members, vector(None)), ir.IntType(WORDS)
        )

    kind = type(bits)
    for operators, name in [
        ((operator.and_, operator.iand), "and_"),
        ((operator.or_, operator.ior), "or_"),
        ((operator.xor, operator.ixor), "xor"),
    ]:
        for function in operators:
            define(function, bits, kind, kind)(getattr(ir.IRBuilder, name))
    define(operator.invert, bits, kind)(lambda builder, a: builder.xor(a, vector([-1] * WORDS)))

    @define(bool, types.boolean, kind)
    def _(builder: Any, members: Any) -> Any:
        return builder.icmp_unsigned("!=", occupied_words(builder, members), ir.IntType(WORDS)(0))

    @define(load, bits, types.Array)
    def _(builder: Any, words: Any) -> Any:
        return builder.load(builder.bitcast(words, vector.as_pointer()), align=8)

    @define(store, types.none, types.Array, kind)
    def _(builder: Any, words: Any, members: Any) -> Any:
        builder.store(members, builder.bitcast(words, vector.as_pointer()), align=8)
        return cgutils.voidptr_t(None)

    @define(only, bits, types.Integer)
    def _(builder: Any, number: Any) -> Any:
        home = repeat(builder, builder.lshr(number, word(6)))
        bit = repeat(builder, builder.shl(word(1), builder.and_(number, word(63))))
        return builder.select(
            builder.icmp_unsigned("==", home, vector(list(range(WORDS)))), bit, vector(None)
        )

    @define(all_if, bits, types.Boolean)
    def _(builder: Any, condition: Any) -> Any:
        return repeat(builder, builder.sext(condition, word))

    @define(size, types.int64, kind)
    def _(builder: Any, members: Any) -> Any:
        counts = call(builder, "llvm.ctpop", vector, members)
        return call(builder, "llvm.vector.reduce.add", word, counts)

    @define(lowest, types.int64, kind)
    def _(builder: Any, members: Any) -> Any:
        home = builder.cttz(builder.zext(occupied_words(builder, members), word), flag(1))
        bit = builder.cttz(builder.extract_element(members, home), flag(1))
        return builder.add(builder.shl(home, word(6)), bit)
