"""The default on many unequal topics of unit vectors, beside EVoC; and how its cost grows with rows, columns and k.

Each run has a process of its own. Its time is from the array in memory to the labels, after a run on a small sample,
so that EVoC's compilation is left out.
"""

import json
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, measure_python, print_table
from numpy.typing import NDArray
from sklearn.metrics import adjusted_rand_score

RARE_ROWS = 40


def topics(rows: int, features: int, count: int, themes: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Sizes fall as 1/rank, and one more topic has a few rows. Two rows of a topic have a cosine of about 0.5.

    If there are themes, each topic shares half of its variance with the others of its theme.
    """
    random = np.random.default_rng(0)
    weights = 1 / np.arange(1, count + 1)
    classes = random.choice(count, rows, p=weights / weights.sum())
    classes[random.choice(rows, RARE_ROWS, replace=False)] = count
    points = random.standard_normal((rows, features), np.float32)
    centres = random.standard_normal((count + 1, features), np.float32)
    if themes:
        centres += random.standard_normal((themes, features), np.float32)[np.arange(count + 1) % themes]
        centres /= np.sqrt(2)
    points += centres[classes]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points, classes


def by_coterie(points: Any, k: int | None) -> Any:
    sys.path.insert(0, str(BUILD / "python"))
    import coterie

    return coterie.ClusterEnsemble(k).fit_predict(points)


def by_evoc(points: Any, _: int | None) -> Any:
    import evoc

    return evoc.EVoC().fit_predict(points)


def one_run(method: str, rows: int, features: int, count: int, themes: int, k: int) -> None:
    warnings.simplefilter("ignore")
    cluster = {"coterie": by_coterie, "EVoC": by_evoc}[method]
    points, classes = topics(rows, features, count, themes)
    if method == "EVoC":
        cluster(points[:20_000], None)
    start = time.perf_counter()
    labels = cluster(points, k or None)
    seconds = time.perf_counter() - start
    own = labels == np.median(labels[classes == count])
    rare = float((own & (classes == count)).sum() / (own | (classes == count)).sum())
    print(json.dumps([seconds, int(labels.max()) + 1, adjusted_rand_score(classes, labels), rare]))


def row_of(*arguments: str | int) -> list[Any]:
    run = measure_python(Path(sys.argv[0]), *arguments)
    return [*run.json(), run.megabytes]


def main() -> None:
    if len(sys.argv) > 1:
        one_run(sys.argv[1], *map(int, sys.argv[2:]))
        return
    header = ["Seconds", "Clusters", "Adjusted Rand", f"Jaccard with the {RARE_ROWS} rare rows", "MB"]
    methods = ("coterie", "EVoC")
    rows = [[themes, name, *row_of(name, 100_000, 384, 100, themes, 0)] for themes in (0, 8) for name in methods]
    print_table("100,000 x 384 in 100 topics, no options", ["Themes", "Method", *header], rows)
    shapes = [(20_000, 64, 50), (200_000, 64, 50), (20_000, 640, 50), (20_000, 64, 500)]
    rows = [[*shape, *row_of("coterie", *shape, 0, shape[2] + 1)] for shape in shapes]
    print_table("Ten times the rows, the columns or k, with k given", ["Rows", "Columns", "Topics", *header], rows)


if __name__ == "__main__":
    main()
