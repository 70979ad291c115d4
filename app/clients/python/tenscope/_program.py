"""Finds and runs the program."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import sysconfig

from ._message import Error


def program() -> str:
    # A notebook's kernel often runs without its own environment on the PATH.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts"), os.path.join(sys.prefix, "bin")])
    found = shutil.which(os.environ.get("TENSCOPE_PROGRAM") or "tenscope", path=path)
    if found is None:
        raise Error("the tenscope program was not found; put it on the PATH, or name it in $TENSCOPE_PROGRAM")
    return found


def error_in(output: bytes) -> Error:
    return Error(output.decode(errors="replace").strip().removeprefix("tenscope: ") or "the program ended early")


def run(command: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Status 1 says that a check or a comparison has found something, and is no error."""
    words = [program(), command, "--numbering=numpy", *arguments]
    result = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode not in (0, 1):
        raise error_in(result.stderr)
    return result
