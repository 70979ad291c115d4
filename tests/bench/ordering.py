"""Times the orderings at ten million entries, and RCM beside SciPy's. `./dev bench` runs it."""

import statistics
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import scipy.sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from inputs import SHAPE
from timing import measure

ENTRIES = 10_000_000
ROUNDS = 5
RANDOM = np.random.default_rng(3)


def write(path: Path, columns: Any) -> Path:
    table = pl.DataFrame({str(mode): column + 1 for mode, column in enumerate(columns)})
    table = table.unique().sort(table.columns)
    table = table.with_columns(value=RANDOM.random(table.height))
    table.write_csv(path, separator=" ", include_header=False, float_precision=6)
    return path


def grid(side: int) -> Any:
    line = scipy.sparse.diags_array([1.0, 1.0, 1.0], offsets=[-1, 0, 1], shape=(side, side))
    return scipy.sparse.csr_array(scipy.sparse.kronsum(scipy.sparse.kronsum(line, line), line))


def matrices() -> dict[str, Any]:
    mesh = grid(113)
    shuffle = RANDOM.permutation(mesh.shape[0])
    cells = RANDOM.integers(0, ENTRIES // 10, (2, ENTRIES), dtype=np.int32)
    return {
        "7-point grid": mesh,
        "shuffled grid": mesh[shuffle][:, shuffle].sorted_indices(),
        "random matrix": scipy.sparse.csr_array((np.ones(ENTRIES), tuple(cells)), shape=(ENTRIES // 10,) * 2),
    }


def step_times(program: Path, file: Path, step: str, rounds: int) -> tuple[float, float]:
    """The time of a load, and what the step adds to it."""
    load = statistics.median(measure([program, "info", file]).seconds for _ in range(ROUNDS))
    both = statistics.median(measure([program, "info", file, "--step", step]).seconds for _ in range(rounds))
    return load, both - load


def scipy_time(matrix: Any) -> float:
    """Like Tenscope's, its result is sorted, and it does not assume that the matrix is symmetric."""
    start = time.perf_counter()
    order = reverse_cuthill_mckee(matrix)
    matrix[order][:, order].sort_indices()
    return time.perf_counter() - start


def report(program: Path, name: str, file: Path, steps: list[str]) -> None:
    for step in steps:
        load, seconds = step_times(program, file, f"reorder {step}", 1)
        print(f"| {step} | {name} | {seconds:.2f} s | {seconds / load:.1f} | | |", flush=True)


def main() -> None:
    program, file = Path(sys.argv[1]), Path(sys.argv[2]) / "ordering.tns"
    print("| Ordering | Tensor | Tenscope | In loads of the file | SciPy | Times as fast |")
    print("|---|---|--:|--:|--:|--:|")
    for name, matrix in matrices().items():
        load, ours = step_times(program, write(file, matrix.tocoo().coords), "reorder rcm", ROUNDS)
        peer = statistics.median(scipy_time(matrix) for _ in range(3))
        print(f"| rcm | {name} | {ours:.2f} s | {ours / load:.1f} | {peer:.2f} s | {peer / ours:.1f} |", flush=True)
        report(program, name, file, ["cluster"] + (["components", "btf", "lexi"] if name == "random matrix" else []))
    for entries in (ENTRIES, 4 * ENTRIES):
        write(file, [(size * RANDOM.random(entries) ** 1.5).astype(np.int32) for size in SHAPE])
        report(program, f"order 3, {entries // 10**6}M", file, ["cluster", "lexi"])
    file.unlink()


if __name__ == "__main__":
    main()
