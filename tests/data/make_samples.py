"""Writes the files in samples/ that come from other programs, so that the readers are tested on what those write.

Run it in that folder, with NumPy, SciPy, pydata/sparse, safetensors and pandas installed. Each matrix-* file holds
MATRIX, and each cube-* file CUBE.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import safetensors.numpy
import scipy.io
import scipy.sparse
import sparse

MATRIX = np.array([[0, 1.5, 0, 0, 0, 0], [-2, 0, 0, 0, 0, 7], [0, 0, 0, 0, 0, 0], [0, 0, 0.25, 0, 0, 3]])
CUBE = np.zeros((2, 3, 4))
CUBE[0, 1, 3], CUBE[1, 0, 2], CUBE[1, 2, 3] = 5, -6, 7


def write_matrices() -> None:
    matrix = scipy.sparse.coo_array(MATRIX)
    for layout in ("coo", "csr", "csc", "dia"):
        scipy.sparse.save_npz(f"matrix-{layout}.npz", matrix.asformat(layout), compressed=layout != "csr")
    scipy.sparse.save_npz("matrix-bsr.npz", matrix.tobsr(blocksize=(2, 3)))
    columns = matrix.tocsc()
    np.savez("matrix-own-csc.npz", data=columns.data, indices=columns.indices, indptr=columns.indptr, shape=(4, 6))
    np.savez_compressed("matrix-only-array.npz", MATRIX)
    np.save("matrix-half.npy", MATRIX.astype("<f2"))
    np.save("matrix-big-fortran.npy", np.asfortranarray(MATRIX.astype(">f4")))
    safetensors.numpy.save_file({"w": MATRIX.astype("<f2")}, "matrix.safetensors")
    scipy.io.hb_write("matrix-scipy.hb", columns)
    rows, cells = MATRIX.nonzero()
    np.savetxt("matrix-savetxt.tns", np.column_stack([rows + 1, cells + 1, MATRIX[rows, cells]]))
    pd.DataFrame({"i": rows + 1, "j": cells + 1, "value": MATRIX[rows, cells]}).to_csv("matrix-pandas.csv")


def write_cubes() -> None:
    np.save("cube-int16.npy", CUBE.astype(">i2"))
    scipy.sparse.save_npz("cube-scipy.npz", scipy.sparse.coo_array(CUBE))
    cube = sparse.COO.from_numpy(CUBE)
    sparse.save_npz("cube-pydata.npz", cube)
    sparse.save_npz("cube-gcxs.npz", sparse.GCXS.from_coo(cube, compressed_axes=(0, 2)))
    np.savez("cube-fortran-coords.npz", coords=np.asfortranarray(cube.coords), data=cube.data, shape=cube.shape)


def write_others() -> None:
    arrays = {"w": MATRIX, "größe": CUBE.astype("<i4"), "mask": np.array([True, False, True])}
    np.savez("several.npz", **arrays)
    safetensors.numpy.save_file(arrays, "several.safetensors", metadata={"format": "np"})
    np.save("complex.npy", np.array([0, 1 - 2j, 3j], dtype=">c8"))
    np.save("large-integers.npy", np.array([2**63 + 1, 0, 3], dtype="<u8"))
    sparse.save_npz("fill.npz", sparse.COO.from_numpy(np.array([-1.0, 0, 2]), fill_value=-1.0))
    sparse.save_npz("vector-gcxs.npz", sparse.GCXS.from_numpy(np.array([0, 4.0, 0])))
    bad = Path("../bad")
    np.save(bad / "pickled.npy", np.array([{}], dtype=object))
    np.save(bad / "records.npy", np.zeros(2, dtype=[("a", "<i4")]))
    np.savez(bad / "no-coordinates.npz", data=[1.0], shape=[2, 2])
    np.savez(bad / "outside.npz", data=[1.0], shape=[2, 2], row=[2], col=[0])
    np.savez(bad / "falling-pointers.npz", data=[1.0, 2], shape=[3, 2], indices=[0, 1], indptr=[0, 2, 1, 2])


if __name__ == "__main__":
    write_matrices()
    write_cubes()
    write_others()
