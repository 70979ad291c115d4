"""Times whole processes, and takes their peak memory."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

MIB = 2**20
ENTRY_BYTES = 3 * 4 + 8

Command = list[str | Path]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int


def measure(*pipeline: Command) -> Measurement:
    """Each command reads what the one before it writes. Their peaks are added."""
    start = time.perf_counter()
    processes: list[subprocess.Popen[bytes]] = []
    for command in pipeline:
        source = processes[-1].stdout if processes else None
        target = subprocess.DEVNULL if command is pipeline[-1] else subprocess.PIPE
        processes.append(subprocess.Popen(command, stdin=source, stdout=target, stderr=subprocess.DEVNULL))
        if source:
            source.close()
    peak_bytes = 0
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        peak_bytes += usage.ru_maxrss * 1024
    return Measurement(time.perf_counter() - start, peak_bytes)


def typical(runs: list[Measurement]) -> Measurement:
    return Measurement(statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs))
