"""Dask arrays and frames: a sample to fit on, and labels block by block. The table is never gathered."""

from __future__ import annotations

import numbers
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import dask.array as da
import numpy as np
from dask.base import compute, is_dask_collection
from dask.delayed import delayed
from numpy.typing import NDArray
from scipy.sparse import issparse

from . import _core, _tables
from ._clusterer import Labeller, Prediction
from ._diagnostics import InputError

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

_USUAL_SAMPLE = 100_000
_SMALLEST_SAMPLE = 2_000
_MAX_CELLS = 20_000_000
_RECORD = np.dtype([("cluster", np.int32), ("confidence", np.float64), ("novel", np.bool_)])


@dataclass(frozen=True)
class Sample:
    """Rows that were drawn uniformly and kept in order. How the table is split has no effect on the draw."""

    rows: NDArray[np.intp]
    total: int

    @classmethod
    def draw(cls, X: Any, size: int | None, seed: int, client: Client | None) -> tuple[Sample, Any]:
        """The sample, and those rows of X in memory."""
        if size is not None and (not isinstance(size, numbers.Integral) or size < 2):
            raise ValueError(f"sample_size must be a whole number of at least 2, not {size!r}")
        width = max(1, no_rows_of(X).shape[1])
        size = size or int(np.clip(_MAX_CELLS // width, _SMALLEST_SAMPLE, _USUAL_SAMPLE))
        blocks, starts = _blocks_of(X, client)
        if starts[-1] == 0:
            raise ValueError("the table has no rows")
        sample = cls(_core.sample_rows(starts[-1], size, seed), int(starts[-1]))
        return sample, sample._gather(blocks, starts, client)

    def of(self, values: Any, index: Any, client: Client | None = None) -> Any:
        """These rows of the table, or of anything with an entry for each of its rows. They get the sample's index."""
        blocks, starts = _blocks_of(values, client) if is_dask_collection(values) else (None, [len(values)])
        if blocks is None and starts[-1] == len(self.rows) < self.total:
            return values  # They are those of the sample already.
        if starts[-1] != self.total:
            raise ValueError(f"the table has {self.total} rows, and what was given for them has {starts[-1]}")
        if blocks is None:
            taken = _take(values if hasattr(values, "iloc") else np.asarray(values), self.rows)
        else:
            taken = self._gather(blocks, starts, client)
        return taken.set_axis(index) if index is not None and hasattr(taken, "iloc") else taken

    def _gather(self, blocks: Any, starts: Any, client: Client | None) -> Any:
        rows_by_block = np.split(self.rows, np.searchsorted(self.rows, starts[1:-1]))
        wanted = [
            delayed(_take)(block, own - start)
            for block, own, start in zip(blocks, rows_by_block, starts, strict=False)
            if len(own)
        ]
        parts = compute(*wanted, scheduler=client)
        if any(np.ma.isMaskedArray(part) for part in parts):
            return np.ma.array(np.concatenate(parts), mask=np.concatenate([np.ma.getmaskarray(part) for part in parts]))
        return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else _join_frames(parts)


def split_like(X: Any, sample: Any, values: NDArray[Any], name: str) -> Any:
    """The values of a sample that holds every row of X, as the kind of collection that `assess_blocks` gives."""
    if isinstance(X, da.Array):
        return da.from_array(values, "auto" if np.isnan(X.shape[0]) else X.chunks[:1])
    import pandas as pd

    # By index, since Dask may cut a frame differently each time that it is read.
    series = pd.Series(values, sample.index, name=name)
    return X.map_partitions(_look_up, delayed(series), meta=series.iloc[:0])


def assess_blocks(X: Any, labeller: Labeller) -> Prediction:
    """The three parts come from one task for each block, so computing them together reads the table once."""
    X = _in_whole_rows(X)
    if isinstance(X, da.Array):
        records = X.map_blocks(_assess_array, _shipped(labeller), drop_axis=1, meta=np.empty(0, _RECORD))
    else:
        records = X.map_partitions(_assess_frame, _shipped(labeller), meta=_assess_frame(X._meta, labeller))
    return Prediction(*(records[name] for name in _RECORD.names or ()))


def shares_of_blocks(X: Any, labeller: Labeller) -> Any:
    X = _in_whole_rows(X)
    if isinstance(X, da.Array):
        chunks = X.chunks[0], (labeller.model.k,)
        return X.map_blocks(_shares_of_array, _shipped(labeller), chunks=chunks, meta=np.empty((0, 0)))
    return X.map_partitions(_shares_of_frame, _shipped(labeller), meta=_shares_of_frame(X._meta, labeller))


def outlier_scores_of_blocks(X: Any, labeller: Labeller) -> Any:
    X = _in_whole_rows(X)
    if isinstance(X, da.Array):
        return X.map_blocks(_outlier_scores_of_array, _shipped(labeller), drop_axis=1, meta=np.empty(0))
    meta = _outlier_scores_of_frame(X._meta, labeller)
    return X.map_partitions(_outlier_scores_of_frame, _shipped(labeller), meta=meta)["outlier_score"]


def no_rows_of(X: Any) -> Any:
    """An array or a frame in memory, with the same columns."""
    if not isinstance(X, da.Array):
        return X._meta
    if issparse(X._meta):
        raise InputError("a Dask array of sparse blocks cannot be clustered; call .compute() on it", "sparse_blocks")
    if X.ndim != 2 or np.isnan(X.shape[1]):
        raise ValueError(f"the table must have 2 dimensions and a known number of columns, not the shape {X.shape}")
    return np.empty((0, X.shape[1]))


def _blocks_of(X: Any, client: Client | None) -> tuple[Any, NDArray[np.intp]]:
    """The delayed blocks of rows, and where each starts, followed by the number of rows."""
    X = _in_whole_rows(X)
    is_array = isinstance(X, da.Array)
    blocks = X.to_delayed().ravel() if is_array else X.to_delayed()
    if is_array and not np.isnan(X.shape[0]):
        return blocks, np.cumsum([0, *X.chunks[0]])
    return blocks, np.cumsum([0, *compute(*map(delayed(len), blocks), scheduler=client)])


def _in_whole_rows(X: Any) -> Any:
    if not isinstance(X, da.Array) or X.ndim == 1 or X.numblocks[1] == 1:
        return X
    return X.rechunk({1: -1} if np.isnan(X.shape[0]) else {0: "auto", 1: -1})


def _shipped(labeller: Labeller) -> Any:
    """As one task of the graph, so that a worker receives the model once, not with every block."""
    return delayed(replace(labeller, in_blocks=True), traverse=False)


def _take(block: Any, rows: NDArray[np.intp]) -> Any:
    return block.take(rows, axis=0)


def _look_up(block: pd.DataFrame, series: pd.Series[Any]) -> pd.Series[Any]:
    return series.loc[block.index]


def _join_frames(parts: tuple[pd.DataFrame, ...]) -> pd.DataFrame:
    import pandas as pd

    if isinstance(parts[0], pd.Series):
        return pd.concat(parts)
    # Where the blocks' categories differ, pandas forgets that they were categories.
    categorical = [name for name, dtype in parts[0].dtypes.items() if isinstance(dtype, pd.CategoricalDtype)]
    return pd.concat(parts).astype(dict.fromkeys(categorical, "category"))


def _assess_array(block: Any, labeller: Labeller) -> NDArray[np.void]:
    records = np.empty(len(block), _RECORD)
    if len(block):
        records["cluster"], records["confidence"], records["novel"] = labeller.assess(_tables.checked(block), n_jobs=1)
    return records


def _shares_of_array(block: Any, labeller: Labeller) -> NDArray[np.float64]:
    if not len(block):
        return np.empty((0, labeller.model.k))
    return labeller.shares(_tables.checked(block), n_jobs=1)


def _assess_frame(block: pd.DataFrame, labeller: Labeller) -> pd.DataFrame:
    return type(block)(_assess_array(block, labeller), index=block.index)


def _shares_of_frame(block: pd.DataFrame, labeller: Labeller) -> pd.DataFrame:
    return type(block)(_shares_of_array(block, labeller), index=block.index)


def _outlier_scores_of_array(block: Any, labeller: Labeller) -> NDArray[np.float64]:
    return labeller.outlier_scores(_tables.checked(block), n_jobs=1) if len(block) else np.empty(0)


def _outlier_scores_of_frame(block: pd.DataFrame, labeller: Labeller) -> pd.DataFrame:
    return type(block)({"outlier_score": _outlier_scores_of_array(block, labeller)}, index=block.index)
