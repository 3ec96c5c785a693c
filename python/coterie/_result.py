"""A clustering with its evidence."""

# The record is untyped, and the properties of Result give its fields their types.
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _columns, _core, _tables
from ._diagnostics import Diagnostic
from ._explain import Leaf, TypingRule
from ._report import Report
from ._running import run_of
from ._survival import compare_survival
from ._views import ViewSupport, joined

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result:
    """A clustering with its evidence: what :func:`combine` returns, and an estimator's ``result_``.

    It holds the labels of each member, that is, of each clustering in the ensemble, but not the table.

    Examples
    --------
    >>> result = coterie.combine([[0, 0, 1, 1], [0, 0, 1, 1], [0, 1, 1, 1], [0, 0, 1, 2]], n_clusters=2)
    >>> result.labels.tolist()
    [0, 0, 1, 1]
    >>> result.consensus_matrix()[0].tolist()
    [1.0, 0.75, 0.0, 0.0]
    """

    # A result that was pickled before 0.3 has neither.
    _digest: list[tuple[str, int]] | None = None
    _index: Any = None

    def __init__(
        self, found: _core.Result | _core.Search, ids: Any = None, precomputed: bool = False, index: Any = None
    ) -> None:
        self._index = ids if index is None else index
        self._found = found
        self._ids = ids
        self._precomputed = precomputed

    @property
    def _result(self) -> _core.Result:
        return self._found.result if isinstance(self._found, _core.Search) else self._found

    @cached_property
    def _record(self) -> dict[str, Any]:
        """The library's fields, under their keys in JSON."""
        return self._result.record()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_record"}

    def __repr__(self) -> str:
        return f"<coterie.Result: {len(self.labels)} objects in {self.n_clusters} clusters>"

    @property
    def labels(self) -> NDArray[np.int32]:
        """Each object's cluster, numbered from 0 by falling size; -1 for an outlier or a row with no value at all."""
        return self._record["clusters"]

    @property
    def confidence(self) -> NDArray[np.float64]:
        """How well the ensemble's clusterings agree on each object's cluster, from 0 to 1.

        It is the object's mean consensus with its own cluster, divided by the sum of its means with all clusters.
        """
        return self._record["confidence"]

    @property
    def outlier_scores(self) -> NDArray[np.float64] | None:
        """With ``outliers=True``, how far each object lies from every dense group. Above 1 it has no cluster."""
        scores = self._record["outlier_score"]
        return scores if len(scores) else None

    @property
    def associations(self) -> list[dict[str, Any]]:
        """A test of each of the ``annotations`` of the fit against the clusters, by rising p-value.

        Each has the annotation's ``name``, the ``test``, an ``effect`` from 0 to 1, ``p_value`` and ``p_adjusted``, and
        also ``statistic``, ``degrees_of_freedom``, ``objects`` and ``permuted``. ``pandas.DataFrame`` takes the list.
        """
        return self._record["associations"]

    @property
    def n_clusters(self) -> int:
        """How many clusters the labels have."""
        return self._record["k"]

    @property
    def shares(self) -> NDArray[np.float64]:
        """Each cluster's share of the objects, or of their weights."""
        return self._record["cluster_shares"]

    @property
    def descriptions(self) -> list[str]:
        """For each cluster, a sentence of its most distinctive traits. There are none without features."""
        return self._record["cluster_descriptions"]

    @property
    def examples(self) -> list[list[int]]:
        """For each cluster, the positions of a few typical rows. There are none after :func:`combine`."""
        return [rows.tolist() for rows in self._record["cluster_examples"]]

    @property
    def recipe(self) -> dict[str, Any]:
        """Every field that applied, the seed included. With the same table it gives this result again."""
        return self._result.recipe.fields()

    @property
    def structure(self) -> dict[str, Any]:
        """Whether there are clusters at all: ``found`` and ``p_value`` (None without a test), and ``reason``."""
        return self._record["structure"]

    @property
    def trust(self) -> str:
        """How far to trust the answer: "solid", "fragile" or "unsupported", by ``repeatability`` and ``structure``."""
        return self._record["trust"]

    @property
    def repeatability(self) -> float:
        """The expected adjusted Rand index with a rerun on 80% of the rows, with another seed and its own k."""
        return self._record["repeatability"]

    @property
    def cluster_repeatability(self) -> NDArray[np.float64]:
        """Each cluster's expected Jaccard index with the most similar cluster of such a rerun."""
        return self._record["cluster_repeatability"]

    @property
    def alternatives(self) -> list[dict[str, Any]]:
        """If the default was given the number of clusters: the answer and up to two clearly different partitions.

        Each has ``k``, ``clusters`` and the ``features`` that it follows.
        """
        return self._record["alternatives"]

    @property
    def ask(self) -> NDArray[np.int64]:
        """The positions of the rows that are most worth labelling, best first."""
        return self._record["ask"]

    @property
    def known(self) -> dict[str, Any] | None:
        """After a steered fit: the numbers of ``rows``, ``classes`` and ``pairs``, and the ``contradicted`` rows."""
        return self._record["known"]

    @property
    def names(self) -> list[str]:
        """Each cluster's name, if known classes or an earlier model gave them."""
        return self._record["cluster_names"]

    @property
    def levels(self) -> list[dict[str, Any]]:
        """The answer and up to two clearly different partitions at other scales, each with ``k`` and ``clusters``."""
        return self._record["levels"]

    @property
    def k_ranking(self) -> list[int]:
        """The numbers of clusters as the rule ranked them, best first. It is empty if the number was given."""
        return self._record["k_ranking"].tolist()

    @property
    def stability(self) -> dict[str, Any] | None:
        """With ``stability=N``, how stable the clusters were in that many ``runs`` on 80% of the objects.

        ``jaccard`` holds, by run and cluster, the Jaccard index with the run's most similar cluster, and ``clusters``
        its means. ``rows`` is each object's share of runs in its own cluster, and ``k`` maps each number of clusters
        to the share of the runs that found it. ``run_k`` is each run's number.
        """
        found = self._record["stability"]
        return found and found | {"k": {int(k): share for k, share in found["k"].items()}}

    @property
    def candidates(self) -> list[dict[str, Any]]:
        """For each number of clusters that was tried: ``k``, ``labels``, and the rules' ``scores`` by name.

        The preset ``monti`` adds ``cdf``, ``cluster_consensus`` and ``item_consensus``. Where k was chosen on a
        sample, ``rows`` gives the positions of the objects that these cover; otherwise it is None.
        """
        rows = self._record["candidate_rows"]
        return [
            each | {"labels": each["clusters"], "rows": rows if len(rows) else None}
            for each in self._record["candidates"]
        ]

    @property
    def relevance(self) -> dict[str, NDArray[np.float64]] | None:
        """From the preset ``de-carvalho``: each matrix's weight in each cluster."""
        relevance = self._record["relevance"]
        return relevance and dict(zip(relevance["matrices"], relevance["weights"].T, strict=True))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The notes and the warnings, each with its ``code``, ``severity`` and ``message``."""
        return [Diagnostic(*fields) for fields in self._record["diagnostics"]]

    @property
    def notes(self) -> list[str]:
        """What was done or chosen, in words."""
        return [message for _, severity, message in self.diagnostics if severity == "note"]

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt the answer. Each was also given as a :class:`ClusteringWarning`."""
        return [message for _, severity, message in self.diagnostics if severity == "warning"]

    @property
    def like(self) -> dict[str, Any] | None:
        """After a fit with ``like``: the clusters that are ``new``, ``gone``, ``split`` or ``merged``, and ``moves``.

        ``moves`` counts the rows by the earlier model's cluster and by their cluster now.
        """
        return self._record["like"]

    @property
    def views(self) -> dict[str, ViewSupport]:
        """After a fit on several views: how far each supports the clusters."""
        return {each["name"]: ViewSupport._make(map(each.get, ViewSupport._fields)) for each in self._record["views"]}

    def markers(self, X: Any, *, annotations: pd.DataFrame | None = None) -> pd.DataFrame:
        """How each numeric feature differs between each cluster and the rest. They describe, and do not test.

        The columns are ``cluster``, ``feature``, ``auc``, ``mean_difference`` (a log fold change on logarithms),
        ``used`` and ``share`` (of the cluster's rows that are above 0). Within a cluster the AUC falls.

        Parameters
        ----------
        X : array, DataFrame or dictionary of views
            The table that was clustered.
        annotations : DataFrame, optional
            Needed only if the fit adjusted for some of them.
        """
        import pandas as pd

        table = self._training_table(X)
        self._annotate(table, annotations)
        return pd.DataFrame(_core.markers(self._result, table, run_of())).astype({"used": bool})

    def member_labels(self) -> NDArray[np.int32]:
        """The ensemble, of shape (n_samples, n_members), with -1 where a member gave no label."""
        return self._result.member_labels().T

    def consensus_matrix(self, rows: ArrayLike | None = None, *, k: int | None = None) -> NDArray[np.float64]:
        """For each pair of objects, the fraction of the members that put them together, of those that label both.

        Parameters
        ----------
        rows : array of int or bool, optional
            The objects to cover. All n of them take 8 n² bytes, which is refused if memory is short.
        k : int, optional
            Take the members and the objects of that candidate. Under ``monti`` each k has its own members.
        """
        positions = None if rows is None else np.arange(self._result.objects(k))[np.asarray(rows)].ravel()
        return self._result.consensus_matrix(positions, k, run_of())

    def summary(self) -> str:
        """The answer in a few lines of text, as the command line prints it, but with clusters numbered from 0."""
        return self._found.summary(self._id_texts()).rstrip()

    def to_json(self) -> str:
        """The document that the command line's ``--json`` writes. Clusters are numbered from 1 there."""
        return self._found.to_json(self._id_texts())

    def report(
        self,
        X: Any = None,
        y: ArrayLike | None = None,
        *,
        annotations: pd.DataFrame | None = None,
        survival: tuple[ArrayLike, ArrayLike] | None = None,
        title: str = "",
        names: Sequence[str] = (),
        with_rows: bool = False,
    ) -> Report:
        """The answer in plain words, with its figures and a methods paragraph. It numbers clusters from 0.

        Parameters
        ----------
        X : array or DataFrame, optional
            The table that was clustered. Without it the page has no profiles, and its map shows the members' view.
        y : array, optional
            Known classes, to compare the clusters with.
        annotations : DataFrame, optional
            Columns to test against the clusters and to show beside the heat map. Like ``y`` and ``survival``, they are
            matched to the rows by their pandas index if the table had one, and otherwise by their order.
        survival : (time, event), optional
            Adds Kaplan-Meier curves and the log-rank test. See :func:`survival`.
        title : str, optional
            Heads the page.
        names : sequence of str, optional
            A name for each cluster, in their order.
        with_rows : bool, default=False
            Show individuals: their IDs, the typical and the doubtful ones, and annotations that name people.
        """
        if X is not None and self._precomputed:
            table = _tables.dissimilarities_of(X)
        else:
            table = _core.Table([]) if X is None else self._training_table(X)
        table.ids = self._id_texts()
        if y is not None:
            table.truth = _columns.categories_of(str(getattr(y, "name", None) or "class"), self._aligned("y", y))
        self._annotate(table, annotations)
        follow_up = [self._aligned("survival", part) for part in (() if survival is None else survival)]
        curves = compare_survival(self.labels, *follow_up) if follow_up else None
        return Report(*self._found.report(table, curves, title, list(names), with_rows, run_of()))

    def typing_rule(self, X: Any, *, sql: str = "standard") -> TypingRule:
        """A small decision tree that reproduces the clusters of the table X, in words and as SQL.

        ``sql`` names the database to quote for, such as "sqlite", "mysql" or "bigquery".
        """
        expression, agreement, leaves = self._result.typing_rule(self._training_table(X), sql, run_of())
        return TypingRule(expression, agreement, [Leaf(*leaf) for leaf in leaves])

    def plot_consensus(self, ax: Axes | None = None, *, k: int | None = None) -> Axes:
        """Draws the consensus matrix in the report's order, on a sample of a large table. Needs matplotlib.

        ``k`` picks a candidate other than the chosen one.
        """
        from ._plots import draw_consensus

        return draw_consensus(ax, *self._result.ordered_consensus(k, run_of()), self._result.objects(k))

    def plot_k(self, ax: Axes | None = None, *, score: str | None = None) -> Axes:
        """Draws a score against the number of clusters: by default that of the rule that chose. Needs matplotlib."""
        from ._plots import draw_k

        candidates = self.candidates
        names = sorted({name for candidate in candidates for name in candidate["scores"]})
        if len(candidates) < 2 or not names:
            raise ValueError("there is no choice of k to plot; fit with n_clusters=None or a range")
        if score is None:
            score = self.recipe["k_rule"] if self.recipe["k_rule"] in names else names[0]
        if score not in names:
            raise ValueError(f"unknown score {score!r}; choose from {', '.join(names)}")
        return draw_k(ax, candidates, score, self._record["chosen_k"])

    def _aligned(self, argument: str, values: Any) -> Any:
        return _tables.aligned(argument, values, self._ids if self._index is None else self._index)

    def _annotate(self, table: _core.Table, annotations: Any) -> None:
        if annotations is not None:
            table.annotate(_tables.sources_of(_tables.checked(self._aligned("annotations", annotations))))

    def _training_table(self, X: Any) -> _core.Table:
        recipe = self._result.recipe
        return _tables.training_table_of(joined(X, recipe), recipe, self._digest, self._index, len(self.labels))

    def _id_texts(self) -> list[str]:
        return [] if self._ids is None else [str(name) for name in self._ids]
