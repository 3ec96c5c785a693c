"""The work of kmeans_ensembles.py in scikit-learn or faiss. Imports and reading are not timed."""

import json
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import faiss
import fastcluster
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

Floats = NDArray[np.float32]
Labels = NDArray[np.int32]
random = np.random.default_rng(0)


def kmeans(k: int, rounds: int = 100, init: Any = "random") -> KMeans:
    return KMeans(k, init=init, n_init=1, max_iter=rounds, tol=0, random_state=random.integers(2**31))


def coassociation(labelings: list[Labels]) -> Floats:
    membership = np.hstack([np.eye(labels.max() + 1, dtype=np.float32)[labels] for labels in labelings])
    shares: Floats = membership @ membership.T
    shares /= len(labelings)
    return shares


def members(data: Floats, work: Any) -> dict[str, Any]:
    starts = [np.array(member["starts"], np.float32).reshape(-1, data.shape[1]) for member in work["members"]]
    centred = data - data.mean(axis=0, dtype=np.float64).astype(np.float32)
    return {"rounds": sum(kmeans(len(start), init=start).fit(centred).n_iter_ for start in starts)}


def faiss_members(data: Floats, work: Any) -> dict[str, Any]:
    """faiss does not stop when the clusters settle, so it is given the rounds that coterie took."""
    centred = data - data.mean(axis=0, dtype=np.float64).astype(np.float32)
    for member in work["members"]:
        starts = np.array(member["starts"], np.float32).reshape(-1, data.shape[1])
        fit = faiss.Kmeans(data.shape[1], len(starts), niter=member["rounds"], max_points_per_centroid=len(data))
        fit.train(centred, init_centroids=starts)
    return {}


def pipeline(data: Floats, _: None) -> dict[str, Any]:
    shares = coassociation([kmeans(int(random.integers(2, 23))).fit(data).labels_ for _ in range(100)])
    tree = fastcluster.linkage(1 - squareform(shares, checks=False), "average", preserve_input=False)
    return {"labels": fcluster(tree, 4, "maxclust").tolist()}


def member(data: Floats, heuristics: list[str], directions: int) -> Labels:
    if "hybrid" in heuristics:
        heuristics = [name for name in heuristics if random.random() < 0.5]
    k = int(random.integers(2, 23)) if "random-k" in heuristics else 20
    if "features" in heuristics:
        kept = random.random(data.shape[1]) < 0.5
        data = data[:, kept] if np.any(kept) else data
    if "projection" in heuristics:
        axes = random.standard_normal((data.shape[1], directions), np.float32)
        data = data @ (axes / np.linalg.norm(axes, axis=0))
    model = kmeans(k, 2 if "weak" in heuristics else 100)
    if "subsample" in heuristics:
        labels = model.fit(data[random.permutation(len(data))[: random.integers(k, len(data) + 1)]]).predict(data)
    else:
        labels = model.fit(data).labels_
    if "noise" in heuristics:
        labels = np.where(random.random(len(data)) < 0.05, random.integers(k, size=len(data)), labels)
    return np.asarray(labels)


def search(table: Floats, designs: Any) -> dict[str, Any]:
    data, classes = table[:, :-1], table[:, -1].astype(int)
    data = (data - data.mean(axis=0)) / data.std(axis=0)
    directions = max(1, int((np.linalg.eigvalsh(np.corrcoef(data.T)) > 1).sum()))

    def purity(design: Any) -> float:
        shares = coassociation([member(data, design["heuristics"], directions) for _ in range(design["members"])])
        labels = kmeans(len(set(classes))).fit(shares).labels_
        return float(contingency_matrix(classes, labels).max(axis=0).sum() / len(data))

    return {"fitness": [np.mean([purity(design) for _ in range(5)]) for design in designs]}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    name, path, *more = sys.argv[1:]
    values = np.load(path) if path.endswith(".npy") else np.loadtxt(path, np.float32, delimiter=",", skiprows=1)
    given = json.loads(Path(more[0]).read_text()) if more else None
    kmeans(2).fit(values[:100])  # The first fit pays for scikit-learn's start-up.
    begin = time.perf_counter()
    outcome = globals()[name](values, given)
    print(json.dumps({"seconds": time.perf_counter() - begin, **outcome}))
