"""gdb commands that show the program's tensors in Tenscope. Load them with `source tenscope_gdb.py`.

They only read memory, so they also work on a core dump. `help tenscope` lists them.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import socket
import struct
import subprocess
import time
from dataclasses import dataclass, field
from typing import Any, Callable

import gdb

MOST_BYTES = 2**34
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Array:
    """Numbers in the program's memory. `kind` is NumPy's letter. A bare pointer has no `size`."""

    address: int
    kind: str
    width: int
    name: str = ""
    size: int | None = None

    def read(self, count: int, first: int = 0) -> bytes:
        if not 0 <= count * self.width <= MOST_BYTES:
            raise gdb.GdbError(f"{self.name} would have {count} items; is it initialized?")
        if self.size is not None and first + count > self.size:
            raise gdb.GdbError(f"{self.name} has only {self.size} items")
        if count == 0:
            return b""
        start = self.address + first * self.width
        # The last item comes first, so that a wrong count fails before much is allocated.
        gdb.selected_inferior().read_memory(start + (count - 1) * self.width, self.width)
        return bytes(gdb.selected_inferior().read_memory(start, count * self.width))

    def whole(self, place: int) -> int:
        return int.from_bytes(self.read(1, place), "little", signed=self.kind == "i")

    def span(self, count: int) -> int:
        """Of so many pointers. The last ones may not be written yet."""
        pointers = self.read(count)
        written = -(-len(pointers.rstrip(b"\0")) // self.width)
        return max(self.whole(written - 1), 0) if written > 0 else 0

    def count_or(self, count: int) -> int:
        return count if self.size is None else self.size


@dataclass
class Message:
    """The manual's protocol.md defines it."""

    header: dict[str, Any]
    payload: list[bytes] = field(default_factory=list)

    def add(self, role: str, array: Array | None, count: int, level: int = 0) -> Message:
        if array is not None:
            about = {"role": role, "level": level, "name": array.name, "type": f"<{array.kind}{array.width}"}
            self.header.setdefault("arrays", []).append(dict(about, count=count))
            self.payload.append(array.read(count))
        return self


# ---- Reading values

def plain(value: gdb.Value) -> gdb.Value:
    if value.is_optimized_out:
        raise gdb.GdbError("the value is optimized out")
    code = value.type.strip_typedefs().code
    return value.referenced_value() if code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF) else value


def member(value: gdb.Value, *path: str) -> gdb.Value | None:
    with contextlib.suppress(gdb.error):
        for name in path:
            value = value[name]
        return value
    return None


def kind_of(item: gdb.Type) -> str:
    if item.code == gdb.TYPE_CODE_COMPLEX or (item.name or "").startswith("std::complex<"):
        return "c"
    if item.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR):
        return "i" if int(gdb.Value(-1).cast(item)) < 0 else "u"
    if item.code in (gdb.TYPE_CODE_FLT, gdb.TYPE_CODE_BOOL):
        return "f" if item.code == gdb.TYPE_CODE_FLT else "b"
    raise gdb.GdbError(f"{item} is no type of number; cast the pointer, as in (int*)p")


def array_of(value: gdb.Value, name: str) -> Array:
    """Of a pointer, an array, a std::array or a std::vector."""
    value = plain(value)
    own = value.type.strip_typedefs()
    size = None
    if own.code == gdb.TYPE_CODE_STRUCT:
        if (items := member(value, "_M_elems")) is not None:
            return array_of(items, name)
        for *path, begin, end in (("_M_impl", "_M_start", "_M_finish"), ("__begin_", "__end_")):
            first, last = member(value, *path, begin), member(value, *path, end)
            if first is not None and last is not None:
                value, size = first, int(last - first)
                break
    elif own.code == gdb.TYPE_CODE_ARRAY:
        value, size = value[0].address, own.sizeof // own.target().sizeof
    if value is None or value.type.strip_typedefs().code != gdb.TYPE_CODE_PTR:
        raise gdb.GdbError(f"{name} is no pointer, array or vector")
    item = value.type.strip_typedefs().target().strip_typedefs().unqualified()
    return Array(int(value), kind_of(item), item.sizeof, name, size)


def field_array(value: gdb.Value, *path: str) -> Array:
    for name in path:
        value = value[name]
    return array_of(value, path[-1])


def unless_null(array: Array) -> Array | None:
    return array if array.address else None


# ---- Layouts

def compressed(
    shape: list[int], by_rows: bool, pos: Array, crd: Array, values: Array | None, lengths: Array | None = None
) -> Message:
    outer = shape[0 if by_rows else 1]
    pointers = pos.count_or(outer + 1)
    count = crd.count_or(pos.span(pointers))
    message = Message({"layout": "levels", "shape": shape, "levels": [0, 1] if by_rows else [1, 0]})
    message.add("pos", pos, pointers, 1).add("crd", crd, count, 1).add("lengths", lengths, outer, 1)
    return message.add("values", values, values.count_or(count) if values else 0)


def coordinates(shape: list[int], count: int, indices: list[Array], values: Array | None) -> Message:
    message = Message({"layout": "levels", "shape": shape})
    for mode, array in enumerate(indices):
        message.add("crd", array, count, mode)
    return message.add("values", values, count)


def eigen_options(value: gdb.Value, pattern: str) -> list[int]:
    """The numbers among the template arguments of the type, or of the base from which it derives."""
    own = value.type.strip_typedefs()
    while not (found := re.search(pattern, own.name or "")):
        bases = [part.type for part in own.fields() if part.is_base_class]
        if not bases:
            raise gdb.GdbError(f"{value.type} is none of Eigen's matrices")
        own = bases[0].strip_typedefs()
    return [int(number) for number in found.groups()]


def from_eigen_sparse(value: gdb.Value) -> Message:
    by_rows = eigen_options(value, r"Eigen::SparseMatrix<.*?, (\d+), [\w ]+>")[0] % 2 == 1
    sizes = [int(value["m_outerSize"]), int(value["m_innerSize"])]
    is_map = member(value, "m_innerIndices") is not None
    crd = field_array(value, "m_innerIndices") if is_map else field_array(value, "m_data", "m_indices")
    values = field_array(value, "m_values") if is_map else field_array(value, "m_data", "m_values")
    pos, lengths = field_array(value, "m_outerIndex"), unless_null(field_array(value, "m_innerNonZeros"))
    return compressed(sizes if by_rows else sizes[::-1], by_rows, pos, crd, values, lengths)


def from_eigen_vector(value: gdb.Value) -> Message:
    indices, values = field_array(value, "m_data", "m_indices"), field_array(value, "m_data", "m_values")
    return coordinates([int(value["m_size"])], int(value["m_data"]["m_size"]), [indices], values)


def from_eigen_dense(value: gdb.Value) -> Message:
    *fixed, options = eigen_options(value, r"Eigen::(?:Matrix|Array)<.*?, (-?\d+), (-?\d+), (\d+),")
    storage = value["m_storage"]
    shape = [size if size >= 0 else int(storage[name]) for size, name in zip(fixed, ("m_rows", "m_cols"))]
    is_inline = storage["m_data"].type.strip_typedefs().code == gdb.TYPE_CODE_STRUCT
    values = field_array(storage, "m_data", "array") if is_inline else field_array(storage, "m_data")
    message = Message({"layout": "dense", "shape": shape, "column_major": options % 2 == 0})
    return message.add("values", values, shape[0] * shape[1])


def eigen_size(size: gdb.Value) -> int:
    """Eigen keeps a size in the type if it is known when compiling."""
    stored = member(size, "m_value")
    return eigen_options(size, r", (\d+)>$")[0] if stored is None else int(stored)


def from_eigen_map(value: gdb.Value) -> Message:
    by_columns = eigen_options(value, r"Eigen::(?:Matrix|Array)<.*?, -?\d+, -?\d+, (\d+),")[0] % 2 == 0
    shape = [eigen_size(value["m_rows"]), eigen_size(value["m_cols"])]
    inner, outer = shape if by_columns else shape[::-1]
    if eigen_size(value["m_stride"]["m_inner"]) > 1:
        raise gdb.GdbError("a map with an inner stride is not read")
    stride, values = eigen_size(value["m_stride"]["m_outer"]) or inner, field_array(value, "m_data")
    message = Message({"layout": "dense", "shape": shape, "column_major": by_columns})
    message.add("values", values, inner * outer)
    if stride != inner:
        message.payload = [values.read(inner, line * stride) for line in range(outer)]
    return message


def is_compressed_level(pos: Array, depth: int) -> bool:
    """TACO tags a singleton level as sparse too, and leaves its pos unset."""
    try:
        return depth == 0 or pos.whole(0) == 0
    except gdb.MemoryError:
        return False


def from_taco(value: gdb.Value) -> Message:
    shape = [int(value["dimensions"][mode]) for mode in range(min(int(value["order"]), 33))]
    modes = [int(value["mode_ordering"][depth]) for depth in range(len(shape))]
    message = Message({"layout": "levels", "shape": shape, "levels": modes})
    count = 1
    for depth, mode in enumerate(modes):
        if int(value["mode_types"][depth]) == 0:
            count *= int(value["dimensions"][mode])
            continue
        pos, crd = (Array(int(value["indices"][depth][k]), "i", 4, f"indices[{depth}][{k}]") for k in (0, 1))
        if is_compressed_level(pos, depth):
            message.add("pos", pos, count + 1, depth)
            count = pos.span(count + 1)
        message.add("crd", crd, count, depth)
    # csize counts bits, and tells no type. Floating point is the usual one.
    bits = int(value["csize"])
    kind = {8: "u", 16: "i", 128: "c"}.get(bits, "f")
    return message.add("values", unless_null(Array(int(value["vals"]), kind, bits // 8, "vals")), count)


def from_csparse(value: gdb.Value) -> Message:
    shape, count = [int(value["m"]), int(value["n"])], int(value["nz"])
    p, i, x = (field_array(value, name) for name in "pix")
    if count < 0:
        return compressed(shape, False, p, i, unless_null(x))
    return coordinates(shape, count, [i, p], unless_null(x))


def from_cholmod(value: gdb.Value) -> Message:
    def indices(name: str) -> Array:
        return Array(int(value[name]), "i", 4 if int(value["itype"]) == 0 else 8, name)

    shape, xtype, stype = [int(value["nrow"]), int(value["ncol"])], int(value["xtype"]), int(value["stype"])
    width = 8 if int(value["dtype"]) == 0 else 4
    real, imaginary = (Array(int(value[name]), "f", width, name) for name in "xz")
    values = [None, real, Array(real.address, "c", 2 * width, "x"), real][xtype % 4]
    if member(value, "packed") is None:
        # Triplets are shown as they are stored, since those of a symmetric matrix may lie in either triangle.
        message = coordinates(shape, int(value["nnz"]), [indices("i"), indices("j")], values)
    else:
        lengths = None if int(value["packed"]) else indices("nz")
        message = compressed(shape, False, indices("p"), indices("i"), values, lengths)
        message.header["triangle"] = "both" if stype == 0 else ("upper" if stype > 0 else "lower")
    return message.add("imaginary", imaginary if xtype == 3 else None, message.header["arrays"][-1]["count"])


#: Each type is known by a member that it has.
READERS: dict[str, Callable[[gdb.Value], Message]] = {
    "m_outerIndex": from_eigen_sparse,
    "m_storage": from_eigen_dense,
    "m_stride": from_eigen_map,
    "m_size": from_eigen_vector,
    "mode_ordering": from_taco,
    "itype": from_cholmod,
    "nz": from_csparse,
}


def read_expression(text: str) -> tuple[str, Message]:
    value = plain(gdb.parse_and_eval(text))
    while value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
        value = value.dereference()
    for name, reader in READERS.items():
        if member(value, name) is not None:
            return text, reader(value)
    raise gdb.GdbError(f"{text} is a {value.type}, which is not known; for bare arrays, see 'help tenscope csr'")


def read_arrays(layout: str, text: str) -> tuple[str, Message]:
    words = gdb.string_to_argv(text)
    values = [plain(gdb.parse_and_eval(word)) for word in words]
    has_count = layout == "coo" and len(words) > 2 and values[2].type.strip_typedefs().code == gdb.TYPE_CODE_INT
    arrays = [array_of(value, word) for value, word in list(zip(values, words))[3 if has_count else 2:]]
    if len(arrays) not in (2, 3):
        raise gdb.GdbError(f"it takes two sizes and two or three arrays; see 'help tenscope {layout}'")
    shape, numbers = [int(values[0]), int(values[1])], arrays[2] if len(arrays) > 2 else None
    if layout != "coo":
        return words[-1], compressed(shape, layout == "csr", arrays[0], arrays[1], numbers)
    sizes = {array.size for array in arrays if array.size is not None}
    if not has_count and len(sizes) != 1:
        raise gdb.GdbError("the arrays have no common size; give the number of entries after COLS")
    return words[-1], coordinates(shape, int(values[2]) if has_count else sizes.pop(), arrays[:2], numbers)


# ---- The window

def try_to_connect() -> socket.socket | None:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    usual = f"{folder}/tenscope.sock" if folder else f"/tmp/tenscope-{os.geteuid()}.sock"
    connection = socket.socket(socket.AF_UNIX)
    if connection.connect_ex(os.environ.get("TENSCOPE_SOCKET") or usual) != 0:
        connection.close()
        return None
    if struct.unpack("iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[1] != os.geteuid():
        raise gdb.GdbError("another user listens at Tenscope's socket")
    connection.settimeout(PATIENCE_SECONDS)
    return connection


def connect() -> socket.socket:
    """Starts a window if there is none. A shell detaches it, since gdb waits for all of its own children."""
    if connection := try_to_connect():
        return connection
    script = '"${TENSCOPE_PROGRAM:-tenscope}" --receive --numbering numpy </dev/null >/dev/null 2>&1 & echo $!'
    window = int(subprocess.run(["sh", "-c", script], capture_output=True, start_new_session=True).stdout)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (connection := try_to_connect()):
        if not os.path.exists(f"/proc/{window}/exe") or time.monotonic() > deadline:
            raise gdb.GdbError("no Tenscope window could be started; 'tenscope --receive' in a shell tells why")
        time.sleep(0.02)
    return connection


def send(layout: str, text: str) -> None:
    try:
        name, message = read_expression(text) if layout == "show" else read_arrays(layout, text)
        header = json.dumps({"do": "show", "name": name, **message.header}).encode()
        with connect() as connection, connection.makefile("rb") as answers:
            # A window that refuses a message stops reading it, and its answer says why.
            with contextlib.suppress(ConnectionError):
                for part in (struct.pack("<8sII", b"TENSCOPE", 1, len(header)), header, *message.payload):
                    connection.sendall(part, socket.MSG_NOSIGNAL)
            answer = json.loads(answers.read(struct.unpack("<8sII", answers.read(16))[2]))
    except (gdb.error, OSError, struct.error) as error:
        raise gdb.GdbError(f"{text}: {error}") from None
    if "error" in answer:
        raise gdb.GdbError(f"the window refused it: {answer['error']}")


# ---- Commands

#: What was sent last, and what is sent at each stop: a layout or "show", and its arguments.
last: list[tuple[str, str]] = []
watched: list[tuple[str, str]] = []


def send_now(layout: str, text: str) -> None:
    send(layout, text)
    last[:] = [(layout, text)]


def watch(text: str) -> None:
    layout, _, rest = text.partition(" ")
    if not text and not last:
        raise gdb.GdbError("name an expression, or show one first")
    if text:
        last[:] = [(layout, rest.strip()) if layout in ("show", "csr", "csc", "coo") and rest else ("show", text)]
    if last[0] not in watched:
        watched.append(last[0])
    if text:
        send_if_possible(*last[0])


def unwatch(text: str) -> None:
    watched[:] = [(layout, own) for layout, own in watched if text and text not in (own, f"{layout} {own}")]


def send_if_possible(layout: str, text: str) -> None:
    try:
        send(layout, text)
    except gdb.GdbError as error:
        gdb.write(f"tenscope: not sent: {error}\n")


def on_stop(_: object) -> None:
    for layout, text in watched:
        send_if_possible(layout, text)


def define(name: str, action: Callable[[str], object], help_text: str) -> None:
    def invoke(command: gdb.Command, text: str, from_terminal: bool) -> None:
        command.dont_repeat()
        action(text.strip())

    kind = type("Command", (gdb.Command,), {"__doc__": help_text, "invoke": invoke})
    kind(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION, " " not in name)


define("tenscope", lambda _: gdb.execute("help tenscope"), "Show the program's tensors in Tenscope.")
define("tenscope show", lambda text: send_now("show", text),
       "Show a matrix of Eigen, CSparse or CHOLMOD, or a taco_tensor_t.\nUsage: tenscope show EXPR")
define("tenscope csr", lambda text: send_now("csr", text),
       "Show compressed rows in pointers, arrays or vectors.\nUsage: tenscope csr ROWS COLS POS CRD [VALS]")
define("tenscope csc", lambda text: send_now("csc", text),
       "Show compressed columns in pointers, arrays or vectors.\nUsage: tenscope csc ROWS COLS POS CRD [VALS]")
define("tenscope coo", lambda text: send_now("coo", text),
       "Show coordinates. Bare pointers need NNZ.\nUsage: tenscope coo ROWS COLS [NNZ] I J [VALS]")
define("tenscope watch", watch,
       "Send a tensor again at each stop; by default the last one shown.\nUsage: tenscope watch [EXPR | csr ...]")
define("tenscope unwatch", unwatch, "Stop watching one tensor, or all.\nUsage: tenscope unwatch [EXPR]")
gdb.events.stop.connect(on_stop)
