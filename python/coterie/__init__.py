"""Cluster a table many different ways, combine the results, and say how far to trust the answer.

>>> import coterie
>>> X, classes = coterie.generate("blobs", rows=300)
>>> model = coterie.ClusterEnsemble(n_clusters=3).fit(X)
>>> coterie.compare(classes, model.labels_)["adjusted_rand"] > 0.9
True
"""

from . import _core
from ._anndata import cluster_anndata
from ._clusterer import Prediction
from ._diagnostics import ClusteringWarning, Diagnostic, InputError
from ._ensemble import ClusterEnsemble
from ._explain import TypingRule
from ._functions import aggregate, combine, compare, distances, generate
from ._report import Report
from ._result import Result
from ._search import HeuristicSearch
from ._service import TableCheck
from ._survival import Survival, SurvivalCurve, survival
from ._views import ViewSupport, join_views

__version__ = _core.version

__all__ = [
    "ClusterEnsemble",
    "ClusteringWarning",
    "Diagnostic",
    "HeuristicSearch",
    "InputError",
    "Prediction",
    "Report",
    "Result",
    "Survival",
    "SurvivalCurve",
    "TableCheck",
    "TypingRule",
    "ViewSupport",
    "aggregate",
    "cluster_anndata",
    "combine",
    "compare",
    "distances",
    "generate",
    "join_views",
    "survival",
]
