"""Sparse cells and documents with no options, beside scanpy and beside latent semantic analysis with k given.

Each run has a process of its own. Its time is from the matrix in memory to the labels, after a run on a small sample,
so that scanpy's compilation is left out. scanpy lives in build/venv-scanpy, since it does not take pandas 3.
"""

import json
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, ROOT, measure, print_table
from numpy.typing import NDArray
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

TYPES = 20
SCANPY_PYTHON = ROOT / "build/venv-scanpy/bin/python"


def unequal_classes(random: np.random.Generator, rows: int) -> NDArray[np.int64]:
    """Sizes fall as 1/rank."""
    weights = 1 / np.arange(1, TYPES + 1)
    return random.choice(TYPES, rows, p=weights / weights.sum())


def cells(rows: int = 50_000, genes: int = 2_000) -> tuple[Any, NDArray[np.int64]]:
    """Negative binomial counts at varied depths. Each type changes 5% of the genes, by a log-normal factor."""
    random = np.random.default_rng(0)
    types = unequal_classes(random, rows)
    changes = (random.random((TYPES, genes)) < 0.05) * random.normal(0, 1.5, (TYPES, genes))
    rates = np.exp(random.normal(0, 1.2, genes) + changes)
    rates /= rates.sum(axis=1, keepdims=True)
    blocks = []
    for part in np.array_split(types, rows // 1000):
        means = random.lognormal(np.log(400), 0.4, (len(part), 1)) * rates[part]
        blocks.append(sparse.csr_matrix(random.poisson(means * random.gamma(4, 1 / 4, means.shape)), dtype=np.float32))
    return sparse.vstack(blocks, format="csr"), types


def documents(rows: int = 30_000, words: int = 100_000) -> tuple[Any, NDArray[np.int64]]:
    """TF-IDF of about 150 words each. 15% come from the topic's 1,000 words and the rest from all, by Zipf's law."""
    from sklearn.feature_extraction.text import TfidfTransformer

    random = np.random.default_rng(0)
    topics = unequal_classes(random, rows)
    owner = np.repeat(np.arange(rows), random.lognormal(np.log(130), 0.5, rows).astype(int) + 1)

    def zipf(count: int) -> NDArray[np.int64]:
        weights = 1 / np.arange(1, count + 1)
        return random.choice(count, len(owner), p=weights / weights.sum())

    own_words = random.integers(words, size=(TYPES, 1000))
    drawn = np.where(random.random(len(owner)) < 0.15, own_words[topics[owner], zipf(1000)], zipf(words))
    counts = sparse.csr_matrix((np.ones(len(owner)), (owner, drawn)), shape=(rows, words))
    return TfidfTransformer().fit_transform(counts), topics


def by_coterie(X: Any) -> Any:
    sys.path.insert(0, str(BUILD / "python"))
    import coterie

    return coterie.ClusterEnsemble().fit_predict(X)


def by_scanpy(X: Any) -> Any:
    import scanpy

    adata = scanpy.AnnData(X.copy())
    scanpy.pp.normalize_total(adata)
    scanpy.pp.log1p(adata)
    scanpy.pp.pca(adata)
    scanpy.pp.neighbors(adata)
    scanpy.tl.leiden(adata, flavor="igraph", n_iterations=2, directed=False)
    return adata.obs["leiden"]


def by_lsa(X: Any) -> Any:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    scores = normalize(TruncatedSVD(100, random_state=0).fit_transform(X))
    return KMeans(TYPES, n_init=10, random_state=0).fit_predict(scores)


METHODS: dict[str, Callable[[Any], Any]] = {"coterie": by_coterie, "scanpy": by_scanpy, "LSA and k-means": by_lsa}


def run_one(method: str, folder: Path) -> None:
    warnings.simplefilter("ignore")
    X, classes = sparse.load_npz(folder / "X.npz"), np.load(folder / "classes.npy")
    # scanpy turns to its compiled, approximate search for neighbours above 8,192 rows.
    METHODS[method](X[: 9000 if method == "scanpy" else 200])
    start, processor = time.perf_counter(), time.process_time()
    labels = METHODS[method](X)
    times = [time.perf_counter() - start, time.process_time() - processor]
    print(json.dumps([*times, len(set(labels)), adjusted_rand_score(classes, labels)]))


def main() -> None:
    rows = []
    for draw, peer in ((cells, "scanpy"), (documents, "LSA and k-means")):
        X, classes = draw()
        with tempfile.TemporaryDirectory() as folder:
            sparse.save_npz(Path(folder, "X.npz"), X, compressed=False)
            np.save(Path(folder, "classes.npy"), classes)
            for method in ("coterie", peer):
                run = measure(SCANPY_PYTHON if method == "scanpy" else sys.executable, __file__, method, folder)
                table = f"{X.shape[0]:,} {draw.__name__} x {X.shape[1]:,}, {X.nnz:,} values"
                rows.append([table, method, *run.json(), run.megabytes])
    header = ["Table", "Method", "Seconds", "Processor seconds", "Clusters", "Adjusted Rand", "MB"]
    print_table(f"Sparse tables with {TYPES} unequal classes", header, rows)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        run_one(sys.argv[1], Path(sys.argv[2]))
    else:
        main()
