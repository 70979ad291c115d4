"""Runs a function for the window's sliders."""

from __future__ import annotations

import contextlib
import inspect
import numbers
import random
import threading
import traceback
from typing import IO, Any, Callable

import numpy as np

from ._adapters import message_of
from ._message import Message
from ._window import ask, connect, hang_up

_Parser = Callable[[str], Any]


def _slider(key: str, given: Any, default: Any) -> tuple[str, _Parser]:
    """As the window takes it, "default:low:high"; and what turns its setting back into an argument."""
    if isinstance(given, bool):
        return f"{int(given)}:0:1", lambda text: float(text) != 0
    if isinstance(given, str):
        return given, str
    parts = list(given) if isinstance(given, (tuple, list)) else [given]
    if len(parts) > 2 or not parts or not all(isinstance(part, numbers.Real) for part in parts):
        raise TypeError(f"give {key} as a number, as (low, high), as True or False, or as a text")
    kind = int if all(isinstance(part, numbers.Integral) for part in parts) else float
    if len(parts) == 2:
        low, high = parts
        has_default = isinstance(default, (int, float)) and low <= default <= high
        parts.insert(0, default if has_default else ((low * high) ** 0.5 if low > 0 else (low + high) / 2))
    return ":".join(repr(kind(part)) for part in parts), lambda text: kind(float(text))


def _seeded(function: Callable[..., Any], seed: int) -> dict[str, Any]:
    """The argument that carries the seed. For a function that takes none, the global random sources get it."""
    taken = inspect.signature(function).parameters
    if "seed" in taken:
        return {"seed": seed}
    if "rng" in taken:
        return {"rng": np.random.default_rng(seed)}
    random.seed(seed)
    np.random.seed(seed % 2**32)
    return {}


def _serve(stream: IO[bytes], function: Callable[..., Any], parsers: dict[str, _Parser]) -> None:
    with contextlib.suppress(EOFError, OSError):
        while "settings" in (request := Message.read(stream).header):
            try:
                arguments = {key: parse(request["settings"][key.lower()]) for key, parse in parsers.items()}
                answer = message_of(function(**arguments, **_seeded(function, request["seed"])))
            except Exception as error:
                own = error.__traceback__ and error.__traceback__.tb_next
                lines = "".join(traceback.format_exception(type(error), error, own)).splitlines()
                answer = Message(error=f"{type(error).__name__}: {error}"[:1000], traceback=lines[-60:])
            answer.write(stream)
    hang_up(stream)


def tune(function: Callable[..., Any], /, name: str | None = None, **parameters: Any) -> threading.Thread:
    """Gives a function that returns a tensor a slider for each parameter: `tune(f, n=(10, 1000), p=0.1)`.

    The function gets the window's seed if it takes `seed`, or a NumPy generator if it takes `rng`. It runs on the
    thread that is returned, which keeps a script alive until the function is closed in the window.
    """
    signature = inspect.signature(function)
    signature.bind_partial(**parameters)
    if "seed" in parameters or len({key.lower() for key in parameters}) < len(parameters):
        raise ValueError("the window has its own seed, and does not tell parameters apart by their letter case")
    defaults = {key: parameter.default for key, parameter in signature.parameters.items()}
    sliders = {key: _slider(key, given, defaults.get(key)) for key, given in parameters.items()}
    declared = {key.lower(): text for key, (text, _) in sliders.items()}
    stream = connect(patience=None)
    ask(stream, Message(do="tune", name=name or getattr(function, "__name__", "function"), parameters=declared))
    parsers = {key: parse for key, (_, parse) in sliders.items()}
    thread = threading.Thread(target=_serve, args=(stream, function, parsers), name="tenscope.tune")
    thread.start()
    return thread
