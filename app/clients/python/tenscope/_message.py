"""The messages in which tensors go to the program and come back. The manual's protocol.md defines them."""

from __future__ import annotations

import json
import struct
from typing import IO, Any, Iterable

import numpy as np
from numpy.typing import NDArray

_START = struct.Struct("<8sII")
_MAGIC = b"TENSCOPE"
_VERSION = 1


class Error(RuntimeError):
    """Tenscope refused a request, or could not be reached."""


class Message:
    """A header and its arrays. An array is copied only if it is not contiguous, and only while it is written."""

    def __init__(self, **header: Any) -> None:
        self.header = header
        self.arrays: list[NDArray[Any]] = []

    def add(self, role: str, data: Any, level: int = 0, name: str | None = None) -> Message:
        array = np.asarray(data)
        if array.dtype.kind not in "biufc":
            raise TypeError(f"Tenscope shows numbers, and these are of the type {array.dtype}")
        if array.dtype.char in "gG":
            array = array.astype(float if array.dtype.kind == "f" else complex)
        about = {"role": role, "level": level, "name": name or role, "type": array.dtype.str, "count": array.size}
        self.header.setdefault("arrays", []).append(about)
        self.arrays.append(array)
        return self

    def add_labels(self, mode: int, labels: Iterable[object]) -> Message:
        lines = "".join(" ".join(str(label).splitlines()) + "\n" for label in labels)
        return self.add("labels", np.frombuffer(lines.encode(errors="replace"), np.uint8), mode)

    def write(self, stream: IO[bytes]) -> None:
        text = json.dumps(self.header).encode()
        stream.write(_START.pack(_MAGIC, _VERSION, len(text)) + text)
        for array in self.arrays:
            stream.write(array.ravel().view(np.uint8).data)
        stream.flush()

    @classmethod
    def read(cls, stream: IO[bytes]) -> Message:
        """Raises EOFError if the stream ends first."""
        magic, version, length = _START.unpack(_read_exactly(stream, _START.size))
        if (magic, version) != (_MAGIC, _VERSION):
            raise Error(f"the answer is no Tenscope message of version {_VERSION}")
        message = cls(**json.loads(_read_exactly(stream, length)))
        for about in message.header.get("arrays", []):
            kind = np.dtype(about["type"])
            message.arrays.append(np.frombuffer(_read_exactly(stream, about["count"] * kind.itemsize), kind))
        return message

    def arrays_of(self, role: str) -> dict[int, NDArray[Any]]:
        """By their level."""
        pairs = zip(self.header["arrays"], self.arrays)
        return {about["level"]: array for about, array in pairs if about["role"] == role}


def _read_exactly(stream: IO[bytes], size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise EOFError
    return data
