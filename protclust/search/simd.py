"""Vector operations for kernels, which numba lacks.

They are written in LLVM's portable vector types, so they become AVX2 or AVX-512 on x86, and NEON on ARM.
Offsets count elements, and nothing checks bounds.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

from protclust.search.scoring import LETTERS

LANES = 32  # numbers wider than a byte in one vector
WIDE = 64  # bytes that are compared or summed at once
BLOCK = 16  # rows of bit planes that one is compared with at once
PLANES = 4

intrinsic: Any = extending.intrinsic  # its own annotation counts the typing context as an argument
_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


class Vector(types.Type):
    def __init__(self, bits: int, lanes: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)
        self.suffix = f"v{lanes}i{bits}"
        super().__init__(self.suffix)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def aligned_empty(size: int, dtype: type) -> np.ndarray:
    """Starts on a cache line, so that no whole vector lies across two."""
    raw = np.empty(size * np.dtype(dtype).itemsize + WIDE, np.uint8)
    return raw[-raw.ctypes.data % WIDE :][: size * np.dtype(dtype).itemsize].view(dtype)


def _vector_of(array: Any) -> Vector:
    """Bytes go `WIDE` to a vector, and wider numbers one to a lane."""
    bits = array.dtype.bitwidth
    return Vector(bits, WIDE if bits == 8 else LANES)


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any, pointee: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), pointee.as_pointer())


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_I32, len(order)), order))


def _repeated(builder: Any, value: Any, vector: Any) -> Any:
    return _shuffle(builder, builder.insert_element(vector(None), value, _I32(0)), vector(None), [0] * vector.count)


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    vector = _vector_of(array)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, arguments[0], arguments[1], vector.llvm), align=1)

    return vector(array, types.intp), emit


@intrinsic
def load_widened(_: Any, array: Any, offset: Any, like: Any) -> Any:
    """One signed byte for each lane, as a vector of the same type as `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, array, arguments[0], arguments[1], ir.VectorType(_I8, LANES))
        return builder.sext(builder.load(address, align=1), like.llvm)

    return like(array, types.intp, like), emit


@intrinsic
def load_dealt(_: Any, array: Any, offset: Any, like: Any) -> Any:
    """`WIDE` signed bytes as two vectors like `like`: those at even places, and those at odd ones."""
    pairs, result = ir.VectorType(ir.IntType(16), LANES), types.UniTuple(like, 2)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded, byte = (
            builder.load(_address(context, builder, array, arguments[0], arguments[1], pairs), align=1),
            pairs([8] * LANES),
        )
        halves = builder.ashr(builder.shl(loaded, byte), byte), builder.ashr(loaded, byte)
        return context.make_tuple(builder, result, [builder.sext(half, like.llvm) for half in halves])

    return result(array, types.intp, like), emit


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, array, arguments[0], arguments[1], vector.llvm), align=1)

    return types.void(array, types.intp, vector), emit


@intrinsic
def splat(_: Any, array: Any, value: Any) -> Any:
    """`value` in every lane, as a vector of the type that `load(array, ...)` gives."""
    vector = _vector_of(array)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeated(builder, builder.trunc(arguments[1], vector.llvm.element), vector.llvm)

    return vector(array, types.int64), emit


def _lanewise(operation: str) -> Callable[..., Any]:
    def typer(_: Any, first: Any, second: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _call(builder, f"llvm.{operation}.{first.suffix}", first.llvm, *arguments)

        return first(first, first), emit

    return intrinsic(typer)


add = _lanewise("sadd.sat")  # stops at both ends of the signed range
subtract = _lanewise("usub.sat")  # stops at zero
larger, smaller = _lanewise("smax"), _lanewise("smin")


@intrinsic
def both(_: Any, first: Any, second: Any) -> Any:
    """Bitwise and."""
    return first(first, first), lambda context, builder, signature, arguments: builder.and_(*arguments)


@intrinsic
def count_equal(_: Any, first: Any, second: Any) -> Any:
    """In how many lanes two vectors agree."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        equal = builder.bitcast(builder.icmp_unsigned("==", *arguments), ir.IntType(first.llvm.count))
        return builder.zext(builder.ctpop(equal), _I64)

    return types.int64(first, first), emit


@intrinsic
def store_planes(_: Any, planes: Any, place: Any, vector: Any) -> Any:
    """`planes[k, place]` gets bit k of each of `WIDE` bytes, for the lowest `PLANES` bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for k, address in enumerate(_plane_addresses(context, builder, planes, arguments[0], arguments[1], _I64)):
            bit = vector.llvm([1 << k] * WIDE)
            builder.store(
                builder.bitcast(builder.icmp_unsigned("==", builder.and_(arguments[2], bit), bit), _I64), address
            )

    return types.void(planes, types.intp, vector), emit


@intrinsic
def agreeing(_: Any, planes: Any, own: Any, first: Any, least: Any, most: Any) -> Any:
    """A bit for each of `BLOCK` places from `first`: whether `least` to `most` of its bytes are as at place `own`."""
    block = ir.VectorType(_I64, BLOCK)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, own, first, least, most = arguments
        mine = _plane_addresses(context, builder, planes, array, own, _I64)
        same = block([-1] * BLOCK)
        for one, others in zip(mine, _plane_addresses(context, builder, planes, array, first, block), strict=True):
            differing = builder.xor(_repeated(builder, builder.load(one), block), builder.load(others, align=1))
            same = builder.and_(same, builder.not_(differing))
        excess = builder.sub(_call(builder, f"llvm.ctpop.v{BLOCK}i64", block, same), _repeated(builder, least, block))
        inside = builder.icmp_unsigned("<=", excess, _repeated(builder, builder.sub(most, least), block))
        return builder.zext(builder.bitcast(inside, ir.IntType(BLOCK)), _I64)

    return types.int64(planes, *[types.intp] * 4), emit


def _plane_addresses(context: Any, builder: Any, planes_type: Any, planes: Any, place: Any, pointee: Any) -> list[Any]:
    stride = builder.extract_value(context.make_array(planes_type)(context, builder, planes).shape, 1)
    offsets = (builder.add(place, builder.mul(stride, _I64(k))) for k in range(PLANES))
    return [_address(context, builder, planes_type, planes, offset, pointee) for offset in offsets]


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    return types.int64(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@intrinsic
def running_largest(_: Any, vector: Any) -> Any:
    """Each lane gets the largest of the lanes up to it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = arguments[0]
        for step in (1 << k for k in range(LANES.bit_length() - 1)):
            order = [(lane & -step) - 1 if lane & step else lane for lane in range(LANES)]
            earlier = _shuffle(builder, values, values, order)
            values = _call(builder, f"llvm.smax.{vector.suffix}", vector.llvm, values, earlier)
        return values

    return vector(vector), emit


def _rearranged(order: Sequence[int]) -> Callable[..., Any]:
    """Picks lanes from two vectors laid end to end."""

    def typer(_: Any, first: Any, second: Any) -> Any:
        return first(first, first), lambda context, builder, _, both: _shuffle(builder, both[0], both[1], list(order))

    return intrinsic(typer)


next_lanes = _rearranged(range(1, LANES + 1))  # of the first vector
previous_lanes = _rearranged(range(LANES - 1, 2 * LANES - 1))  # of the second
last_lane = _rearranged([2 * LANES - 1] * LANES)


@intrinsic
def largest(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        top = _call(builder, f"llvm.vector.reduce.smax.{vector.suffix}", vector.llvm.element, *arguments)
        return builder.sext(top, _I64)

    return types.int64(vector), emit


@intrinsic
def look_up(_: Any, table: Any, letters: Any) -> Any:
    """`table[letter]` for each of `WIDE` letters. LLVM has no portable shuffle by indices, so each bit picks a half."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        choices = [_shuffle(builder, arguments[0], arguments[0], [letter] * WIDE) for letter in range(LETTERS)]
        for bit in (table.llvm([1 << k] * WIDE) for k in range(LETTERS.bit_length())):
            is_odd = builder.icmp_unsigned("==", builder.and_(arguments[1], bit), bit)
            choices = [builder.select(is_odd, choices[k : k + 2][-1], choices[k]) for k in range(0, len(choices), 2)]
        return choices[0]

    return table(table, table), emit


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments[0], arguments[1], _I8)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))

    return types.void(array, types.intp), emit


@intrinsic
def set_bits(_: Any, array: Any, offset: Any, bits: Any) -> Any:
    """`array[offset] |= bits`, for bytes that several threads share."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments[0], arguments[1], _I8)
        builder.atomic_rmw("or", address, builder.trunc(arguments[2], _I8), "monotonic")

    return types.void(array, types.intp, types.int64), emit
