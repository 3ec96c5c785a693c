"""scikit-learn clusterers as members."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline

# Members are fitted on several threads, but scikit-learn's limits on threads and filters for warnings are global.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Estimators:
    """Clusters one member's view of the table with one of the estimators, as the library's base "custom"."""

    estimators: Sequence[Any]

    def __call__(self, data: NDArray[np.float32], k: int, seed: int) -> NDArray[np.int32]:
        seed, choice = divmod(seed, len(self.estimators))
        estimator = clone(self.estimators[choice])
        last = estimator[-1] if isinstance(estimator, Pipeline) else estimator
        # Where the size is None, the user has chosen another way to stop, such as a distance threshold.
        size = next((name for name in ("n_clusters", "n_components") if name in last.get_params()), None)
        if size is not None and getattr(last, size) is not None:
            last.set_params(**{size: k})
        seeds = [name for name in estimator.get_params() if name.rpartition("__")[2] == "random_state"]
        estimator.set_params(**dict.fromkeys(seeds, seed % 2**32))
        with _ONE_AT_A_TIME:
            return np.ascontiguousarray(estimator.fit_predict(data.astype(np.float64)), np.int32)


def split_base(base: Any) -> tuple[Any, Estimators | None]:
    """The names for the recipe, and the estimators that "custom" stands for among them."""
    if base is None or isinstance(base, str):
        return base, None
    entries = list(base) if isinstance(base, list | tuple | np.ndarray) else [base]
    estimators = [entry for entry in entries if not isinstance(entry, str)]
    for estimator in estimators:
        if isinstance(estimator, type) or not hasattr(estimator, "fit_predict"):
            raise ValueError(f"base takes names and clusterers with fit_predict, such as KMeans(), not {estimator!r}")
    names = [entry if isinstance(entry, str) else "custom" for entry in entries]
    return names, Estimators(estimators) if estimators else None
