"""`--outliers` beside scikit-learn's HDBSCAN, on the corpus's tables that have a class `noise`, and on clean groups."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from harness import BUILD, SHARED, print_table
from numpy.typing import NDArray
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_rand_score, f1_score

sys.path.insert(0, str(BUILD / "python"))
import coterie

Labels = NDArray[np.integer[Any]]
METHODS: dict[str, Callable[[NDArray[np.float64]], Labels]] = {
    "coterie": lambda x: coterie.ClusterEnsemble(outliers=True, null_tables=0).fit_predict(x),
    "HDBSCAN": lambda x: HDBSCAN(copy=True).fit_predict(x),
    "HDBSCAN, clusters of 15": lambda x: HDBSCAN(min_cluster_size=15, copy=True).fit_predict(x),
}


def on_the_corpus() -> None:
    """The adjusted Rand index is over the rows that are not noise; any that were set aside count as one cluster."""
    names, scores = [], []
    for path in sorted((SHARED / "data/corpus").glob("*/*.csv")):
        if b",noise\n" not in path.read_bytes():
            continue
        table = pd.read_csv(path, dtype={"class": str})
        classes = table.pop("class").to_numpy()
        noise = classes == "noise"
        found = [method(table.to_numpy(float)) for method in METHODS.values()]
        names.append(path.stem)
        scores.append(
            [f1_score(noise, labels < 0) for labels in found]
            + [adjusted_rand_score(classes[~noise], labels[~noise]) for labels in found]
        )
    rows = zip([*names, "Mean"], [*scores, np.mean(scores, axis=0)], strict=True)
    print_table(
        "Noise, with k chosen",
        ["Table", *(f"{score}, {name}" for score in ("F1", "ARI") for name in METHODS)],
        [[name, *(f"{score:.2f}" for score in row)] for name, row in rows],
    )


def on_clean_groups(seeds: int = 40) -> None:
    """One to five Gaussian groups, each with its own standard deviation from 0.3 to 2.5."""

    def share(rows: int, features: int, seed: int) -> float:
        random = np.random.default_rng(seed)
        groups = 1 + seed % 5
        group = random.integers(groups, size=rows)
        centres = random.uniform(-10, 10, (groups, features))[group]
        x = centres + random.uniform(0.3, 2.5, (groups, 1))[group] * random.standard_normal((rows, features))
        # The outliers are found before any member is fitted, so one member will do.
        model = coterie.ClusterEnsemble(2, preset="hadjitodorov", members=1, outliers=True, null_tables=0)
        return float(np.mean(model.fit_predict(x) < 0))

    sizes = [30, 60, 100, 200, 1000]
    table = []
    for features in [1, 2, 3, 4, 5]:
        shares = [[share(rows, features, seed) for seed in range(seeds)] for rows in sizes]
        table.append([features, *(f"{np.mean(part):.1%} ({max(part):.1%})" for part in shares)])
    header = ["Features", *(f"{rows} rows" for rows in sizes)]
    print_table(f"Set aside from clean Gaussian groups: the mean (and the most) of {seeds} tables", header, table)


if __name__ == "__main__":
    warnings.simplefilter("ignore", coterie.ClusteringWarning)
    on_the_corpus()
    on_clean_groups()
