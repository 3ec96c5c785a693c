"""Accuracy, time and memory of every consensus function on the same ensembles, and beside R's clue.

Times are the processor time of whole runs of `coterie combine` on one core, reading and writing included; clue's
leave out starting R and reading.
"""

import argparse
import io
import resource
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from ensembles import Labels, benchmark_table, kmeans_members, write_members
from harness import COTERIE, ROOT, Run, blobs, measure, print_table
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin

FUNCTIONS = (
    *("single", "average", "complete", "ward", "pam", "rows-kmeans", "rows-pam", "rows-single", "rows-average"),
    *("cspa", "hgpa", "mcla", "hbgf", "spectral", "vote", "sequential-vote", "cumulative-vote", "least-squares"),
    *("qmi", "mixture", "genetic", "lwea", "lwgp", "refine", "best"),
)
TABLES = ("compound", "jain", "lsun", "pathbased", "r15", "ecoli", "glass", "srbct", "wdbc", "wine")
MEMBERS = 30
CLUE = {"sequential-vote": ("DWH", 1), "least-squares": ("HE", 10)}


@dataclass(frozen=True)
class Case:
    path: Path
    classes: Labels

    @property
    def k(self) -> int:
        return int(self.classes.max()) + 1


def saved(members: Labels, classes: Labels, path: Path) -> Case:
    write_members(members, path)
    return Case(path, classes)


def cases_by_kind(folder: Path) -> dict[str, list[Case]]:
    """For each table: members with the true k, finer ones, and those with 30% of their labels blanked."""
    kinds: dict[str, list[Case]] = {"True k": [], "Finer": [], "Finer, missing": []}
    for name in TABLES:
        features, classes = benchmark_table(name)
        k = int(classes.max()) + 1
        fine = kmeans_members(features, k, max(2 * k, round(len(classes) ** 0.5)), MEMBERS)
        gappy = np.where(np.random.default_rng(0).random(fine.shape) < 0.3, -1, fine)
        for kind, members in zip(kinds, (kmeans_members(features, k, k, MEMBERS), fine, gappy), strict=True):
            kinds[kind].append(saved(members, classes, folder / f"{name} {kind}.csv"))
    return kinds


def large_case(rows: int, folder: Path) -> Case:
    """Each member gives the rows of five blobs to the nearest of 5 to 20 random rows, so few are labelled alike."""
    features, classes = blobs(rows, 8, centres=5)
    random = np.random.default_rng(0)
    centres = (features[random.choice(rows, k, replace=False)] for k in random.integers(5, 21, MEMBERS))
    members = np.column_stack([pairwise_distances_argmin(features, chosen) for chosen in centres])
    return saved(members, classes, folder / f"{rows}.csv")


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def combine(function: str, case: Case, restarts: int = 10) -> Run:
    options = ["-k", str(case.k), "--consensus", function, "--restarts", str(restarts), "--quiet"]
    before = processor_seconds()
    run = measure(COTERIE, "combine", case.path, *options, cores=1)
    return replace(run, seconds=processor_seconds() - before)


def accuracy(run: Run, case: Case) -> float:
    return float(adjusted_rand_score(case.classes, pd.read_csv(io.StringIO(run.output))["cluster"]))


def row_of(function: str, kinds: dict[str, list[Case]], large: list[Case]) -> list[object]:
    row: list[object] = [f"`{function}`"]
    seconds = []
    for cases in kinds.values():
        runs = [combine(function, case) for case in cases]
        row.append(f"{np.mean([accuracy(run, case) for run, case in zip(runs, cases, strict=True)]):.2f}")
        seconds += [run.seconds for run in runs]
    row.append(round(1000 * float(np.mean(seconds))))
    runs = [combine(function, case) for case in large]
    return [*row, *(f"{run.seconds:.2f}" for run in runs), *(round(run.megabytes) for run in runs)]


def beside_clue(function: str, title: str, cases: list[Case]) -> list[object]:
    method, starts = CLUE[function]
    jobs = [argument for case in cases for argument in (str(case.path), str(case.k))]
    peer = measure("Rscript", ROOT / "bench/clue.R", method, starts, *jobs, cores=1)
    lines = [line.split() for line in peer.output.splitlines()]
    their_accuracy = np.mean([adjusted_rand_score(c.classes, line[1:]) for c, line in zip(cases, lines, strict=True)])
    their_seconds = sum(float(line[0]) for line in lines)
    runs = [combine(function, case, starts) for case in cases]
    our_accuracy = np.mean([accuracy(run, case) for run, case in zip(runs, cases, strict=True)])
    seconds = sum(run.seconds for run in runs)
    accuracies = [f"{our_accuracy:.2f}", f"{their_accuracy:.2f}"]
    return [f"`{function}`", method, starts, title, *accuracies, seconds, their_seconds, their_seconds / seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", default=list(FUNCTIONS))
    parser.add_argument("--rows", type=int, default=2000, help="growth is measured from this to ten times as many")
    arguments = parser.parse_args()
    functions, sizes = arguments.functions, (arguments.rows, 10 * arguments.rows)
    with tempfile.TemporaryDirectory() as folder:
        kinds = cases_by_kind(Path(folder))
        large = [large_case(rows, Path(folder)) for rows in sizes]
        growth = [f"{unit}, {rows:,}" for unit in ("s", "MB") for rows in sizes]
        rows = [row_of(function, kinds, large) for function in functions]
        print_table("Mean adjusted Rand index, time and memory", ["Function", *kinds, "Mean ms", *growth], rows)
        header = [
            "Function",
            "clue",
            "Starts",
            "Members",
            "Our accuracy",
            "clue's",
            "Our seconds",
            "clue's",
            "Speed-up",
        ]
        inputs = {f"True k, {len(TABLES)} tables": kinds["True k"], f"{sizes[1]:,} rows": large[1:]}
        rows = [beside_clue(function, *given) for function in CLUE if function in functions for given in inputs.items()]
        print_table("Beside clue", header, rows)


if __name__ == "__main__":
    main()
