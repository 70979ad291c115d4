"""How the cost of an entry changes with their number, and what a billion of them take in a pipe."""

from pathlib import Path

from timing import MIB, Command, Measurement, measure, typical

SHAPE = (12092, 9184, 28818)
START_UP = 100
SIZES = (2_000_000, 20_000_000, 200_000_000)


def generate(program: Path, entries: int) -> Command:
    chance = entries / (SHAPE[0] * SHAPE[1] * SHAPE[2])
    return [program, "generate", "bernoulli", "--shape", "x".join(map(str, SHAPE)), "--set", f"p={chance}"]


def jobs(program: Path, folder: Path, entries: int) -> dict[str, Command]:
    tensor = generate(program, entries) + ["--set", "values=uniform"]
    file = folder / f"growth-{entries}.tns"
    if not file.exists():
        measure(tensor + ["-o", file])
    return {
        "info": [program, "info", file],
        "render": [program, "render", file, "-o", folder / "growth.png"],
        "stats": [program, "stats", file],
        "generate": tensor + ["-o", "-"],
    }


def report_growth(program: Path, folder: Path, rounds: int) -> None:
    costs: dict[str, list[Measurement]] = {}
    for entries in (START_UP, *SIZES):
        for name, command in jobs(program, folder, entries).items():
            costs.setdefault(name, []).append(typical([measure(command) for _ in range(rounds + 1)][1:]))
    print("| Per entry | " + " | ".join(f"{entries // 10**6}M" for entries in SIZES) + " |")
    print("|---|" + "--:|" * len(SIZES))
    for name, (start_up, *runs) in costs.items():
        cells = (
            f"{(run.seconds - start_up.seconds) / entries * 1e9:.0f} ns, "
            f"{(run.peak_bytes - start_up.peak_bytes) / entries:.0f} B"
            for entries, run in zip(SIZES, runs)
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def report_pipe(program: Path, folder: Path) -> None:
    budget: Command = ["--memory", "256M"]
    run = measure(
        generate(program, 10**9) + budget + ["-o", "-"], [program, "render", "-", *budget, "-o", folder / "pipe.png"]
    )
    print(f"A billion entries from generate into render: {run.seconds:.0f} s, {run.peak_bytes / MIB:.0f} MiB for both")
