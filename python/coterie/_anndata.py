"""AnnData, in the manner of scanpy's tools."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _tables
from ._ensemble import ClusterEnsemble
from ._running import Clusters

# As in scanpy, a matrix with no more variables than this is used as it is.
_MAX_UNREDUCED = 50


def cluster_anndata(
    adata: Any,
    n_clusters: Clusters = None,
    *,
    use_rep: str = "X",
    key_added: str = "coterie",
    copy: bool = False,
    **parameters: Any,
) -> Any:
    """Clusters the observations of an AnnData and writes the result into it, as ``scanpy.tl.leiden`` does.

    Parameters
    ----------
    adata : AnnData
    n_clusters : int or (int, int), optional
        As for :class:`ClusterEnsemble`.
    use_rep : str, default="X"
        "X", or a key of ``adata.obsm`` such as "X_pca", which is clustered as it is. Of X, only the variables in
        ``adata.var["highly_variable"]`` are used if there is such a column. X is reduced to its principal
        components if it is sparse or has over 50 variables, and counts are first normalized.
    key_added : str, default="coterie"
        ``adata.obs[key_added]`` gets the clusters, as categories "0", "1", ... by falling size.
        ``adata.obs[key_added + "_confidence"]`` gets the confidence, and ``adata.uns[key_added]`` the recipe
        (``params``), the ``warnings`` and the ``notes``.
    copy : bool, default=False
        Leave ``adata`` as it is, and return a copy with the result.
    **parameters
        Those of :class:`ClusterEnsemble`.

    Returns
    -------
    AnnData or None
        The copy, if one was asked for.
    """
    import pandas as pd

    if not _tables.is_anndata(adata):
        raise TypeError(f"cluster_anndata() takes an AnnData, not {type(adata).__name__}")
    if use_rep == "X":
        X = _tables.checked(adata)
        if "highly_variable" in adata.var:
            used = np.flatnonzero(adata.var["highly_variable"])
            X = _tables.Labelled(X.values[:, used], [X.columns[j] for j in used], X.index)
        defaults: dict[str, Any] = {"normalize": "auto"} if X.shape[1] > _MAX_UNREDUCED else {}
    elif use_rep in adata.obsm:
        X, defaults = adata.obsm[use_rep], {"scale": "none"}
    else:
        raise ValueError(f"use_rep must be one of {['X', *adata.obsm]}, not {use_rep!r}")
    result = ClusterEnsemble(n_clusters, **defaults | parameters).fit(X).result_

    target = adata.copy() if copy else adata
    names = pd.Index([str(cluster) for cluster in range(result.n_clusters)], dtype=object)
    target.obs[key_added] = pd.Categorical.from_codes(result.labels, names)
    target.obs[f"{key_added}_confidence"] = result.confidence
    # An .h5ad file can hold a list but not a tuple.
    recipe = {name: list(value) if isinstance(value, tuple) else value for name, value in result.recipe.items()}
    target.uns[key_added] = {
        "params": recipe | {"use_rep": use_rep},
        "warnings": result.warnings,
        "notes": result.notes,
    }
    return target if copy else None
