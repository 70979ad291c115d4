"""Turns other libraries' tensors into messages, without importing those libraries."""

from __future__ import annotations

import sys
from typing import Any, Callable, Iterable, Mapping, Sequence

import numpy as np

from ._message import Message

#: The options that say how a frame's columns are taken.
_TABLE_OPTIONS = ("value", "time", "words", "skip")


def _levels(shape: Iterable[int], **header: Any) -> Message:
    return Message(layout="levels", shape=[int(size) for size in shape], **header)


def _coordinates(coords: Iterable[Any], values: Any, shape: Sequence[int], **header: Any) -> Message:
    message = _levels(shape, **header)
    for mode, indices in enumerate(map(np.asarray, coords)):
        if indices.dtype.kind not in "iu":
            if not np.array_equal(indices, np.trunc(indices)):
                raise ValueError(f"the coordinates of mode {mode} are not whole numbers")
            indices = indices.astype(np.int64)
        message.add("crd", indices, mode, f"coords[{mode}]")
    return message if values is None else message.add("values", values)


def _compressed(shape: Sequence[int], by_rows: bool, values: Any, **arrays: Any) -> Message:
    """`arrays` are the pointers and the indices, under the names that findings give them."""
    message = _levels(shape, levels=[0, 1] if by_rows else [1, 0])
    for role, (name, array) in zip(("pos", "crd"), arrays.items()):
        message.add(role, array, 1, name)
    return message.add("values", values)


def _from_triple(triple: Any) -> Message:
    coords, values, shape = triple
    if len(coords) != len(shape):
        raise ValueError(f"the shape has {len(shape)} modes, so the coordinates need as many rows; try coords.T")
    return _coordinates(coords, values, shape)


def _from_numpy(x: Any) -> Message:
    if isinstance(x, np.ma.MaskedArray):
        present = ~np.broadcast_to(x.mask, x.shape)
        return _coordinates(present.nonzero(), np.asarray(x)[present], x.shape)
    array = np.atleast_1d(np.asarray(x))
    column_major = not array.flags.c_contiguous and array.flags.f_contiguous
    message = Message(layout="dense", shape=array.shape, column_major=column_major)
    return message.add("values", array.T if column_major else array)


def _from_scipy(x: Any) -> Message:
    if x.format in ("csr", "csc") and len(x.shape) == 2:
        return _compressed(x.shape, x.format == "csr", x.data, indptr=x.indptr, indices=x.indices)
    coo = x.tocoo(copy=False)
    return _coordinates(coo.coords if hasattr(coo, "coords") else (coo.row, coo.col), coo.data, coo.shape)


def _from_pydata(x: Any) -> Message:
    coo = x.asformat("coo")
    if complex(coo.fill_value).imag != 0:
        raise ValueError("the fill value must be real")
    return _coordinates(coo.coords, coo.data, coo.shape, fill=repr(complex(coo.fill_value).real))


def _from_own(x: Any) -> Message:
    message = _coordinates(x.coords, x.data, x.shape, fill=repr(float(x.fill_value)), modes=x.mode_names)
    for mode, labels in x.labels.items():
        message.add_labels(mode, labels)
    return message


def _torch_array(x: Any) -> Any:
    x = x.dequantize() if x.is_quantized else x.resolve_conj().resolve_neg()
    # NumPy has neither bfloat16 nor the 8-bit formats.
    return (x.float() if x.is_floating_point() and x.element_size() < 4 else x).numpy()


def _from_torch(x: Any) -> Message:
    x = x.detach().cpu()
    layout = str(x.layout).removeprefix("torch.")
    if layout == "strided":
        return _from_numpy(_torch_array(x))
    if layout == "sparse_csc" and x.dim() == 2:
        values = _torch_array(x.values())
        return _compressed(x.shape, False, values, ccol_indices=x.ccol_indices(), row_indices=x.row_indices())
    if layout == "sparse_csr" and x.dim() == 2:
        values = _torch_array(x.values())
        return _compressed(x.shape, True, values, crow_indices=x.crow_indices(), col_indices=x.col_indices())
    # The modes that a hybrid tensor keeps dense get no indices, and so are dense levels.
    coo = x if layout == "sparse_coo" else x.to_sparse_coo()
    return _coordinates(coo._indices().numpy(), _torch_array(coo._values()), x.shape)


def _from_pyttb(x: Any) -> Message:
    if hasattr(x, "to_sptensor") and not hasattr(x, "data"):
        x = x.to_sptensor()
    if hasattr(x, "subs"):
        return _coordinates(x.subs.reshape(-1, len(x.shape)).T, x.vals, x.shape)
    return _from_numpy(x.double())


def _from_networkx(graph: Any) -> Message:
    nodes = list(graph)
    are_indices = set(nodes) == set(range(len(nodes)))
    places = {node: int(node) if are_indices else place for place, node in enumerate(nodes)}
    edges = [(places[tail], places[head], weight) for tail, head, weight in graph.edges(data="weight")]
    if not graph.is_directed():
        edges += [(head, tail, weight) for tail, head, weight in edges if head != tail]
    has_values = graph.is_multigraph() or any(weight is not None for _, _, weight in edges)
    values = [1 if weight is None else weight for _, _, weight in edges] if has_values else None
    message = _coordinates([[edge[end] for edge in edges] for end in (0, 1)], values, [len(nodes)] * 2)
    return message if are_indices else message.add_labels(0, nodes).add_labels(1, nodes)


def _table(text: str, columns: Mapping[str, Iterable[Any]]) -> Message:
    """CSV text would not tell that a column's digits are words, such as "007"."""
    words = [name for name, cells in columns.items() if any(isinstance(cell, str) and cell.isdigit() for cell in cells)]
    return Message(layout="table", words=words).add("values", np.frombuffer(text.encode(errors="replace"), np.uint8))


def _from_pandas(frame: Any) -> Message:
    if frame.ndim == 2 and all(kind.kind in "biuf" for kind in frame.dtypes):
        # A pivot table or a crosstab has named columns, and a correlation matrix has its rows' labels again.
        if frame.columns.name is not None or (frame.columns.equals(frame.index) and frame.index.dtype.kind != "i"):
            cells = frame.to_numpy(float, na_value=0)
            names = [str(axis.name or "") for axis in frame.axes]
            matrix = _coordinates(cells.nonzero(), cells[cells.nonzero()], frame.shape, modes=names)
            return matrix.add_labels(0, frame.index).add_labels(1, frame.columns)
        if frame.columns.dtype.kind == "i":
            raise ValueError("name the frame's columns if each row is an entry, or pass .to_numpy() if it is a matrix")
    if frame.ndim == 1 and frame.index.names == [None] and frame.index.equals(frame.reset_index().index):
        return _from_numpy(frame.to_numpy())
    frame = frame.reset_index() if frame.ndim == 1 or any(name is not None for name in frame.index.names) else frame
    texts = {str(name): cells.unique() for name, cells in frame.items() if cells.dtype.kind == "O"}
    return _table(frame.to_csv(index=False), texts)


def _from_polars(frame: Any) -> Message:
    frame = frame.lazy().collect()
    return _table(frame.write_csv(), {cells.name: cells.unique() for cells in frame if not cells.dtype.is_numeric()})


#: By the package that defines a tensor's class, or one of its bases.
_ADAPTERS: dict[str, Callable[[Any], Message]] = {
    "scipy": _from_scipy,
    "sparse": _from_pydata,
    "torch": _from_torch,
    "pyttb": _from_pyttb,
    "networkx": _from_networkx,
    "pandas": _from_pandas,
    "polars": _from_polars,
    "tenscope": _from_own,
}


def message_of(x: Any, options: dict[str, Any] | None = None) -> Message:
    """The options that are about a frame's columns are taken out of `options`."""
    if x is None or members_of(x) is not None:
        raise TypeError(f"one tensor is needed here, and this is a {type(x).__name__}")
    packages = (kind.__module__.partition(".")[0] for kind in type(x).__mro__)
    is_triple = isinstance(x, tuple) and len(x) == 3 and np.iterable(x[0]) and all(map(np.iterable, x[0]))
    adapter = next((_ADAPTERS[package] for package in packages if package in _ADAPTERS), None)
    message = (adapter or (_from_triple if is_triple else _from_numpy))(x)
    for key in _TABLE_OPTIONS:
        if options and key in options and message.header["layout"] == "table":
            given = options.pop(key)
            is_list = key in ("words", "skip")
            listed = [*message.header.get(key, []), *map(str, np.atleast_1d(given))]
            message.header[key] = listed if is_list else str(given or "none")
    return message


def members_of(x: Any) -> dict[str, Any] | None:
    """The tensors of a model or a state dict by their names, without the scalars. None for a single tensor."""
    members = x.state_dict() if hasattr(type(x), "state_dict") else x
    if not isinstance(members, Mapping) or hasattr(type(members), "tocoo"):
        return None
    found: dict[str, Any] = {}
    for key, member in members.items():
        inner = members_of(member)
        if inner is not None:
            found.update({f"{key}.{name}": tensor for name, tensor in inner.items()})
        elif not np.isscalar(member) and member is not None and getattr(member, "ndim", 1) > 0:
            found[str(key)] = member
    return found


def name_of(x: Any) -> str:
    """The name of the variable that holds it, in the code that has called this package."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    variables = {**frame.f_globals, **frame.f_locals}
    return next((name for name, held in variables.items() if held is x and not name.startswith("_")), "tensor")
