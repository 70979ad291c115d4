"""Show, draw and compare sparse tensors with the Tenscope program. Indices and modes count from 0.

    tenscope.show(matrix)                    # in the window
    tenscope.figure(matrix).save("a.pdf")    # without a display

The program is $TENSCOPE_PROGRAM, or else `tenscope` on the PATH.
"""

from ._commands import Figure, assert_close, check, diff, figure, generate, read, stats
from ._message import Error
from ._tensor import Tensor
from ._tune import tune
from ._window import fetch, show

__all__ = [
    "Error", "Figure", "Tensor",
    "assert_close", "check", "diff", "fetch", "figure", "generate", "read", "show", "stats", "tune",
]
