"""scikit-learn's conventions for arguments, in the library's terms."""

from __future__ import annotations

import numbers
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from . import _core

Progress = Callable[[str, int, int], object]
RandomState = int | np.random.RandomState | np.random.Generator | None
Clusters = int | tuple[int, int] | range | str | None
FilePath = str | os.PathLike[str]

# The two fields of a recipe that scikit-learn has its own names for.
PARAMETER_OF = {"k": "n_clusters", "seed": "random_state"}


def seed_of(random_state: RandomState) -> int:
    """An integer is the seed itself, as on the command line. A generator, or None for NumPy's own, draws one."""
    if isinstance(random_state, numbers.Integral):
        if not 0 <= int(random_state) < 2**64:
            raise ValueError(f"random_state must be from 0 to 2**64 - 1, not {random_state}")
        return int(random_state)
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    return int(check_random_state(random_state).randint(2**31 - 1))


def recipe_of(fields: Mapping[str, Any]) -> _core.Recipe:
    """The library checks the names, the types and the values."""

    def plain(name: str, value: Any) -> Any:
        if isinstance(value, range):
            if value.step != 1 or not value:
                raise ValueError(f"{PARAMETER_OF.get(name, name)} needs consecutive numbers, not {value}")
            return value[0], value[-1]
        return value.tolist() if hasattr(value, "tolist") else value

    return _core.Recipe({name: plain(name, value) for name, value in fields.items()})


def run_of(n_jobs: int | None = None, max_memory: int | str | None = None, verbose: int | Progress = 0) -> _core.Run:
    if n_jobs is not None and (not isinstance(n_jobs, numbers.Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be a number of threads, or None or -1 for every core, not {n_jobs!r}")
    progress = verbose if callable(verbose) else _show_progress if verbose else None
    return _core.Run(-1 if n_jobs is None else n_jobs, None if max_memory is None else str(max_memory), progress)


def _show_progress(stage: str, done: int, total: int) -> None:
    """One line on standard error, rewritten in place, as terminals and notebooks both allow."""
    line = f"{stage}: {done}/{total}" if total > 1 else stage
    print(f"\r{line:40}", end="\n" if stage == "done" else "", file=sys.stderr, flush=True)


def write_file(path: FilePath, content: bytes) -> None:
    """By way of a temporary name, so that a failure leaves any older file whole. A pipe or a device is written into."""
    _core.write_file(os.fsencode(path), content)
