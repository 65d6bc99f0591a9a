"""Rows of a fixed width that kernels handle as whole vectors.

Numba unrolls a loop this short into scalar steps, ten times slower, so the one operation that
matters is spelled out as a vector. LLVM maps it to whichever instructions the processor has.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

LANES = 64
_CACHE_LINE = 64


def zeros(rows: int) -> NDArray[np.float32]:
    """Rows of `LANES` numbers, each starting on a cache line."""
    size = rows * LANES * 4
    raw = np.zeros(size + _CACHE_LINE, dtype=np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(np.float32).reshape(rows, LANES)


def _add_rows(
    _: Any, target: Any, i: Any, source: Any, picks: Any, p: Any, factors: Any, f: Any, count: Any
) -> Any:
    """For each t below `count` in turn, `target[i] += source[picks[p + t]] * factors[f + t]`.

    `target` and `source` come from `zeros`. The running sum stays in registers.
    """
    whole = types.intp
    signature = types.void(target, whole, source, picks, whole, factors, whole, whole)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), LANES)
        target, source, picks, factors = (
            context.make_array(signature.args[at])(context, builder, values[at]).data
            for at in (0, 2, 3, 5)
        )
        i, p, f, count = (values[at] for at in (1, 4, 6, 7))

        def row(array: Any, index: Any) -> Any:
            return builder.gep(builder.bitcast(array, vector.as_pointer()), [index])

        total = cgutils.alloca_once_value(builder, builder.load(row(target, i), align=4))
        with cgutils.for_range(builder, count) as loop:
            pick = builder.load(builder.gep(picks, [builder.add(p, loop.index)]))
            pick = context.cast(builder, pick, signature.args[3].dtype, whole)
            factor = builder.load(builder.gep(factors, [builder.add(f, loop.index)]))
            first = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
            each = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
            term = builder.fmul(builder.load(row(source, pick), align=4), each)
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), row(target, i), align=4)

    return signature, generate


add_rows: Any = intrinsic(_add_rows)
