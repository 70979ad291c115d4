"""What a user would write instead of running Tenscope. Each job imports only what it needs, as that script would."""

import sys
from typing import Any, Callable


def read_with_polars(path: str) -> Any:
    import polars as pl

    schema = {"i": pl.UInt32, "j": pl.UInt32, "k": pl.UInt32, "value": pl.Float64}
    return pl.read_csv(path, separator=" ", has_header=False, schema=schema)


def polars_job(path: str) -> None:
    print(read_with_polars(path).height)


def scipy_job(path: str) -> None:
    import scipy.io

    print(scipy.io.mmread(path, spmatrix=False).nnz)


def datashader_job(path: str, picture: str) -> None:
    import datashader
    import pandas

    table = read_with_polars(path)
    points = pandas.DataFrame({name: table[name].to_numpy() for name in "ij"}, copy=False)
    counts = datashader.Canvas(plot_width=1024, plot_height=768).points(points, "j", "i")
    datashader.transfer_functions.shade(counts, how="log").to_pil().save(picture)


def bincount_job(path: str, picture: str) -> None:
    import numpy as np
    from PIL import Image

    table = read_with_polars(path)
    rows, columns = (table[name].to_numpy().astype(np.int64) for name in "ij")
    bins = rows * 768 // (rows.max() + 1) * 1024 + columns * 1024 // (columns.max() + 1)
    shades = np.log1p(np.bincount(bins, minlength=768 * 1024).reshape(768, 1024))
    Image.fromarray((255 * shades / shades.max()).astype(np.uint8)).save(picture)


def edges_job(path: str) -> None:
    import polars as pl

    print(pl.read_csv(path, separator="\t", has_header=False, schema={"i": pl.UInt32, "j": pl.UInt32}).height)


def words_job(path: str) -> None:
    import polars as pl

    print(pl.read_csv(path, schema={"user": pl.Categorical, "item": pl.Categorical, "count": pl.Float64}).height)


def mat_job(path: str) -> None:
    import scipy.io

    print(scipy.io.loadmat(path, spmatrix=False)["A"].nnz)


def h5ad_job(path: str) -> None:
    import h5py
    import scipy.sparse

    group = h5py.File(path)["X"]
    arrays = tuple(group[name][:] for name in ("data", "indices", "indptr"))
    print(scipy.sparse.csr_array(arrays, shape=group.attrs["shape"]).nnz)


JOBS: dict[str, Callable[..., None]] = {
    "polars": polars_job,
    "scipy": scipy_job,
    "datashader": datashader_job,
    "bincount": bincount_job,
    "edges": edges_job,
    "words": words_job,
    "mat": mat_job,
    "h5ad": h5ad_job,
}

if __name__ == "__main__":
    JOBS[sys.argv[1]](*sys.argv[2:])
