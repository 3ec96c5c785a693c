"""Whole commands on shapes that strain a method, each beside an easier run; and what the second core gains."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from harness import COTERIE, blobs, measure, print_table
from sklearn.metrics import adjusted_rand_score

MONTI = "--preset monti -k 2:10 --null-tables 0"
MANY_MEMBERS = "-k 500 --heuristics subsample,random-k --consensus"

# Rows, features, groups, the share of missing cells, and the options.
Case = tuple[int, int, int, float, str]

SHAPES: list[Case] = [
    (10_000, 16, 500, 0, f"{MANY_MEMBERS} hbgf"),
    (10_000, 16, 500, 0, f"{MANY_MEMBERS} average"),
    (500, 2000, 4, 0, MONTI),
    (500, 2000, 4, 0.02, MONTI),
    (100_000, 16, 4, 0, "-k 4 --distance gower"),
    (500, 200, 4, 0, "-k 4 --preset hadjitodorov"),
    (500, 2000, 4, 0, "-k 4 --preset hadjitodorov"),
    (500, 5000, 4, 0, "-k 4 --preset de-carvalho"),
]
SECOND_CORE: list[Case] = [
    (200_000, 16, 4, 0, "-k 4 --preset hadjitodorov"),
    (500, 2000, 4, 0, MONTI),
    (2000, 16, 4, 0, f"{MONTI} --base kmeans --members 100"),
    (100_000, 16, 10, 0, ""),
    (2000, 16, 10, 0, ""),
]


def run_case(path: Path, case: Case, cores: list[int], repeats: int) -> tuple[list[object], list[float], list[float]]:
    """What names the case; its seconds on each number of cores; and the last run's MB and adjusted Rand index."""
    rows, features, groups, missing, options = case
    points, classes = blobs(rows, features, groups, spread=3 if groups < 100 else 1)
    points[np.random.default_rng(1).random(points.shape) < missing] = np.nan
    if path.suffix == ".csv":
        np.savetxt(path, points, "%.4f", ",", header=",".join(f"x{j}" for j in range(features)), comments="")
    else:
        np.save(path, points)
    runs = [measure(COTERIE, "cluster", path, *options.split(), cores=count, repeats=repeats) for count in cores]
    labels = [line.split(",")[1] for line in runs[-1].output.splitlines()[1:]]
    shape = f"{rows:,} x {features:,}" + (f", {missing:.0%} missing" if missing else "")
    return [shape, options], [run.seconds for run in runs], [runs[-1].megabytes, adjusted_rand_score(classes, labels)]


def shapes(folder: Path) -> None:
    results = [run_case(folder / "table.npy", case, [2], 1) for case in SHAPES]
    header = ["Table", "Options", "Seconds", "MB", "Adjusted Rand"]
    print_table("Hard shapes, on two cores", header, [[*name, *seconds, *rest] for name, seconds, rest in results])


def second_core(folder: Path) -> None:
    results = [run_case(folder / "table.csv", case, [1, 2], 3) for case in SECOND_CORE]
    rows = [[*name, *seconds, seconds[0] / seconds[1]] for name, seconds, _ in results]
    print_table(
        "The second core, whole command from CSV", ["Table", "Options", "One core, s", "Two cores, s", "Gain"], rows
    )


def main() -> None:
    parts = {part.__name__: part for part in (shapes, second_core)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        for name in [only] if only else parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
