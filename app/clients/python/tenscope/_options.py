"""Keyword arguments as the program's flags take them: `axes=(1, 2)` is `--axes 1,2`."""

from __future__ import annotations

from typing import Any, Mapping

import numpy as np

_SEPARATORS = {"size": "x", "shape": "x", "grid": "x", "range": ":", "steps": "\n", "caption": "\0"}
#: On unless a flag that begins with --no- turns them off.
_ON_BY_DEFAULT = ("heading", "color-bar", "labels")


def text_of(key: str, value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, slice):
        if value.step not in (None, 1):
            raise ValueError(f"a slice in {key} cannot have a step")
        return ":".join("" if end is None else str(end) for end in (value.start, value.stop))
    if key == "mode-names" and isinstance(value, (tuple, list)):
        return ",".join('"' + name.replace('"', '""') + '"' if "," in name else name for name in map(str, value))
    if isinstance(value, (tuple, list)):
        return _SEPARATORS.get(key, ",").join(text_of(key, part) for part in value)
    return str(value)


def view_of(options: Mapping[str, Any]) -> dict[str, str]:
    given = {"steps" if key == "step" else key.replace("_", "-"): value for key, value in options.items()}
    return {key: text_of(key, value) for key, value in given.items() if value is not None}


def flags_of(options: Mapping[str, Any]) -> list[str]:
    switches = {key.replace("_", "-") for key, value in options.items() if isinstance(value, (bool, np.bool_))}
    flags = []
    for key, text in view_of(options).items():
        if key == "steps":
            flags += [f"--step={step}" for step in text.splitlines()]
        elif key == "caption":
            for caption in text.split("\0"):
                flags += [f"--caption={caption}"] if caption else ["--caption", ""]
        elif key not in switches or key == "header":
            flags += [f"--{key}={text}"] if text else [f"--{key}", ""]
        elif (text == "yes") != (key in _ON_BY_DEFAULT):
            flags.append(f"--{key}" if text == "yes" else f"--no-{key}")
    return flags
