"""Vectors of 64 floats that compiled code keeps in registers, and two operations on bits.

Loops over arrays would go through memory at each step, which is several times slower. The order of
the arithmetic is fixed here too, so it does not depend on the processor's own width of vector.

`sum_of_rows` also takes a matrix of fixed-point numbers, whose rows add up twice as fast.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from .compiler import Array

WIDTH = 64
Vector: TypeAlias = Any
"""A vector. It exists only in compiled code."""

_CACHE_LINE = 64
_FIXED_ONE = 1024  # in 16 bits, so that a sum stops at 32 or -32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


class _VectorType(types.Type):
    pass


_ARRAY = types.Any
_VECTOR_TYPE = _VectorType("Vector")
extending.register_model(_VectorType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def new_rows(count: int, kind: type = np.float32) -> Array:
    """A matrix of undefined vectors, aligned so that no load straddles two cache lines."""
    memory: Array = np.empty(count * WIDTH + _CACHE_LINE, kind)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + count * WIDTH].reshape(count, WIDTH)


def fixed_point(floats: Array) -> Array:
    """The same matrix, rounded."""
    matrix = new_rows(len(floats), np.int16)
    matrix[:] = np.rint(floats * _FIXED_ONE)
    return matrix


def _operation(result: Any, *wanted: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Makes an operation for compiled code, from a function that emits its instructions.

    An array must have no gaps, as the function gets only a pointer to its first element.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                cgutils.create_struct_proxy(kind)(context, builder, value=value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *arguments)

        def typed(*given: Any) -> Any:
            if any(isinstance(its, types.Array) and its.layout != "C" for its in given):
                return None  # Numba then refuses the call
            pairs = zip(wanted, given, strict=True)
            return result(*(its if kind is _ARRAY else kind for kind, its in pairs)), generate

        typers = (  # Numba reads the number of arguments from the function
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        )
        operation: Callable[..., Any] = extending.intrinsic(typers[len(wanted) - 1])
        return operation

    return define


def _address(builder: Any, matrix: Any, index: Any) -> Any:
    offset = builder.mul(index, index.type(WIDTH))
    first = builder.gep(matrix, [offset])
    return builder.bitcast(first, ir.VectorType(matrix.type.pointee, WIDTH).as_pointer())


def _load(builder: Any, matrix: Any, index: Any) -> Any:
    address = _address(builder, matrix, index)
    return builder.load(address, align=2, typ=address.type.pointee)


def _add(builder: Any, first: Any, second: Any) -> Any:
    if first.type == _VECTOR:
        return builder.fadd(first, second)
    kind = ir.FunctionType(first.type, [first.type] * 2)
    add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sadd.sat.v{WIDTH}i16")
    return builder.call(add, [first, second])


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, order)


@_operation(_VECTOR_TYPE, _ARRAY, types.int64)
def row(builder: Any, matrix: Any, index: Any) -> Any:
    return _load(builder, matrix, index)


@_operation(_VECTOR_TYPE, _ARRAY, _ARRAY, types.int64)
def sum_of_rows(builder: Any, matrix: Any, indexes: Any, count: Any) -> Any:
    """Of the rows with the first `count` of these indexes."""
    kind = ir.VectorType(matrix.type.pointee, WIDTH)
    total = cgutils.alloca_once_value(builder, kind(None))
    with cgutils.for_range(builder, count) as loop:
        index = builder.zext(builder.load(builder.gep(indexes, [loop.index])), count.type)
        builder.store(_add(builder, builder.load(total), _load(builder, matrix, index)), total)
    if kind == _VECTOR:
        return builder.load(total)
    floats = builder.sitofp(builder.load(total), _VECTOR)
    return builder.fmul(floats, _VECTOR([1 / _FIXED_ONE] * WIDTH))


@_operation(types.void, _ARRAY, types.int64, _VECTOR_TYPE)
def set_row(builder: Any, matrix: Any, index: Any, vector: Any) -> Any:
    builder.store(vector, _address(builder, matrix, index), align=4)


@_operation(_VECTOR_TYPE, _VECTOR_TYPE, _VECTOR_TYPE)
def plus(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, second)


@_operation(_VECTOR_TYPE, _VECTOR_TYPE, types.float32)
def times(builder: Any, vector: Any, factor: Any) -> Any:
    factors = builder.insert_element(_ZEROS, factor, ir.IntType(32)(0))
    return builder.fmul(vector, _shuffle(builder, factors, [0] * WIDTH))


@_operation(_VECTOR_TYPE, _VECTOR_TYPE, _VECTOR_TYPE)
def where_positive(builder: Any, test: Any, vector: Any) -> Any:
    """`vector`, with 0 in each lane where `test` is not positive."""
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), vector, _ZEROS)


@_operation(types.int64, _VECTOR_TYPE)
def positive_lanes(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is positive."""
    return builder.bitcast(builder.fcmp_ordered(">", vector, _ZEROS), ir.IntType(WIDTH))


@_operation(types.float32, _VECTOR_TYPE, _VECTOR_TYPE)
def dot(builder: Any, first: Any, second: Any) -> Any:
    sums = builder.fmul(first, second)
    while (count := sums.type.count) > 1:
        lanes = list(range(count))
        halves = lanes[: count // 2], lanes[count // 2 :]
        sums = builder.fadd(*(_shuffle(builder, sums, half) for half in halves))
    return builder.extract_element(sums, ir.IntType(32)(0))


@_operation(types.int64, types.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation(types.int64, types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))
