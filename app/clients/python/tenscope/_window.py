"""Talks to the window through its socket."""

from __future__ import annotations

import contextlib
import os
import socket
import struct
import subprocess
import tempfile
import threading
import time
from typing import IO, Any, cast

from ._adapters import members_of, message_of, name_of
from ._commands import read
from ._message import Error, Message
from ._options import view_of
from ._program import error_in, program
from ._tensor import Tensor, tensor_in

#: In seconds: for a window to start, and for one that runs to take a tensor.
_PATIENCE = 60


def _socket_path() -> str:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    usual = f"{folder}/tenscope.sock" if folder else f"/tmp/tenscope-{os.geteuid()}.sock"
    return os.environ.get("TENSCOPE_SOCKET") or usual


def _try_to_connect(patience: float | None) -> IO[bytes] | None:
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(_socket_path())
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        _, user, _ = struct.unpack("iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        if user != os.geteuid():
            raise Error(f"another user listens at {_socket_path()}")
        connection.settimeout(patience)
        # The file keeps the socket open.
        return cast(IO[bytes], connection.makefile("rwb"))


def connect(patience: float | None = _PATIENCE) -> IO[bytes]:
    """Starts a window if there is none."""
    if stream := _try_to_connect(patience):
        return stream
    with tempfile.TemporaryFile() as log:
        words = [program(), "--receive", "--numbering=numpy"]
        window = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
        threading.Thread(target=window.wait, daemon=True).start()
        deadline = time.monotonic() + _PATIENCE
        while True:
            has_failed = window.returncode is not None or time.monotonic() > deadline
            if stream := _try_to_connect(patience):
                return stream
            if has_failed:
                log.seek(0)
                raise Error(f"no window could be started: {error_in(log.read())}")
            time.sleep(0.01)


def hang_up(stream: IO[bytes]) -> None:
    with contextlib.suppress(OSError):
        stream.close()


def ask(stream: IO[bytes], request: Message) -> Message:
    try:
        # A window that refuses a message stops reading it, and its answer says why.
        with contextlib.suppress(ConnectionError):
            request.write(stream)
        answer = Message.read(stream)
    except (EOFError, OSError) as error:
        raise Error("the window has closed, or does not answer") from error
    if "error" in answer.header:
        raise Error(answer.header["error"])
    return answer


def _ask_once(stream: IO[bytes], request: Message) -> Message:
    try:
        return ask(stream, request)
    finally:
        hang_up(stream)


def show(x: Any, name: str | None = None, **view: Any) -> None:
    """Shows a tensor in the running window, or in a new one, and returns as soon as the window has it.

    Sending a name again adds a version to its timeline. The default is the name of the variable. Each tensor of a
    state dict appears under its key. `view` takes the flags of `tenscope render`, such as `axes=(1, 2)`.
    """
    members = members_of(x)
    if members == {}:
        raise ValueError("it holds no tensor")
    if members is not None:
        for key, member in members.items():
            show(member, f"{name}.{key}" if name else key, **view)
    elif isinstance(x, (str, os.PathLike)):
        show(read(x), name or os.path.basename(x), **view)
    else:
        message = message_of(x, view)
        message.header.update(do="show", name=name or name_of(x), view=view_of(view))
        _ask_once(connect(), message)


def fetch(name: str, timeout: float = 5) -> Tensor:
    """The last version of that name in the window, after its steps. Waits `timeout` seconds for the name to come."""
    deadline = time.monotonic() + timeout
    while True:
        stream = _try_to_connect(None)
        answer = stream and _ask_once(stream, Message(do="fetch", name=name))
        if answer and "ok" in answer.header:
            return tensor_in(answer)
        if time.monotonic() > deadline:
            raise Error(f"the window has no tensor named {name!r}" if answer else "no window is running")
        time.sleep(0.02)
