"""Arrays and frames to and from the library's columns. pandas is imported only by those who use it."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

from . import _core

if TYPE_CHECKING:
    import pandas as pd

Source = _core.Column | _core.Text


def is_instance(value: object, module: str, *names: str) -> bool:
    """Whether it is of one of a module's classes, without importing the module."""
    return any(isinstance(value, getattr(sys.modules.get(module), name, ())) for name in names)


def is_frame(X: object) -> bool:
    return is_instance(X, "pandas", "DataFrame")


def is_dask(X: object) -> bool:
    return is_instance(X, "dask.array", "Array") or is_instance(X, "dask.dataframe", "DataFrame")


def has_names(X: Any) -> bool:
    """Whether it is a frame whose columns have names, not just numbers."""
    return is_frame(X) and all(isinstance(name, str) for name in X.columns)


def checked(X: Any, min_rows: int = 1) -> Any:
    """A frame as it is, and anything else as a matrix of floats. An array of floats is not copied."""
    if is_frame(X):
        return X
    if is_dask(X):
        raise ValueError("this needs the table in memory; call .compute() on it, or on a sample of it")
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(float), np.nan)
    # The library looks for infinite values in a pass that it makes anyway.
    array = check_array(X, dtype=[np.float64, np.float32], ensure_all_finite=False, ensure_min_samples=min_rows)
    return np.require(array, requirements="A")


def default_names(count: int) -> list[str]:
    """Those that the command line gives to unnamed columns."""
    return [f"x{j + 1}" for j in range(count)]


def names_of(X: Any) -> list[str]:
    if not is_frame(X):
        return default_names(X.shape[1])
    if not X.columns.is_unique:
        raise ValueError(f"two columns are named {X.columns[X.columns.duplicated()][0]!r}; rename one")
    return [str(name) for name in X.columns]


def ids_of(X: Any) -> Any:
    """A frame's index, unless it only counts the rows."""
    return X.index if is_frame(X) and not is_instance(X.index, "pandas", "RangeIndex") else None


def sources_of(X: Any, names: Sequence[str] | None = None) -> Sequence[Source]:
    """The columns of what `checked` gave. Columns of floats look into its memory."""
    names = names or names_of(X)
    if not is_frame(X):
        return _core.numeric_columns(names, X)
    return [_source_of(name, series) for name, (_, series) in zip(names, X.items(), strict=True)]


def dissimilarities_of(X: Any) -> _core.Table:
    """A table of one square matrix, or of several in a list, a 3-D array or a dictionary by name."""
    if not isinstance(X, Mapping):
        squares = X if len(X) and not is_frame(X) and np.ndim(X[0]) == 2 else [X]
        X = {f"matrix {number}": square for number, square in enumerate(squares, 1)}
    table = _core.Table([])
    for name, square in X.items():
        table.add_dissimilarities(str(name), check_array(square, dtype=np.float64, order="C"))
    return table


def _source_of(name: str, series: pd.Series[Any]) -> Source:
    import pandas as pd

    if series.dtype == object:
        series = series.infer_objects()
    dtype = series.dtype
    if isinstance(dtype, pd.IntervalDtype) and dtype.subtype is not None and dtype.subtype.kind in "iuf":
        bounds = pd.IntervalIndex(series.array)
        return _core.Column.interval(_numeric(name, bounds.left), _numeric(name, bounds.right))
    if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
        codes = np.asarray(series.cat.codes, np.int32)
        return _core.Column.coded(name, codes, [str(level) for level in dtype.categories], ordered=True)
    if isinstance(dtype, pd.CategoricalDtype) or dtype.kind == "b":
        return categories_of(name, series)
    if dtype.kind in "iuf":
        return _numeric(name, series)
    if dtype.kind == "c":
        raise ValueError(f"column {name!r} holds complex numbers; give their real and imaginary parts as two columns")
    cells = [None if absent else cell for cell, absent in zip(series.tolist(), series.isna().tolist(), strict=True)]
    if isinstance(next((cell for cell in cells if cell is not None), None), set | frozenset | list | Mapping):
        return _sets_of(name, cells)
    return _core.Text(name, ["" if cell is None else str(cell) for cell in cells])


def _numeric(name: str, values: pd.Series[Any] | pd.Index[Any]) -> _core.Column:
    if values.dtype in (np.float32, np.float64):
        floats = np.require(values.to_numpy(), requirements="A")
    else:
        floats = values.to_numpy(np.float64, na_value=np.nan)
    return _core.numeric_columns([name], floats[:, np.newaxis])[0]


def _sets_of(name: str, cells: list[Any]) -> _core.Column:
    """Sets and lists are sets of categories; dictionaries give each category a weight."""

    def elements(row: int, cell: Any) -> list[tuple[str, float]]:
        if isinstance(cell, Mapping):
            return [(str(level), float(weight)) for level, weight in cell.items()]
        if isinstance(cell, set | frozenset | list | None):
            # Python's order of a set differs from run to run.
            return [(level, 1.0) for level in sorted({str(level) for level in cell or ()})]
        raise ValueError(f"row {row}, column {name!r}: {cell!r} is not a set, as the cells before it are")

    weighted = any(isinstance(cell, Mapping) for cell in cells)
    return _core.Column.sets(name, [elements(row, cell) for row, cell in enumerate(cells)], weighted)


def factorize(labels: Any) -> tuple[NDArray[np.int32], list[Any]]:
    """Numbers for labels of any kind, and the label that each stands for. None, NaN and "" get -1."""
    if is_instance(labels, "pandas", "Series", "Index", "Categorical"):
        codes, uniques = labels.factorize()
        levels = uniques.tolist()
    else:
        # As objects, lest NumPy turn a NaN among strings into "nan".
        array = labels if isinstance(labels, np.ndarray) else np.array(labels, object)
        if array.ndim != 1:
            raise ValueError(f"labels must have one dimension, not the shape {array.shape}")
        if array.dtype == object or isinstance(array, np.ma.MaskedArray):
            numbers: dict[Any, int] = {}
            codes = np.array([numbers.setdefault(label, len(numbers)) for label in array.tolist()], np.intp)
            levels = list(numbers)
        else:
            uniques, codes = np.unique(array, return_inverse=True)
            levels = uniques.tolist()
    present = np.array([not _is_missing(level) for level in levels] + [False])
    renumbered = np.where(present, np.cumsum(present) - 1, -1).astype(np.int32)
    return renumbered[codes], [level for level, kept in zip(levels, present, strict=False) if kept]


def _is_missing(label: Any) -> bool:
    return label is None or label is getattr(sys.modules.get("pandas"), "NA", None) or label != label or label == ""


def categories_of(name: str, labels: Any) -> _core.Column:
    codes, levels = factorize(labels)
    return _core.Column.coded(name, codes, [str(level) for level in levels], ordered=False)


def frame_of(columns: Sequence[_core.Column], index: pd.Index[Any] | None = None) -> pd.DataFrame:
    """A frame that reads back as these columns."""
    import pandas as pd

    def values(column: _core.Column) -> Any:
        if column.type == "numeric":
            return column.values()
        if column.type == "interval":
            return pd.arrays.IntervalArray.from_arrays(column.values(), column.upper(), closed="both")
        if column.type in ("categorical", "ordinal"):
            codes = np.nan_to_num(column.values(), nan=-1).astype(int)
            return pd.Categorical.from_codes(codes, pd.Index(column.levels), ordered=column.type == "ordinal")
        if column.type == "set":
            return [frozenset(level for level, _ in cell) or None for cell in column.elements()]
        if column.type == "weighted-set":
            return [dict(cell) or None for cell in column.elements()]
        return [cell or None for cell in column.cells()]

    return pd.DataFrame({column.name: values(column) for column in columns}, index=index)
