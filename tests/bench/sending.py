"""Times the Python client beside matplotlib, in one process. `./dev bench` runs it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from typing import Callable

import matplotlib.pyplot as plt
import numpy as np
import scipy.sparse

import tenscope


def median_time(work: Callable[[], object], rounds: int = 3) -> float:
    times = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def main(program: str, folder: str) -> None:
    os.environ.update(TENSCOPE_PROGRAM=program, TENSCOPE_SOCKET=f"{folder}/socket", QT_QPA_PLATFORM="offscreen")
    matrix = scipy.sparse.random_array((10**6, 10**6), density=1e-5, format="csr", rng=1)

    def spy() -> None:
        plt.spy(matrix, markersize=0.1)
        plt.savefig(f"{folder}/spy.png")
        plt.close()

    def send_small() -> None:
        for version in range(1000):
            tenscope.show(np.eye(16) * version, "small")
        tenscope.fetch("small")

    ours, peer = median_time(lambda: tenscope.figure(matrix).save(f"{folder}/ours.png")), median_time(spy)
    print("| Job | Result |\n|---|--:|")
    print(f"| `figure(x).save` | {ours:.2f} s |\n| `plt.spy` and `savefig` | {peer:.2f} s, {peer / ours:.1f} times |")
    with subprocess.Popen([program, "--receive"], stderr=subprocess.DEVNULL) as window:
        while not os.path.exists(f"{folder}/socket"):
            time.sleep(0.01)
        print(f"| `show` of a 16 x 16 matrix | {1000 / median_time(send_small):.0f} a second |")
        tracemalloc.start()
        print(f"| `show` returns after | {median_time(lambda: tenscope.show(matrix)):.2f} s |")
        print(f"| What `show` allocates | {tracemalloc.get_traced_memory()[1] / 1024:.0f} KiB |")
        window.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], temporary)
