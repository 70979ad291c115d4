"""Writes the benchmark's files. They are the same on every run."""

import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import polars as pl
import scipy.io
import scipy.sparse

SHAPE = (12092, 9184, 28818)  # That of FROSTT's nell-2.
WIDE_SHAPE = (2902330, 2143368, 25495389)  # That of nell-1, whose indices need 69 bits together.


def write_inputs(folder: Path, entries: int) -> None:
    random = np.random.default_rng(1)
    # Low indices are the more frequent, as in real data. The surplus makes up for cells that are drawn twice.
    drawn = [(size * random.random(entries + entries // 50) ** 1.5).astype(np.int64) for size in SHAPE]
    cells = np.unique(np.ravel_multi_index(drawn, SHAPE))
    cells = np.sort(random.choice(cells, entries, replace=False))
    i, j, k = (column + 1 for column in np.unravel_index(cells, SHAPE))
    tensor = pl.DataFrame({"i": i, "j": j, "k": k, "value": 0.001 + 9 * random.random(entries)})
    wide = pl.DataFrame({name: random.integers(1, size + 1, entries) for name, size in zip("ijk", WIDE_SHAPE)})
    wide = wide.with_columns(tensor["value"])
    tables = {
        "sorted": tensor,
        "shuffled": tensor.sample(fraction=1, shuffle=True, seed=1),
        "wide": wide.sort("i", "j", "k"),
        "wide-shuffled": wide,
    }
    for name, table in tables.items():
        table.write_csv(folder / f"{name}.tns", separator=" ", include_header=False, float_precision=6)
    subprocess.run(["gzip", "--keep", "--force", folder / "sorted.tns"], check=True)

    matrix = tensor.select("i", (pl.col("j") - 1) * SHAPE[2] + pl.col("k"), "value")
    with (folder / "matrix.mtx").open("wb") as file:
        file.write(b"%%MatrixMarket matrix coordinate real general\n")
        file.write(f"{SHAPE[0]} {SHAPE[1] * SHAPE[2]} {entries}\n".encode())
        file.flush()
        matrix.write_csv(file, separator=" ", include_header=False, float_precision=16)


def write_other_formats(folder: Path, entries: int) -> None:
    random = np.random.default_rng(2)
    nodes = max(entries // 20, 2)
    edges = pl.DataFrame({name: random.integers(0, nodes, entries) for name in "ij"}).sort("i", "j")
    edges.write_csv(folder / "edges.txt", separator="\t", include_header=False)

    rows = entries // 4
    words = {name: pl.Series(random.integers(0, size, rows)) for name, size in (("user", 100000), ("item", 20000))}
    table = pl.DataFrame(words).select(pl.format(name + "-{}", name).alias(name) for name in words)
    table.with_columns(count=random.integers(1, 9, rows)).write_csv(folder / "words.csv")

    matrix = scipy.sparse.csr_array((random.random(entries), (edges["i"].to_numpy(), edges["j"].to_numpy())))
    scipy.io.savemat(folder / "matrix.mat", {"A": matrix}, do_compression=True)
    with h5py.File(folder / "matrix.h5ad", "w") as file:
        file.create_group("X").attrs.update({"encoding-type": "csr_matrix", "shape": matrix.shape})
        for name in ("data", "indices", "indptr"):
            file["X"][name] = getattr(matrix, name)


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]), int(sys.argv[2]))
    write_other_formats(Path(sys.argv[1]), int(sys.argv[2]))
