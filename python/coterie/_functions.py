"""The plain functions."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _columns, _core, _tables
from ._diagnostics import warn
from ._known import set_knowledge
from ._result import Result
from ._running import PARAMETER_OF, Clusters, Progress, RandomState, recipe_of, run_of, seed_of

if TYPE_CHECKING:
    import pandas as pd


def combine(
    labelings: Any,
    n_clusters: Clusters = None,
    *,
    member_weights: Sequence[float] | None = None,
    known: Any = None,
    pairs: Any = None,
    random_state: RandomState = 0,
    n_jobs: int | None = None,
    max_memory: int | str | None = None,
    verbose: int | Progress = False,
    **recipe: Any,
) -> Result:
    """The consensus of clusterings made anywhere.

    Parameters
    ----------
    labelings : array or DataFrame of shape (n_samples, n_members), or list of arrays of shape (n_samples,)
        Labels of any type, which need not match between members. None, NaN, "" and -1 (scikit-learn's noise)
        mean that a member gave no label.
    member_weights : sequence of float, optional
        How much each clustering counts. Only the ratios matter.
    n_clusters, known, pairs, random_state, n_jobs, max_memory, verbose
        As for :class:`ClusterEnsemble`.
    **recipe
        Its parameters for the consensus, such as ``consensus`` (by default "average") and ``k_rule``.

    Examples
    --------
    >>> coterie.combine([[0, 0, 1, 1], ["b", "b", "a", None], [0, 1, 2, 2]], n_clusters=2).labels.tolist()
    [0, 0, 1, 1]
    """
    if _tables.is_pandas(labelings):
        members = [column for _, column in labelings.items()]
    elif (frame := _tables.as_frame(labelings)) is not None:
        members = [column.to_list() for column in frame.iter_columns()]
    else:
        members = list(labelings.T if isinstance(labelings, np.ndarray) else labelings)
    for field in recipe.keys() & PARAMETER_OF:
        raise TypeError(f"combine() takes {field} as {PARAMETER_OF[field]}")
    wanted = recipe_of(recipe | {"k": n_clusters, "seed": seed_of(random_state)})
    weights = None if member_weights is None else [float(weight) for weight in member_weights]
    table = _core.Table([])
    set_knowledge(table, known, pairs, _tables.index_of(labelings), np.size(members[0]) if members else 0)
    found = _core.combine(table, map(_without_noise, members), weights, wanted, run_of(n_jobs, max_memory, verbose))
    result = Result(found, _tables.ids_of(labelings))
    warn(result.diagnostics)
    return result


def _without_noise(labels: Any) -> NDArray[np.int32]:
    codes, levels = _columns.factorize(labels)
    if -1 in levels:
        codes[codes == levels.index(-1)] = -1
    return codes


def compare(truth: Any, labels: Any) -> dict[str, float]:
    """Every index of agreement between two labelings of the same objects, by name.

    Labels may be of any type. Objects with None, NaN or "" on either side are left out; as in ``sklearn.metrics``,
    -1 is a label like any other. The order matters only to the entropies and to ``purity``.

    Examples
    --------
    >>> scores = coterie.compare(["a", "a", "b", "b"], [1, 1, 0, 1])
    >>> scores["rand"], scores["matched_accuracy"]
    (0.5, 0.75)
    """
    return _core.compare(_columns.factorize(truth)[0], _columns.factorize(labels)[0], run_of())


def distances(
    X: Any,
    distance: str | None = None,
    *,
    n_jobs: int | None = None,
    max_memory: int | str | None = None,
    **recipe: Any,
) -> NDArray[np.float64]:
    """The distance between every two rows, of shape (n_samples, n_samples).

    Parameters
    ----------
    X : array or DataFrame of shape (n_samples, n_features)
    distance : str, optional
        By default "euclidean" for numbers, "ichino-yaguchi" with intervals or histograms, and "gower" with
        categories or sets.
    n_jobs, max_memory
        As for :class:`ClusterEnsemble`.
    **recipe
        Its parameters for preprocessing and for the distance, such as ``scale`` and ``gamma``. Nothing is scaled
        unless asked.

    Examples
    --------
    >>> coterie.distances([[0, 0], [3, 4]], "manhattan").tolist()
    [[0.0, 7.0], [7.0, 0.0]]
    """
    request = recipe_of(recipe | {"distance": distance})
    table = _tables.table_of(_tables.checked(X), recipe=request)
    square, diagnostics = _core.distances(table, request, run_of(n_jobs, max_memory))
    warn(diagnostics)
    return square


def aggregate(
    frame: Any,
    by: Hashable | list[Hashable],
    *,
    bins: int | None = None,
    breaks: Mapping[str, Sequence[float]] | None = None,
    sets: bool = False,
    quantiles: tuple[float, float] = (0, 1),
    count: bool = False,
    as_is: bool = False,
) -> pd.DataFrame:
    """Turns each group of rows into one symbolic object, in order of first appearance.

    Numbers become their interval, and categories a dictionary of their frequencies. Missing cells are skipped.

    Parameters
    ----------
    frame : DataFrame
        Of pandas, polars or Arrow. The result is always one of pandas, which alone has intervals.
    by : column name, or a list of them
        Their values name the groups, and become the index.
    bins : int, optional
        Numbers become histograms of so many equal bins, as text such as "0..5:0.25|5..10:0.75".
    breaks : dict, optional
        These columns become histograms on these rising breaks.
    sets : bool, default=False
        Categories become the set of those seen.
    quantiles : (float, float), default=(0, 1)
        An interval runs between these quantiles of its group's numbers.
    count : bool, default=False
        Add a column "count" with the rows in each group.
    as_is : bool, default=False
        Take the columns as they stand. Otherwise IDs are left out, and codes such as 999 may be read as missing.

    Examples
    --------
    >>> import pandas as pd
    >>> days = pd.DataFrame({"town": ["Ayr", "Ayr", "Ely"], "degrees": [4, 9, 7]})
    >>> coterie.aggregate(days, by="town")["degrees"].astype(str).to_dict()
    {'Ayr': '[4.0, 9.0]', 'Ely': '[7.0, 7.0]'}
    """
    import pandas as pd

    rows = _tables.as_frame(frame)
    if rows is None:
        raise TypeError(f"aggregate() takes a DataFrame, not {type(frame).__name__}")
    names = by if isinstance(by, list) else [by]
    if not names:
        raise ValueError("by names no column to group by")
    for name in names:
        if name not in rows.columns:
            raise ValueError(f"there is no column {name!r} to group by")
    # The library groups by the keys' codes, so that the index can hold the values themselves, of whatever type.
    codes, values = zip(*(_columns.factorize(rows[name]) for name in names), strict=True)
    keys = [
        _core.Column.coded(str(name), own, [str(number) for number in range(len(levels))], ordered=False)
        for name, own, levels in zip(names, codes, values, strict=True)
    ]
    others = rows.drop(columns=names) if _tables.is_pandas(rows) else rows.drop(names)
    table = _tables.table_of(others, recipe=_core.Recipe({"as_is": as_is}))
    objects = _core.aggregate(table, keys, breaks or {}, bins or 0, sets, quantiles, count, run_of())
    warn(objects.diagnostics)
    groups = [
        tuple(levels[int(code)] for levels, code in zip(values, group.split(" / "), strict=True))
        for group in objects.ids
    ]
    index = (
        pd.MultiIndex.from_tuples(groups, names=names)
        if len(names) > 1
        else pd.Index([group[0] for group in groups], name=names[0])
    )
    return _columns.frame_of(objects.columns, index)


def generate(
    name: str,
    rows: int | None = None,
    *,
    features: int | None = None,
    clusters: int | None = None,
    spread: float | None = None,
    random_state: RandomState = 0,
) -> tuple[Any, NDArray[np.int32]]:
    """An artificial table and its classes, numbered from 0.

    Parameters
    ----------
    name : str
        "blobs", "rings", and from Hadjitodorov and Kuncheva (2007) "easy-doughnut", "difficult-doughnut",
        "four-gauss" and "two-spirals", give arrays. From Pełka (2012), "elongated", "five-gauss", "cuboids" and
        "smiley" give pandas frames of intervals.
    rows : int, optional
        By default as in the paper, or 1000.
    features, clusters, spread : optional
        For blobs and rings: by default 2 features, 3 clusters, and noise of standard deviation 1 and 0.1.
    random_state
        As for :class:`ClusterEnsemble`.

    Examples
    --------
    >>> X, classes = coterie.generate("rings", rows=90)
    >>> X.shape, classes.shape
    ((90, 2), (90,))
    """
    table = _core.generate(name, rows, seed_of(random_state), features, clusters, spread)
    columns = table.columns
    assert table.truth is not None
    classes = table.truth.values().astype(np.int32)
    if all(column.type == "numeric" for column in columns):
        return np.column_stack([column.values() for column in columns]), classes
    return _columns.frame_of(columns), classes
