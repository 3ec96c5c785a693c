"""The genetic search, as an estimator."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sklearn.base import clone

from . import _columns, _core, _tables
from ._clusterer import Clusterer
from ._ensemble import ClusterEnsemble
from ._result import Result
from ._running import Clusters, Progress, RandomState, recipe_of, seed_of

if TYPE_CHECKING:
    from distributed import Client


class HeuristicSearch(Clusterer):
    """Searches for the best heuristics and ensemble size (Hadjitodorov and Kuncheva 2007), then clusters.

    With ``y``, designs are scored against those classes. Without, they are scored against a consensus of the table
    itself, and such a fitness says nothing of accuracy. The winner clusters the table.

    It fits ``population * (generations + 1) * runs`` ensembles.

    Parameters
    ----------
    n_clusters : int or (int, int), optional
        By default the number of classes in ``y``; without ``y`` it is chosen first.
    ensemble : ClusterEnsemble, optional
        Everything that is not searched, such as ``scale`` or ``consensus``. Leave its ``heuristics`` and
        ``members`` unset. The search's own ``random_state``, ``n_jobs`` and ``verbose`` replace its.
    population : int, default=10
        The chromosomes that survive each generation.
    generations : int, default=30
        The generations after the first.
    mutation_rate : float, default=0.15
        The chance that each bit of a child flips.
    runs : int, default=5
        The ensembles whose mean is one fitness. More leave less to luck.
    fresh_runs : int, default=30
        The new ensembles on which the winner is scored again.
    fitness : str, optional
        An index of :func:`compare`. By default "purity"; without ``y``, "adjusted_rand".
    random_state, n_jobs, verbose
        As for :class:`ClusterEnsemble`.

    Attributes
    ----------
    best_params_ : dict
        The winner's ``heuristics`` and ``members``.
    best_score_ : float
        Its fitness. As the best of hundreds of noisy scores it is too high: trust ``fresh_score_``.
    fresh_score_, fresh_error_ : float
        Its mean score on new ensembles, and the standard error of that.
    history_ : list of dict
        A record for each survivor of each generation, fittest first: ``generation``, ``chromosome``,
        ``heuristics``, ``members`` and ``fitness``. ``pandas.DataFrame`` takes it as it is.
    labels_, confidence_, n_clusters_, cluster_centers_, recipe_, diagnostics_, result_
        The final clustering, as for :class:`ClusterEnsemble`.

    Examples
    --------
    >>> X, classes = coterie.generate("four-gauss")
    >>> search = coterie.HeuristicSearch(population=4, generations=2, runs=1, fresh_runs=3).fit(X, classes)
    >>> sorted(search.best_params_)
    ['heuristics', 'members']
    >>> again = coterie.ClusterEnsemble.from_recipe(search.recipe_).fit(X)
    >>> bool((again.labels_ == search.labels_).all())
    True
    """

    def __init__(
        self,
        n_clusters: Clusters = None,
        *,
        ensemble: ClusterEnsemble | None = None,
        population: int = 10,
        generations: int = 30,
        mutation_rate: float = 0.15,
        runs: int = 5,
        fresh_runs: int = 30,
        fitness: str | None = None,
        random_state: RandomState = 0,
        n_jobs: int | None = None,
        verbose: int | Progress = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.ensemble = ensemble
        self.population = population
        self.generations = generations
        self.mutation_rate = mutation_rate
        self.runs = runs
        self.fresh_runs = fresh_runs
        self.fitness = fitness
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None, *, client: Client | None = None) -> HeuristicSearch:
        """Runs the search and the final clustering.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)
        y : array of shape (n_samples,), optional
            Known classes, of any type. None or NaN marks a row whose class is unknown.
        client : dask.distributed.Client, optional
            Spread the evaluations over its workers. The outcome stays the same.
        """
        template = ClusterEnsemble() if self.ensemble is None else clone(self.ensemble)
        template.set_params(n_jobs=self.n_jobs, verbose=self.verbose)
        if self.n_clusters is not None:
            template.set_params(n_clusters=self.n_clusters)
        recipe, run = template._request(seed_of(self.random_state), client)
        table = self._training_table(X, recipe_of({"preset": "hadjitodorov"}).with_changes(recipe))
        if y is not None:
            table.truth = _columns.categories_of("y", y)
        found = _core.search(table, recipe, self.get_params(deep=False), run)

        self.history_ = found.history()
        best = next(record for record in self.history_ if record["generation"] == self.generations)
        self.best_params_ = {name: best[name] for name in ("heuristics", "members")}
        self.best_score_ = best["fitness"]
        self.fresh_score_ = found.fresh
        self.fresh_error_ = found.fresh_error
        self._adopt(Result(found, _tables.ids_of(X)), table)
        return self
