"""The columns of pandas, polars and Arrow, to and from the library's. pandas is imported only by those who use it."""

from __future__ import annotations

import datetime
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from . import _core

if TYPE_CHECKING:
    import pandas as pd

Source = _core.Column | _core.Text

_COLLECTIONS = (set, frozenset, list, np.ndarray, Mapping)


def is_instance(value: object, module: str, *names: str) -> bool:
    """Whether it is of one of a module's classes, without importing the module."""
    return any(isinstance(value, getattr(sys.modules.get(module), name, ())) for name in names)


def from_pandas(name: str, series: pd.Series[Any]) -> Source:
    import pandas as pd

    if series.dtype == object:
        series = series.infer_objects()
    dtype = series.dtype
    if isinstance(dtype, pd.ArrowDtype):
        return from_narwhals(name, nw.from_native(sys.modules["pyarrow"].table([series], ["x"]), eager_only=True)["x"])
    if isinstance(dtype, pd.IntervalDtype) and dtype.subtype is not None and dtype.subtype.kind in "iuf":
        bounds = pd.IntervalIndex(series.array)
        return _core.Column.interval(_from_pandas_numbers(name, bounds.left), _from_pandas_numbers(name, bounds.right))
    if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
        codes = np.asarray(series.cat.codes, np.int32)
        return _core.Column.coded(name, codes, [str(level) for level in dtype.categories], ordered=True)
    if isinstance(dtype, pd.CategoricalDtype) or dtype.kind == "b":
        return categories_of(name, series)
    if dtype.kind in "iuf":
        return _from_pandas_numbers(name, series)
    if dtype.kind == "c":
        raise ValueError(f"column {name!r} holds complex numbers; give their real and imaginary parts as two columns")
    absent = series.isna().tolist()
    return _from_cells(name, [None if blank else cell for cell, blank in zip(series.tolist(), absent, strict=True)])


def from_narwhals(name: str, series: nw.Series[Any]) -> Source:
    """A column of polars, of Arrow or of any other frame, read as the same column of pandas would be."""
    native = series.to_native()
    if series.implementation.is_pyarrow():
        types = sys.modules["pyarrow"].types
        stored = native.type.value_type if types.is_dictionary(native.type) else native.type
        if getattr(stored, "extension_name", "").startswith("pandas."):
            return from_pandas(name, _as_pandas(native))
        if types.is_map(native.type):
            return _sets_of(name, [None if cell is None else dict(cell) for cell in native.to_pylist()])
        if hasattr(native.type, "storage_type"):
            return from_narwhals(name, nw.from_native(native.cast(native.type.storage_type), series_only=True))
    elif is_instance(getattr(native, "dtype", None), "polars", "BaseExtension"):
        return from_narwhals(name, nw.from_native(native.ext.storage(), series_only=True))
    dtype = series.dtype
    if dtype.is_numeric():
        return _from_numbers(name, (series.cast(nw.Float64) if dtype == nw.Decimal else series).to_numpy())
    cells = series.to_list()
    if dtype == nw.Enum or (series.implementation.is_pyarrow() and nw.is_ordered_categorical(series)):
        ranks = {level: rank for rank, level in enumerate(_ordered_levels(series))}
        codes = np.array([ranks.get(cell, -1) for cell in cells], np.int32)
        return _core.Column.coded(name, codes, [str(level) for level in ranks], ordered=True)
    if dtype in (nw.Categorical, nw.Boolean):
        return categories_of(name, cells)
    if dtype == nw.Struct and [field.name for field in dtype.fields] == ["left", "right"]:  # type: ignore[attr-defined]
        # As Arrow and Parquet hold pandas' intervals.
        return _interval_of(name, cells)
    return _from_cells(name, cells)


def _as_pandas(column: Any) -> pd.Series[Any]:
    """An Arrow column of one of pandas' own types, or of categories that are such."""
    import pandas as pd

    if not hasattr(column.type, "value_type"):
        return pd.Series(column.type.to_pandas_dtype().__from_arrow__(column))
    whole = column.combine_chunks()
    levels = pd.Index(_as_pandas(whole.dictionary))
    return pd.Series(pd.Categorical.from_codes(whole.indices.fill_null(-1).to_numpy(), levels, column.type.ordered))


def _ordered_levels(series: nw.Series[Any]) -> list[Any]:
    if isinstance(series.dtype, nw.Enum):
        return list(series.dtype.categories)
    return list(dict.fromkeys(level for chunk in series.to_native().chunks for level in chunk.dictionary.to_pylist()))


def _interval_of(name: str, cells: list[Any]) -> _core.Column:
    left, right = (np.array([(cell or {}).get(end) for cell in cells], float) for end in ("left", "right"))
    return _core.Column.interval(_from_numbers(name, left), _from_numbers(name, right))


def _from_pandas_numbers(name: str, values: pd.Series[Any] | pd.Index[Any]) -> _core.Column:
    is_plain = values.dtype in (np.float32, np.float64)
    return _from_numbers(name, values.to_numpy() if is_plain else values.to_numpy(np.float64, na_value=np.nan))


def _from_numbers(name: str, values: NDArray[Any]) -> _core.Column:
    floats = np.require(values, np.float32 if values.dtype == np.float32 else np.float64, "A")
    return _core.numeric_columns([name], floats[:, np.newaxis])[0]


def _from_cells(name: str, cells: list[Any]) -> Source:
    if isinstance(next((cell for cell in cells if cell is not None), None), _COLLECTIONS):
        return _sets_of(name, cells)
    return _core.Text(name, ["" if cell is None else _text_of(cell) for cell in cells])


def _text_of(cell: Any) -> str:
    # Without its days, as Python prints it, a duration could be taken for a time of day.
    return f"0 days {cell}" if type(cell) is datetime.timedelta and cell.days == 0 else str(cell)


def _sets_of(name: str, cells: list[Any]) -> _core.Column:
    """Sets, lists and arrays are sets of categories; dictionaries give each category a weight."""

    def elements(row: int, cell: Any) -> list[tuple[str, float]]:
        if isinstance(cell, Mapping):
            # A dictionary that comes back from Parquet has the keys of all the others too, with None.
            return [(str(level), float(weight)) for level, weight in cell.items() if weight is not None]
        if isinstance(cell, _COLLECTIONS):
            # Python's order of a set differs from run to run.
            return [(level, 1.0) for level in sorted({str(level) for level in cell if level is not None})]
        if cell is None:
            return []
        raise ValueError(f"row {row}, column {name!r}: {cell!r} is not a set, as the cells before it are")

    weighted = any(isinstance(cell, Mapping) for cell in cells)
    return _core.Column.sets(name, [elements(row, cell) for row, cell in enumerate(cells)], weighted)


def factorize(labels: Any) -> tuple[NDArray[np.int32], list[Any]]:
    """Numbers for labels of any kind, and the label that each stands for. None, NaN and "" get -1."""
    if is_instance(labels, "pandas", "Series", "Index", "Categorical"):
        codes, uniques = labels.factorize()
        levels = uniques.tolist()
    else:
        if nw.dependencies.is_into_series(labels):
            labels = nw.from_native(labels, series_only=True).to_list()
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
