import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import scipy.sparse as sp
import tenscope
from window import CLIENTS, PROGRAM, WithWindow, connect, dense

A = np.array([[1.5, 0, 2], [0, 0, -3]])


class Showing(WithWindow):
    def test_every_layout_gives_the_same_tensor(self):
        forms = [sp.csr_array(A).asformat(name) for name in ("csr", "csc", "coo", "bsr", "dia", "lil", "dok")]
        forms += [A, A.tolist(), np.asfortranarray(A), A.astype(">f4"), A.astype(np.float16), A.repeat(2, 1)[:, ::2],
                  sp.csr_matrix(A), np.ma.masked_equal(A + 7 * (A == 0), 7), (A.nonzero(), A[A != 0], A.shape)]
        for number, form in enumerate(forms):
            tenscope.show(form, f"form {number}")
            self.assert_holds(f"form {number}", A.tolist())

    def test_values_keep_their_kind(self):
        for array in (A * 1j, A != 0, A.astype(np.int16), np.zeros((2, 2)), np.arange(24).reshape(2, 3, 4)):
            tenscope.show(array)
            self.assertEqual(tenscope.fetch("array").data.dtype.kind, array.dtype.kind)
            self.assert_holds("array", array.tolist())

    def test_a_huge_shape_stays_sparse(self):
        tenscope.show(([[0, 2**32 - 1]] * 3, None, [2**32] * 3), "corners")
        self.assertEqual(tenscope.fetch("corners").coords.tolist(), [[0, 2**32 - 1]] * 3)

    def test_fetch_gives_the_last_version_after_its_steps(self):
        for factor in range(1, 30):
            tenscope.show(A * factor, "A", steps=["permute 1,0"], axes=(1, 0), colormap="magma", color_bar=False)
        self.assertEqual(tenscope.fetch("A").to_scipy().toarray().tolist(), (29 * A.T).tolist())

    def test_a_dict_gives_a_tensor_for_each_key(self):
        tenscope.show({"fc": {"weight": A, "epoch": 3}}, "net")
        self.assert_holds("net.fc.weight", A.tolist())

    def test_mistakes_are_named(self):
        with self.assertRaisesRegex(tenscope.Error, "no view option 'colour'"):
            tenscope.show(A, colour="red")
        with self.assertRaisesRegex(tenscope.Error, "no tensor named 'B'"):
            tenscope.fetch("B", timeout=0)
        with self.assertRaisesRegex(ValueError, "coords.T"):
            tenscope.show((np.argwhere(A), A[A != 0], A.shape))
        with self.assertRaisesRegex(ValueError, "not whole"):
            tenscope.show(([[0.5]], [1], [3]))

    def test_a_window_is_started(self):
        self.close_window()
        tenscope.show(A)
        with connect() as connection:
            process = struct.unpack("iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]
        self.addCleanup(os.kill, process, signal.SIGKILL)
        self.assert_holds("A", A.tolist())

    def test_send_reads_a_pipe(self):
        subprocess.run([PROGRAM, "send", "-", "--name", "piped"], input=b"1 1 5\n2 2 6\n", check=True)
        self.assert_holds("piped", [[5, 0], [0, 6]])

    def test_a_tuned_function_runs_for_the_window(self):
        def ramp(n=3, step=1.0, seed=0):
            return seed + step * np.arange(n)

        thread = tenscope.tune(ramp, n=(1, 50), step=0.5)
        self.assert_holds("ramp", [1, 1.5, 2])
        self.close_window()
        thread.join(60)
        self.assertFalse(thread.is_alive())


class WithoutTheWindow(WithWindow):
    def test_a_figure_is_of_the_tensor_as_it_was(self):
        cube = np.arange(24.0).reshape(2, 3, 4)
        figure = tenscope.figure(cube, axes=(1, 2), select=np.s_[1, :, :], color_bar=False, size=(300, 200))
        before = figure._repr_png_()
        cube[:] = 0
        self.assertEqual(figure._repr_png_(), before)
        self.assertEqual(struct.unpack(">II", before[16:24]), (300, 200))
        tenscope.figure({"first": A, "second": A.T}).save(self.folder / "a.svg")
        self.assertIn("second", (self.folder / "a.svg").read_text())
        tenscope.figure(A, A.T, caption=["left, one", "right"], mode_names=["x, y", "z"]).save(self.folder / "a.svg")
        for text in (">left, one<", ">right<", ">x, y<", ">z<"):
            self.assertIn(text, (self.folder / "a.svg").read_text())

    def test_read_and_generate(self):
        (self.folder / "sales.csv").write_text("user,item,amount\nann,tea,2\nbob,jam,3\n")
        sales = tenscope.read(self.folder / "sales.csv")
        self.assertEqual((sales.mode_names, sales.labels[0]), (["user", "item"], ["ann", "bob"]))
        tenscope.show(sales)
        self.assertEqual((tenscope.fetch("sales").labels, dense(tenscope.fetch("sales"))), (sales.labels, dense(sales)))
        made = tenscope.generate("uniform", (5, 6, 7), seed=3, nnz=11)
        self.assertEqual((made.shape, made.coords.shape), ((5, 6, 7), (3, 11)))
        self.assertEqual(tenscope.stats(made)["nnz"], 11)

    def test_broken_arrays_are_found(self):
        broken = sp.csr_array(np.ones((3, 3)))
        broken.indices[:] = [0, 2, 1, 0, 0, 1, 0, 1, 7]
        sp.save_npz(self.folder / "broken.npz", broken)
        for source in (broken, self.folder / "broken.npz"):
            found = {each["kind"]: (each["array"], each["position"])
                     for each in tenscope.check(source)["findings"] if each.get("array")}
            self.assertEqual(found, {"unsorted": ("indices", 2), "duplicates": ("indices", 4),
                                     "out-of-range": ("indices", 8)})
        with self.assertRaisesRegex(AssertionError, r"a are broken: indices\[8\] is 7"):
            tenscope.assert_close(broken, [[1, 1, 1], [2, 1, 0], [1, 1, 0]])
        tenscope.show(broken)
        self.assert_holds("broken", [[1, 1, 1], [2, 1, 0], [1, 1, 0]])

    def test_blocks_out_of_order_are_found(self):
        blocks = sp.bsr_array(np.ones((2, 6)), blocksize=(2, 2))
        blocks.indices[:] = [1, 0, 2]
        sp.save_npz(self.folder / "blocks.npz", blocks)
        self.assertEqual([(each["kind"], each["position"])
                          for each in tenscope.check(self.folder / "blocks.npz")["findings"]], [("unsorted", 1)])

    def test_a_failed_comparison_says_where(self):
        right = np.random.default_rng(1).random((12, 19)) + 1
        wrong = right * (1 + 1e-7)
        tenscope.assert_close(wrong, sp.csc_array(right))
        wrong[:, 16:] = 0
        report = tenscope.diff(wrong, right)
        self.assertEqual((report["rounding"], report["place"]), (192, "all 36 lie in the last 3 columns"))
        with self.assertRaisesRegex(AssertionError, r"\(0, 16\)") as failure:
            tenscope.assert_close(wrong, right)
        picture = Path(str(failure.exception).split("picture: ")[1])
        self.assertEqual(picture.read_bytes()[1:4], b"PNG")
        shutil.rmtree(picture.parent)

    def test_pip_builds_the_package_from_its_folder_alone(self):
        shutil.copytree(CLIENTS / "python", self.folder / "source")
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--target",
                        "site", "--no-build-isolation", "./source"], cwd=self.folder, check=True)
        script = "import sys, tenscope; print(tenscope.stats([1, 0, 2])['nnz'], 'scipy' in sys.modules)"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], cwd=self.folder / "site"),
                         b"2 False\n")
        self.assertTrue((self.folder / "site/tenscope/py.typed").exists())
