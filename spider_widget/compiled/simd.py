"""Vectors of 64 floats that compiled code keeps in registers, and two operations on bits.

Loops over arrays would go through memory at each step, which is several times slower. The order of
the arithmetic is fixed here too, so it does not depend on the processor's own width of vector.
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
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


class _VectorType(types.Type):
    pass


_MATRIX = types.float32[:, ::1]
_VECTOR_TYPE = _VectorType("Vector")
extending.register_model(_VectorType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def new_rows(count: int) -> Array:
    """A matrix of undefined vectors, aligned so that no load straddles two cache lines."""
    memory = np.empty(count * WIDTH + _CACHE_LINE, np.float32)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + count * WIDTH].reshape(count, WIDTH)


def _operation(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Makes an operation for compiled code, from a function that emits its instructions.

    That function gets each matrix as a pointer to its first element.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            arguments = [
                cgutils.create_struct_proxy(kind)(context, builder, value=value).data
                if kind == _MATRIX
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *arguments)

        typed = signature, generate
        typers = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed)
        operation: Callable[..., Any] = extending.intrinsic(typers[len(signature.args) - 1])
        return operation

    return define


def _address(builder: Any, matrix: Any, index: Any) -> Any:
    offset = builder.mul(index, index.type(WIDTH))
    first = builder.gep(matrix, [offset])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, order)


@_operation(_VECTOR_TYPE(_MATRIX, types.int64))
def row(builder: Any, matrix: Any, index: Any) -> Any:
    return builder.load(_address(builder, matrix, index), align=4, typ=_VECTOR)


@_operation(types.void(_MATRIX, types.int64, _VECTOR_TYPE))
def set_row(builder: Any, matrix: Any, index: Any, vector: Any) -> Any:
    builder.store(vector, _address(builder, matrix, index), align=4)


@_operation(_VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE))
def plus(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, second)


@_operation(_VECTOR_TYPE(_VECTOR_TYPE, types.float32))
def times(builder: Any, vector: Any, factor: Any) -> Any:
    factors = builder.insert_element(_ZEROS, factor, ir.IntType(32)(0))
    return builder.fmul(vector, _shuffle(builder, factors, [0] * WIDTH))


@_operation(_VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE))
def where_positive(builder: Any, test: Any, vector: Any) -> Any:
    """`vector`, with 0 in each lane where `test` is not positive."""
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), vector, _ZEROS)


@_operation(types.int64(_VECTOR_TYPE))
def positive_lanes(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is positive."""
    return builder.bitcast(builder.fcmp_ordered(">", vector, _ZEROS), ir.IntType(WIDTH))


@_operation(types.float32(_VECTOR_TYPE, _VECTOR_TYPE))
def dot(builder: Any, first: Any, second: Any) -> Any:
    sums = builder.fmul(first, second)
    while (count := sums.type.count) > 1:
        lanes = list(range(count))
        halves = lanes[: count // 2], lanes[count // 2 :]
        sums = builder.fadd(*(_shuffle(builder, sums, half) for half in halves))
    return builder.extract_element(sums, ir.IntType(32)(0))


@_operation(types.int64(types.int64))
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation(types.int64(types.int64))
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))
