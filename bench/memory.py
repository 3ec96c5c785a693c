"""Peak memory beside --max-memory, over presets, consensus functions and shapes. It fails if one is a quarter above.

A run either keeps to the budget, or is refused before its members are fitted.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import COTERIE, blobs, print_table

ALLOWED = 1.25

# Rows, features, groups, the budget in MB, and the options.
Case = tuple[int, int, int, int, str]

PRESETS = [
    "auto",
    "hadjitodorov",
    "pelka",
    "monti --members 100",
    "de-carvalho --members 10",
    "single-method",
    "segments",
]
SHAPES = [(500, 2000, 4, 50), (5000, 16, 4, 50), (3000, 16, 100, 100), (100_000, 8, 4, 100)]
FUNCTIONS = (
    "single average pam rows-kmeans rows-pam rows-average cspa hgpa mcla hbgf spectral vote sequential-vote "
    "cumulative-vote least-squares qmi mixture genetic lwea lwgp best"
)
SWEEPS: dict[str, list[Case]] = {
    "hard": [
        (10_000, 16, 500, 300, "-k 500"),
        (10_000, 16, 500, 100, "-k 500 --consensus average"),
        (500, 2000, 4, 50, "-k 4 --preset hadjitodorov"),
        (500, 5000, 4, 300, "-k 4 --preset de-carvalho --members 10"),
        (500, 2000, 4, 60, "--preset monti -k 2:10 --null-tables 0"),
        (20_000, 16, 4, 60, ""),
        (20_000, 16, 4, 60, "-k 4 --distance gower"),
        (1_000_000, 16, 10, 400, "-k 10"),
    ],
    "presets": [(*shape, f"-k {shape[2]} --preset {preset}") for preset in PRESETS for shape in SHAPES[:-1]],
    # On so many rows, monti takes only members on features.
    "tall": [(*SHAPES[-1], f"-k 4 --preset {preset.replace('monti', 'monti --base kmeans')}") for preset in PRESETS],
    "ranges": [(4000, 16, 4, 50, f"-k 2:8 --preset {preset}") for preset in PRESETS],
    "consensus": [
        (rows, 8, k, 50, f"-k {k} --preset hadjitodorov --members 40 --consensus {name}")
        for name in FUNCTIONS.split()
        for rows, k in [(20_000, 5), (3000, 80)]
    ],
}


def peak(folder: Path, *arguments: str | Path) -> tuple[float, float, bool]:
    """The peak resident MB, the seconds, and whether the run was refused for its memory."""
    usage = folder / "usage"
    start = time.perf_counter()
    done = subprocess.run(["time", "-qf", "%M", "-o", usage, COTERIE, *arguments], capture_output=True, text=True)
    if done.returncode != 0 and "memory budget" not in done.stderr:
        sys.exit(f"{arguments} failed:\n{done.stderr}")
    return int(usage.read_text()) * 1024 / 1e6, time.perf_counter() - start, done.returncode != 0


def sweep(folder: Path, name: str, threads: list[str]) -> bool:
    table = []
    holds = True
    for rows, features, groups, budget, options in SWEEPS[name]:
        if not (path := folder / f"{rows}-{features}-{groups}.npy").exists():
            np.save(path, blobs(rows, features, groups, spread=1)[0])
        limits = ["--max-memory", f"{budget}M", *threads]
        megabytes, seconds, refused = peak(folder, "cluster", path, *options.split(), *limits)
        holds &= megabytes <= ALLOWED * budget
        outcome = "ABOVE" if megabytes > ALLOWED * budget else "refused" if refused else "within"
        table.append([f"{rows:,} x {features:,}", options, budget, megabytes, megabytes / budget, seconds, outcome])
    print_table(f"Memory: {name}", ["Table", "Options", "Budget, MB", "Peak, MB", "Ratio", "Seconds", "Outcome"], table)
    return holds


def many_classes(folder: Path) -> None:
    random = np.random.default_rng(0)
    classes, others = random.integers(20_000, size=(2, 200_000))
    pairs = np.c_[classes, np.where(random.random(len(classes)) < 0.5, classes, others)]
    np.savetxt(path := folder / "pairs.csv", pairs, "%d", ",", header="a,b", comments="")
    print_table(
        "compare, 200,000 objects in 20,000 classes", ["Peak, MB", "Seconds"], [peak(folder, "compare", path)[:2]]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SWEEPS)
    parser.add_argument("--threads", help="more than the cores show what a larger machine would take")
    options = parser.parse_args()
    threads = ["--threads", options.threads] if options.threads else []
    with tempfile.TemporaryDirectory() as folder:
        holds = [sweep(Path(folder), name, threads) for name in ([options.only] if options.only else SWEEPS)]
        many_classes(Path(folder))
    if not all(holds):
        sys.exit("a run was more than a quarter above its budget")


if __name__ == "__main__":
    main()
