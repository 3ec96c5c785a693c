"""Chooses the penalty of the rule adjusted-pac on the wide omics tables of the corpus, and cross-validates it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from corpus import CORPUS, Labelled, tables_in
from sklearn.metrics import adjusted_rand_score
from study import in_parallel, print_table, result

MAX_CLASSES = 6
MAX_SHARE_AT_TOP = 0.025  # Half of what is wanted on new tables.
SETTINGS = ["as given", "centred, and logged if on a raw scale"]

PENALTIES = [0, 0.03, 0.06, 0.1, 0.2, 0.4]


@dataclass
class Run:
    """One table under one setting, with what the preset monti proposed for each k that its rules may choose."""

    group: str
    setting: str
    classes: int
    candidates: list[Any]
    chosen: Any

    def by_pac(self) -> Any:
        return min(self.candidates, key=lambda candidate: candidate["scores"]["pac"])

    def by_adjusted_pac(self, penalty: float) -> Any:
        return min(self.candidates, key=lambda candidate: adjusted_pac(candidate, penalty))


def adjusted_pac(candidate: Any, penalty: float) -> float:
    sizes, scores = candidate["cluster_sizes"], candidate["scores"]
    small = sum(size < max(3, math.sqrt(sum(sizes)) / 2) for size in sizes)
    mean = max(0.005, 1 - scores["area"])
    ambiguity = scores["pac"] / (4 * mean * (1 - mean))
    return float(ambiguity + penalty * small + (len(sizes) - small < 2))


def is_wide(table: Labelled) -> bool:
    rows, columns = pd.read_csv(table.path).shape
    return bool(columns > rows)


def run_of(job: tuple[Labelled, str]) -> Run:
    table, setting = job
    rows = pd.read_csv(table.path, dtype={"class": str})
    truth = rows.pop("class")
    values = rows.to_numpy(float)
    log = ["--log"] if np.nanmin(values) >= 0 and np.nanmax(values) > 100 else []
    options = [] if setting == SETTINGS[0] else ["--center", *log]
    found = result("cluster", table.path, "--preset", "monti", "--truth", "class", "--null-tables", 0, *options)
    candidates = [candidate for candidate in found["candidates"] if candidate["k"] <= len(rows) // 3]
    for candidate in candidates:
        candidate["adjusted_rand"] = adjusted_rand_score(truth, candidate["clusters"])
    chosen = next(candidate for candidate in candidates if candidate["clusters"] == found["clusters"])
    return Run(table.group, setting, table.k, candidates, chosen)


def fitted(runs: Sequence[Run]) -> float:
    """The penalty with the best mean adjusted Rand index, among those that seldom pick the top of the range."""

    def merit(penalty: float) -> tuple[bool, float]:
        index, at_top, _, _ = summary(runs, [run.by_adjusted_pac(penalty) for run in runs])
        return at_top <= MAX_SHARE_AT_TOP * len(runs), index

    return max(PENALTIES, key=merit)


def summary(runs: Sequence[Run], picks: Sequence[Any]) -> tuple[float, int, int, int]:
    pairs = list(zip(runs, picks, strict=True))
    return (
        float(np.mean([pick["adjusted_rand"] for pick in picks])),
        sum(pick is run.candidates[-1] for run, pick in pairs),
        sum(pick["k"] == run.classes for run, pick in pairs),
        sum(min(pick["cluster_sizes"]) <= 2 for pick in picks),
    )


def main() -> None:
    tables = [table for table in tables_in(CORPUS) if table.family == "omics" and table.k <= MAX_CLASSES]
    runs = in_parallel(run_of, itertools.product(filter(is_wide, tables), SETTINGS))
    without = {group: fitted([run for run in runs if run.group != group]) for group in {run.group for run in runs}}
    print(f"Fitted on all tables, the penalty is {fitted(runs)}.")
    for setting in SETTINGS:
        some = [run for run in runs if run.setting == setting]
        picks = {
            "pac": [run.by_pac() for run in some],
            "adjusted-pac, each study left out": [run.by_adjusted_pac(without[run.group]) for run in some],
            "adjusted-pac, as the program has it": [run.chosen for run in some],
            "the best k, by the classes": [max(run.candidates, key=lambda c: c["adjusted_rand"]) for run in some],
        }
        header = ["rule", "adjusted Rand", "top of the range", "k of the classes", "a cluster of 1 or 2"]
        print_table(f"{len(some)} tables, {setting}", header, [[rule, *summary(some, p)] for rule, p in picks.items()])


if __name__ == "__main__":
    main()
