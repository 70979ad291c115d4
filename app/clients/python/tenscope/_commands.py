"""What needs no window: each function runs one command of the program."""

from __future__ import annotations

import io
import json
import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any, Mapping, Sequence

from ._adapters import members_of, message_of, name_of
from ._message import Message
from ._options import flags_of, text_of
from ._program import run
from ._tensor import Tensor, tensor_in


class _Sources:
    """Tensors as they are now, in files that last as long as this object. A path stands for itself."""

    def __init__(self, named: Sequence[tuple[str, Any]], options: Mapping[str, Any]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tenscope-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.paths: list[str] = []
        left = dict(options)
        for place, (name, x) in enumerate(named):
            if isinstance(x, (str, os.PathLike)):
                self.paths.append(os.path.abspath(x))
                continue
            # The program takes the title from the file's name.
            path = self.folder / str(place) / (name.replace("/", "_").lstrip(".")[:60] or "tensor")
            path.parent.mkdir()
            own = dict(options)
            with path.open("wb") as file:
                message_of(x, own).write(file)
            left = {key: value for key, value in left.items() if key in own}
            self.paths.append(str(path))
        self.flags = flags_of(left)

    def json(self, command: str, *flags: str) -> dict[str, Any]:
        return dict(json.loads(run(command, *self.paths, *self.flags, *flags, "--json-from-0").stdout))


class Figure:
    """A picture of tensors as they were when `figure` was called. A notebook shows it inline."""

    def __init__(self, sources: _Sources) -> None:
        self._sources = sources

    def save(self, path: str | os.PathLike[str], **options: Any) -> None:
        """The extension picks PNG, SVG, PDF, or with `along` GIF or MP4. Options such as `preset` hold only here."""
        self._render("--output", os.path.abspath(path), *flags_of(options))

    def _repr_png_(self) -> bytes:
        is_sized = any(flag.startswith(("--size", "--preset")) for flag in self._sources.flags)
        return self._render("--output=-", "--to=png", *([] if is_sized else ["--size=720x540"]))

    def _render(self, *flags: str) -> bytes:
        names = {flag.partition("=")[0] for flag in flags}
        own = [flag for flag in self._sources.flags if flag.partition("=")[0] not in names - {"--step"}]
        return run("render", *self._sources.paths, *own, *flags, "--no-recipe").stdout


def figure(x: Any, *more: Any, name: str | None = None, **view: Any) -> Figure:
    """Draws a tensor without a display. Several, or a dict of them, make a grid.

    `view` takes the flags of `tenscope render`: `figure(x, axes=(1, 2), select=np.s_[5, :, :], colormap="magma")`.
    """
    named: list[tuple[str, Any]] = []
    for tensor in (x, *more):
        members = members_of(tensor)
        named += [(name or name_of(tensor), tensor)] if members is None else members.items()
    return Figure(_Sources(named, view))


def _tensor_from(command: str, *arguments: str) -> Tensor:
    return tensor_in(Message.read(io.BytesIO(run(command, *arguments, "--to=message").stdout)))


def read(path: str | os.PathLike[str], **options: Any) -> Tensor:
    """Reads any file that Tenscope opens: `read("weights.pt", member="fc.weight", steps=["drop-zeros"])`."""
    return _tensor_from("convert", os.path.abspath(path), "-", *flags_of(options))


def generate(
    name: str, shape: Sequence[int] | str | None = None, seed: int | None = None, steps: Sequence[str] = (),
    preset: str | None = None, **parameters: Any,
) -> Tensor:
    """Runs a built-in generator: `generate("uniform", (100, 100), seed=3, density=0.01)`."""
    settings = [f"--set={key}={text_of(key, value)}" for key, value in parameters.items()]
    flags = flags_of({"shape": shape, "seed": seed, "steps": steps, "preset": preset})
    return _tensor_from("generate", name, *flags, *settings, "--output=-")


def stats(x: Any, **options: Any) -> dict[str, Any]:
    """What `tenscope stats` reports: slices, fibers, values and the cost of each storage format."""
    return _Sources([(name_of(x), x)], options).json("stats")


def check(x: Any, ignore: Sequence[str] = (), **options: Any) -> dict[str, Any]:
    """What `tenscope check` reports. Its `findings` are empty if nothing looks wrong."""
    kinds = [ignore] if isinstance(ignore, str) else ignore
    return _Sources([(name_of(x), x)], options).json("check", *(f"--ignore={kind}" for kind in kinds))


def diff(a: Any, b: Any, **options: Any) -> dict[str, Any]:
    """What `tenscope diff` reports: `only_a`, `only_b`, `changed`, the `first` differences, and their `place`."""
    return _Sources([("a", a), ("b", b)], options).json("diff")


def assert_close(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8, **options: Any) -> None:
    """Unless |a - b| <= atol + rtol |b| in every cell, it lists the first differences and leaves a picture of all."""
    __tracebackhide__ = True  # noqa: F841 - pytest then blames the caller's line.
    sources = _Sources([("a", a), ("b", b)], {"rtol": rtol, "atol": atol, **options})
    # A stray entry is left out of the tensor, so the comparison alone would not see it.
    for side, path in zip("ab", sources.paths):
        is_sent = Path(path).is_relative_to(sources.folder)
        for finding in json.loads(run("check", path, "--json-from-0").stdout)["findings"] if is_sent else []:
            if finding["kind"] in ("out-of-range", "bad-pointer"):
                raise AssertionError(f"the arrays of {side} are broken: {finding['message']}")
    result = run("diff", *sources.paths, *sources.flags)
    if result.returncode == 0:
        return
    report = "the tensors differ: " + result.stdout.decode(errors="replace")
    shapes = sources.json("diff")
    if len(shapes["shape_a"]) == len(shapes["shape_b"]):
        picture = Path(tempfile.mkdtemp(prefix="tenscope-")) / "difference.png"
        run("diff", *sources.paths, *sources.flags, "--no-recipe", f"--output={picture}")
        report += f"picture: {picture}"
    raise AssertionError(report)
