"""Writes one small matrix and one small tensor with the real writer of each binary format.

It needs anndata, gguf, h5py, hdf5storage, SciPy, torch and Octave. WritersTest reads the files.
"""

import json
import subprocess
from pathlib import Path
from typing import Any

import anndata
import gguf
import h5py
import hdf5storage
import numpy as np
import scipy.io
import scipy.sparse
import torch

HERE = Path(__file__).parent
MATRIX = np.array([[0, 2, 0, 0], [-3, 0, 0.5, 0], [0, 0, 0, 0]])
TENSOR = np.zeros((2, 3, 4))
TENSOR[0, 1, 2], TENSOR[1, 0, 3], TENSOR[1, 2, 0] = 2, -3, 0.5


def write_matlab() -> None:
    sparse = scipy.sparse.csc_matrix(MATRIX)
    scipy.io.savemat(HERE / "v4.mat", {"dense": MATRIX, "sparse": sparse, "complex": MATRIX * 1j}, format="4")
    cells = np.empty(2, dtype=object)
    cells[0], cells[1] = "text", MATRIX
    variables = {"Problem": {"A": sparse, "Zeros": sparse * 2, "id": 7}, "tensor": TENSOR, "cells": cells,
                 "complex": sparse * 1j}
    scipy.io.savemat(HERE / "v7.mat", variables, do_compression=True)
    with h5py.File(HERE / "v73.mat", "w", userblock_size=512) as file:
        file["tensor"], file["name"] = TENSOR.T, np.array([[104], [105]], "u2")
        file["tensor"].attrs["MATLAB_class"], file["name"].attrs["MATLAB_class"] = "double", "char"
    nested = np.empty(2, dtype=object)
    nested[0], nested[1] = cells, {"tensor": TENSOR}
    hdf5storage.savemat(str(HERE / "cells73.mat"), {"cells": nested}, truncate_existing=True)
    script = ("load v7.mat tensor complex; load v4.mat dense sparse; save_header_format_string('# Created by Octave');"
              "save -text octave.txt dense tensor sparse complex; save -v6 octave.mat sparse tensor")
    subprocess.run(["octave-cli", "--eval", script], cwd=HERE, check=True)


def write_hdf5() -> None:
    data = anndata.AnnData(scipy.sparse.csr_matrix(MATRIX), layers={"columns": scipy.sparse.csc_matrix(MATRIX)})
    data.obs_names, data.var_names = ["c1", "c2", "c3"], ["g1", "g2", "g3", "g4"]
    data.write_h5ad(HERE / "cells.h5ad")
    with h5py.File(HERE / "arrays.h5", "w") as file:
        file.create_dataset("group/lzf", data=TENSOR, compression="lzf", shuffle=True)
        file.create_dataset("half", data=MATRIX.astype(">f2"), compression="gzip")
        file["complex"] = MATRIX * 1j
        file["link"] = h5py.ExternalLink("../writers/cells.h5ad", "X/data")
        file.create_dataset("elsewhere", (4,), "u1", external=[("../writers/make.py", 0, 4)])
        # The last mode is outermost, then the first, then the second.
        level: dict[str, Any] = {"level_desc": "sparse", "rank": 2, "level": {"level_desc": "element"}}
        custom = {"transpose": [2, 0, 1], "level": {"level_desc": "dense", "rank": 1, "level": level}}
        about = {"version": "0.1", "format": "custom", "custom": custom, "shape": [2, 3, 4],
                 "data_types": {"values": "float64"}}
        group = file.create_group("levels")
        group.attrs["binsparse"] = json.dumps({"binsparse": about})
        group["pointers_to_1"], group["values"] = [0, 1, 1, 2, 3], [0.5, 2, -3]
        group["indices_1"], group["indices_2"] = [1, 0, 1], [2, 1, 0]


def write_numpy() -> None:
    rows = scipy.sparse.csr_matrix(MATRIX)
    np.savez(HERE / "own-names.npz", pos=rows.indptr, crd=rows.indices, vals=rows.data)
    np.savez(HERE / "prefixes.npz", adj_data=rows.data, adj_indices=rows.indices, adj_indptr=rows.indptr,
             adj_shape=rows.shape, labels=[1, 2, 3])


def write_weights() -> None:
    matrix, tensor = torch.tensor(MATRIX), torch.tensor(TENSOR)
    layer = torch.nn.Linear(4, 3, bias=False)
    layer.weight.data = matrix.float()
    model = {"bf16": matrix.bfloat16(), "fp8": matrix.to(torch.float8_e4m3fn), "coo": tensor.to_sparse(),
             "strided": tensor.permute(2, 0, 1).contiguous().permute(1, 2, 0), "csr": matrix.to_sparse_csr()}
    torch.save({"model": model, "net": torch.nn.Sequential(layer), "epoch": 3}, HERE / "checkpoint.pt")
    writer = gguf.GGUFWriter(HERE / "weights.gguf", "test")
    writer.add_token_list(["a", "b"])
    writer.add_tensor("quantized", gguf.quantize(np.ones((1, 32), "f4"), gguf.GGMLQuantizationType.Q8_0),
                      raw_dtype=gguf.GGMLQuantizationType.Q8_0)
    writer.add_tensor("tensor", TENSOR.astype("f2"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    write_matlab()
    write_hdf5()
    write_numpy()
    write_weights()
