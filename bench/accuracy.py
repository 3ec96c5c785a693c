"""The default's adjusted Rand index beside single algorithms, and whether its confidence finds its errors.

Most of these tables took part in the fit of the default. experiments/fit_default.py gives cross-validated figures.
"""

import argparse
import csv
import io
import subprocess
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from genieclust import Genie
from harness import COTERIE, SHARED, print_table
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import HDBSCAN, AgglomerativeClustering, KMeans, SpectralClustering
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import minmax_scale, scale
from threadpoolctl import threadpool_limits

Points = NDArray[np.float64]
Labels = NDArray[np.int64]
Peer = Callable[[Points, int, int], Any]

PEERS_K = range(2, 21)
SCALINGS: dict[str, Callable[[Points], Points]] = {"raw": np.asarray, "standard": scale, "range": minmax_scale}


def mixture(x: Points, k: int, seed: int, starts: int = 1) -> GaussianMixture:
    shape = "full" if x.shape[1] < max(len(x), 100) else "diag"
    return GaussianMixture(k, covariance_type=shape, n_init=starts, random_state=seed).fit(x)


def spectral(x: Points, k: int, seed: int) -> Any:
    neighbours = min(10, len(x) - 1)
    return SpectralClustering(k, affinity="nearest_neighbors", n_neighbors=neighbours, random_state=seed).fit_predict(x)


def kmeans_by_silhouette(x: Points, _: int, seed: int) -> Any:
    distances = pairwise_distances(x)
    fits = [KMeans(k, random_state=seed).fit_predict(x) for k in PEERS_K]
    return max(fits, key=lambda labels: silhouette_score(distances, labels, metric="precomputed"))


GIVEN: dict[str, Peer] = {
    "k-means": lambda x, k, seed: KMeans(k, n_init=10, random_state=seed).fit_predict(x),
    "Ward": lambda x, k, _: AgglomerativeClustering(k).fit_predict(x),
    "Gaussian mixture": lambda x, k, seed: mixture(x, k, seed, starts=3).predict(x),
    "spectral": spectral,
    "Genie": lambda x, k, _: Genie(k).fit_predict(x),
}
CHOSEN: dict[str, Peer] = {
    "k-means by silhouette": kmeans_by_silhouette,
    "Gaussian mixture by BIC": lambda x, _, seed: min(
        (mixture(x, k, seed) for k in PEERS_K), key=lambda fit: fit.bic(x)
    ).predict(x),
    "HDBSCAN": lambda x, *_: HDBSCAN().fit_predict(x),
}
UNSEEDED = {"Ward", "Genie", "HDBSCAN"}


@dataclass(frozen=True)
class Outcome:
    name: str
    scores: dict[str, float]  # By method, the mean over the seeds.
    errors: Points  # The share of misplaced rows in each fifth of the rows, from the least confident on.


def run_coterie(path: Path, k: int | None, seed: int) -> pd.DataFrame:
    options = ["-k", str(k)] if k else ["--null-tables", "0"]
    command = [
        str(COTERIE),
        "cluster",
        str(path),
        "--ignore",
        "class",
        "--seed",
        str(seed),
        "--threads",
        "1",
        "--quiet",
    ]
    return pd.read_csv(io.BytesIO(subprocess.run(command + options, capture_output=True, check=True).stdout))


def errors_by_confidence(classes: Labels, answer: pd.DataFrame) -> Points:
    clusters = answer["cluster"].to_numpy() - 1
    matches = dict(zip(*linear_sum_assignment(-contingency_matrix(clusters, classes)), strict=True))
    wrong = pd.Series([matches.get(cluster) != truth for cluster, truth in zip(clusters, classes, strict=True)])
    # Rows of equal confidence share their errors, so that the order of the file plays no part.
    shared = wrong.groupby(answer["confidence"]).transform("mean").to_numpy()
    return np.array([fifth.mean() for fifth in np.array_split(shared[np.argsort(answer["confidence"].to_numpy())], 5)])


def judge(path: Path, k_given: bool, seeds: int, peers: bool) -> Outcome:
    warnings.simplefilter("ignore")
    table = pd.read_csv(path)
    classes = pd.factorize(table.pop("class"))[0]
    k = int(classes.max()) + 1
    answers = [run_coterie(path, k if k_given else None, seed) for seed in range(seeds)]
    scores = {"coterie": float(np.mean([adjusted_rand_score(classes, answer["cluster"]) for answer in answers]))}
    features = table.drop(columns="name", errors="ignore").to_numpy(float)
    with threadpool_limits(1):
        for name, peer in (GIVEN if k_given else CHOSEN).items() if peers else ():
            for scaling, rescale in SCALINGS.items():
                fits = [peer(rescale(features), k, seed) for seed in range(1 if name in UNSEEDED else seeds)]
                scores[f"{name}, {scaling}"] = float(np.mean([adjusted_rand_score(classes, fit) for fit in fits]))
    return Outcome(path.stem, scores, np.mean([errors_by_confidence(classes, answer) for answer in answers], axis=0))


def development_sets() -> list[Path]:
    with (SHARED / "reference/single-algorithms.csv").open() as listing:
        names = [row["data"] for row in csv.DictReader(listing)]
    paths = {path.stem: path for folder in ("bench", "numeric") for path in (SHARED / "data" / folder).rglob("*.csv")}
    return [paths[name] for name in names]


def print_means(groups: dict[str, list[Outcome]], title: str) -> None:
    """Each algorithm is shown in the scaling that suits it best on that group of sets."""
    means = pd.DataFrame({name: pd.DataFrame([one.scores for one in group]).mean() for name, group in groups.items()})
    best = means.groupby(lambda method: method.split(",")[0], sort=False).max().T
    print_table(title, ["Sets", *best.columns], [[f"{name} ({len(groups[name])})", *best.loc[name]] for name in groups])


def print_sets(outcomes: Sequence[Outcome], title: str) -> None:
    rows = []
    for one in outcomes:
        peer = max(one.scores, key=lambda method: (method != "coterie", one.scores[method]))
        rows.append([one.name, one.scores["coterie"], one.scores[peer], peer])
    print_table(title, ["Set", "coterie", "Best peer in hindsight", "Which"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--jobs", type=int, help="sets judged at once (default: one a core)")
    parser.add_argument("--no-peers", action="store_true", help="run coterie alone, which is far quicker")
    parser.add_argument("--each", action="store_true", help="also show every set")
    options = parser.parse_args()
    development = development_sets()
    bench = [path for path in development if path.parent.name == "bench"]
    intervals = [path for path in sorted((SHARED / "data/symbolic").glob("*.csv")) if "class" in pd.read_csv(path)]

    with ProcessPoolExecutor(options.jobs) as pool:
        for k_given, title in ((True, "k given"), (False, "k chosen")):
            groups = {"Development": development} if k_given else {}
            groups["`bench/`"] = bench
            groups |= {"Interval": intervals} if k_given else {}
            paths = list(dict.fromkeys(path for group in groups.values() for path in group))
            work = partial(judge, k_given=k_given, seeds=options.seeds, peers=not options.no_peers)
            outcomes = dict(zip(paths, pool.map(work, paths), strict=True))
            judged = {name: [outcomes[path] for path in group] for name, group in groups.items()}
            print_means(judged, f"Mean adjusted Rand index, {title}")
            if options.each:
                print_sets(list(outcomes.values()), f"Each set, {title}")
            if k_given:
                print_table(
                    "Share of rows misplaced, by fifths of confidence",
                    ["Sets", "Least confident", "2nd", "3rd", "4th", "Most confident"],
                    [[name, *np.mean([one.errors for one in group], axis=0)] for name, group in judged.items()],
                )


if __name__ == "__main__":
    main()
