"""Times whole processes of Tenscope and of its peers, in turn. Run it with `./dev bench`."""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from scale import report_growth, report_pipe
from timing import ENTRY_BYTES, MIB, Command, Measurement, measure, typical

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Contest:
    name: str
    ours: Command
    peer_name: str
    peer: Command


def compete(contest: Contest, rounds: int) -> tuple[Measurement, Measurement]:
    """The first round only warms the file cache. Taking turns spreads the machine's moods over both."""
    turns = [(measure(contest.ours), measure(contest.peer)) for _ in range(rounds + 1)][1:]
    return typical([ours for ours, _ in turns]), typical([peer for _, peer in turns])


def contests(program: Path, data: Path) -> list[Contest]:
    def peer(*arguments: str | Path) -> Command:
        return [sys.executable, HERE / "peers.py", *arguments]

    def info(name: str, file: str, peer_name: str, job: str) -> Contest:
        return Contest(name, [program, "info", data / file], peer_name, peer(job, data / file))

    def against_info(name: str, command: Command, file: str, peer_name: str = "tenscope info") -> Contest:
        return Contest(name, [program, *command], peer_name, [program, "info", data / file])

    plain = data / "sorted.tns"
    tree = data / "minmax.tns"
    million = ["uniform", "--shape", "10000x10000", "--set", "nnz=1000000"]
    return [
        info("info", "sorted.tns", "polars.read_csv", "polars"),
        info("info, gzipped", "sorted.tns.gz", "polars.read_csv", "polars"),
        info("info, Matrix Market", "matrix.mtx", "scipy.io.mmread", "scipy"),
        info("info of edges", "edges.txt", "polars.read_csv", "edges"),
        info("info of words", "words.csv", "polars, categorical", "words"),
        info("info of .mat", "matrix.mat", "scipy.io.loadmat", "mat"),
        info("info of .h5ad", "matrix.h5ad", "h5py + SciPy", "h5ad"),
        Contest(
            "render",
            [program, "render", plain, "-o", data / "tenscope.png"],
            "polars + datashader",
            peer("datashader", plain, data / "datashader.png"),
        ),
        Contest(
            "render",
            [program, "render", plain, "-o", data / "tenscope.png"],
            "polars + numpy.bincount",
            peer("bincount", plain, data / "bincount.png"),
        ),
        against_info("info, shuffled", ["info", data / "shuffled.tns"], "sorted.tns", "the sorted file"),
        against_info("info, shuffled, 69 bits", ["info", data / "wide-shuffled.tns"], "wide.tns", "the sorted file"),
        against_info("info --cache, gzipped", ["info", "--cache", data / "sorted.tns.gz"], "sorted.tns.gz"),
        against_info("stats, shuffled, 128M", ["stats", data / "shuffled.tns", "--memory", "128M"], "shuffled.tns"),
        against_info("stats", ["stats", plain], "sorted.tns"),
        against_info("diff", ["diff", plain, plain], "sorted.tns"),
        against_info(
            "generate minmax", ["generate", "minmax", "--shape", "20x20x43x43x43x43x43", "-o", tree], tree.name
        ),
        Contest(
            "bias, 32 seeds",
            [program, "bias", *million, "--seeds", "32"],
            "a sweep of those seeds",
            [program, "sweep", *million, "--vary", "seed=1:32", "-o", data / "tenscope.png"],
        ),
    ]


def prepare(folder: Path, entries: int) -> Path:
    """In a process of its own: a child's peak memory starts from that of the process that forks it."""
    data = folder / f"data-{entries}"
    if not (data / "all-written").exists():
        print(f"Writing the files to {data}", file=sys.stderr)
        data.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, HERE / "inputs.py", data, str(entries)], check=True)
        (data / "all-written").touch()
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--entries", type=int, default=20_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run only the contests whose name holds this, or `growth` or `pipe`")
    options = parser.parse_args()

    os.environ["XDG_CACHE_HOME"] = str(options.folder.resolve() / "cache")
    data = prepare(options.folder, options.entries)
    peers = ", ".join(f"{name} {version(name)}" for name in ("polars", "scipy", "datashader"))
    print(f"{options.entries:,} entries, {len(os.sched_getaffinity(0))} cores, median of {options.rounds}; {peers}")
    print(f"The order-3 tensor takes {options.entries * ENTRY_BYTES / MIB:.0f} MiB in memory.\n")
    print("| Job | Tenscope | Peak memory | Peer | Its time | Its memory | Times as fast |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for contest in contests(options.program, data):
        if options.only in contest.name:
            ours, peer = compete(contest, options.rounds)
            print(
                f"| {contest.name} | {ours.seconds:.2f} s | {ours.peak_bytes / MIB:.0f} MiB | {contest.peer_name} "
                f"| {peer.seconds:.2f} s | {peer.peak_bytes / MIB:.0f} MiB | {peer.seconds / ours.seconds:.2f} |",
                flush=True,
            )
    if options.only in "growth":
        print()
        report_growth(options.program, options.folder, options.rounds)
    if options.only in "pipe":
        print()
        report_pipe(options.program, options.folder)


if __name__ == "__main__":
    main()
