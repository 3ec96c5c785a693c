"""Several views of the same objects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _columns, _core, _tables
from ._diagnostics import warn

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray


class ViewSupport(NamedTuple):
    """How far one view supports the clusters."""

    objects: int
    """Those that are in the view and have a cluster."""
    agreement: float
    """The adjusted Rand index between the clusters and those that the view gives alone."""
    confidence: NDArray[np.float64]
    """For each cluster, the mean confidence that the view's own members give its objects."""


def join_views(views: Mapping[str, Any], covariates: Sequence[str] = ()) -> pd.DataFrame:
    """One frame from several views, as an estimator makes it of a dictionary. Its index is the order of the labels.

    Objects are joined by their index, in the order of their first appearance, and are missing in a view that lacks
    them. Arrays are joined row by row. A feature is named ``view:feature``, but ``covariates`` keep their names.

    Examples
    --------
    >>> import pandas as pd
    >>> rna = pd.DataFrame({"ESR1": [7.0, 2.0]}, index=["a", "b"])
    >>> protein = pd.DataFrame({"ESR1": [0.5, 0.1]}, index=["c", "a"])
    >>> coterie.join_views({"rna": rna, "protein": protein})
       rna:ESR1  protein:ESR1
    a       7.0           0.1
    b       2.0           NaN
    c       NaN           0.5
    """
    whole = _join(views, covariates)
    if isinstance(whole, _tables.PartlySparse):
        raise ValueError("a frame cannot hold a sparse view; give the dictionary of views to the estimator as it is")
    return whole


def _join(views: Mapping[str, Any], covariates: Sequence[str]) -> pd.DataFrame | _tables.PartlySparse:
    import pandas as pd

    tables = []
    sparse_names: list[str] = []
    originals: dict[str, Any] = {}
    for name, view in views.items():
        checked = _tables.checked(view)
        if _tables.is_sparse(checked):
            sparse_names += [f"{name}:{column}" for column in _tables.names_of(checked)]
        table = _tables.table_of(checked)
        # A frame's own numbers are IDs too: a slice of it keeps them, and must not be joined row by row.
        ids = list(getattr(checked, "index", range(table.rows)))
        table.ids = [str(each) for each in ids] if hasattr(checked, "index") else []
        originals |= dict(zip(table.ids, ids, strict=False))
        tables.append((str(name), table))
    if len({bool(table.ids) for _, table in tables}) > 1:
        raise ValueError("some views have an index and some have none; give all as frames, or all as arrays")
    joined = _core.join_views(tables, list(covariates))
    warn(joined.diagnostics)
    index = pd.Index([originals[each] for each in joined.ids]) if joined.ids else pd.RangeIndex(joined.rows)
    frame = _columns.frame_of(joined.columns, index)
    return _tables.PartlySparse(joined, frame, [*sparse_names, *frame.columns]) if sparse_names else frame


def joined(X: Any, recipe: _core.Recipe) -> Any:
    """A dictionary of views as one table, and anything else as it is."""
    return _join(X, _core.covariate_names(recipe)) if _tables.has_views(X) else X
