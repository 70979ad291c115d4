from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._message import Message

_TYPES: dict[str, type] = {"boolean": bool, "integer": np.int64}


@dataclass(eq=False, repr=False)
class Tensor:
    """A sparse tensor from Tenscope. `coords` has a row for each mode, and a column for each entry of `data`."""

    shape: tuple[int, ...]
    coords: NDArray[np.int64]
    data: NDArray[Any]
    #: What an absent cell is worth.
    fill_value: float = 0
    mode_names: list[str] = field(default_factory=list)
    #: For each mode that has labels, one for each index.
    labels: dict[int, list[str]] = field(default_factory=dict)

    @property
    def nnz(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<tenscope.Tensor of shape {self.shape} with {self.nnz} entries of {self.data.dtype}>"

    def to_scipy(self) -> Any:
        """As a `coo_array`. Any order but 2 needs SciPy 1.15."""
        if self.fill_value != 0:
            raise ValueError(f"absent cells are worth {self.fill_value} here, and always 0 in SciPy")
        return import_module("scipy.sparse").coo_array((self.data, tuple(self.coords)), shape=self.shape)


def tensor_in(message: Message) -> Tensor:
    header = message.header
    data = message.arrays_of("values")[0]
    if header["kind"] == "complex":
        data = np.stack([data, message.arrays_of("imaginary")[0]], axis=1).view(complex).ravel()
    else:
        data = data.astype(_TYPES.get(header["kind"], float) if np.all(np.abs(data) < 2.0**63) else float)
    coords = np.array(list(message.arrays_of("crd").values()), dtype=np.int64)
    labels = {mode: text.tobytes().decode().split("\n")[:-1] for mode, text in message.arrays_of("labels").items()}
    return Tensor(tuple(header["shape"]), coords, data, float(header["fill"]), header["modes"], labels)
