"""Two worker processes on loopback. The tests share them, since starting them takes seconds."""

import os
import pickle
import re
import time
from pathlib import Path

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans

import coterie
from coterie import ClusterEnsemble, HeuristicSearch

pytestmark = [pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning"), pytest.mark.xdist_group("dask")]

MEMORY_LIMIT = 500_000_000


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": MEMORY_LIMIT, "silence_logs": 50}
    # Without Dask's own remedies, a worker stays within its limit only if coterie does.
    remedies = {f"distributed.worker.memory.{remedy}": False for remedy in ("target", "spill", "pause")}
    with (
        dask.config.set(remedies),
        LocalCluster(
            host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard": False}, **options
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tasks_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def outcome(model, X, y=None, **options):
    """All that a fit gives: the result, and how its model votes."""
    model.fit(X, y, **options)
    return model.result_.to_json(), model.predict_proba(X[:100]).tobytes()


@pytest.mark.parametrize(
    ("parameters", "stages"),
    [
        ({"n_clusters": (2, 5), "members": 6, "null_tables": 9}, 2),
        ({"n_clusters": 4, "preset": "pelka"}, 1),
        ({"n_clusters": 4, "preset": "de-carvalho"}, 1),
        ({"n_clusters": (2, 4), "preset": "monti", "members": 20}, 2),
        ({"n_clusters": 4, "base": [KMeans(), "kmeans"], "members": 12}, 1),
    ],
)
def test_workers_give_the_result_of_one_process(client, mixed, parameters, stages):
    before = tasks_done(client)
    model = ClusterEnsemble(**parameters)
    assert outcome(model, mixed, client=client) == outcome(model, mixed)
    assert tasks_done(client) - before >= 6 * stages


def test_also_where_k_is_chosen_on_a_sample(client):
    X = np.random.default_rng(0).normal(size=(6000, 2)).astype(np.float32)
    X[5] = np.nan
    model = ClusterEnsemble((3, 5), members=6, heuristics="subsample", null_tables=5)
    assert outcome(model, X, client=client) == outcome(model, X)
    assert model.result_.candidates[0]["rows"] is not None


def test_also_for_the_references_of_rcsi(client, cloud):
    model = ClusterEnsemble((2, 4), preset="monti", members=10, k_rule="rcsi", null_tables=6)
    before = tasks_done(client)
    assert outcome(model, cloud, client=client) == outcome(model, cloud)
    assert tasks_done(client) - before == 3 * 6


@pytest.mark.parametrize("supervised", [True, False])
def test_also_for_a_search(client, cloud, supervised):
    search = HeuristicSearch(2, population=4, generations=1, runs=2, fresh_runs=6)
    y = cloud[:, 0] > 0 if supervised else None
    before = tasks_done(client)
    assert outcome(search, cloud, y, client=client) == outcome(search, cloud, y)
    assert tasks_done(client) - before >= 4 * 6


def test_a_failure_on_a_worker_reaches_the_caller(client, cloud):
    with pytest.raises(ValueError, match="max_iter"):
        ClusterEnsemble(2, base=KMeans(max_iter=-1)).fit(cloud, client=client)


def test_the_sample_does_not_depend_on_the_blocks(cloud):
    frame = pd.DataFrame(cloud)
    splits = [da.from_array(cloud, (70, 2)), da.from_array(cloud, ((150, 0, 50), 5)), dd.from_pandas(frame, 3)]
    splits.append(splits[-1].to_dask_array())
    models = [ClusterEnsemble(4, members=4).fit(X, sample_size=60) for X in splits]
    for model, X in zip(models, splits, strict=True):
        assert len(model.result_.labels) == 60
        assert dask.is_dask_collection(model.labels_)
        assert_array_equal(model.labels_.compute(), models[0].predict(cloud))
        assert_array_equal(model.predict_proba(X).compute(), models[0].predict_proba(cloud))


def test_a_small_collection_gets_the_labels_of_one_process(mixed, cloud):
    model = ClusterEnsemble(4, members=4)
    assert_array_equal(model.fit(da.from_array(cloud, 70)).confidence_.compute(), model.fit(cloud).confidence_)
    mixed = mixed.sort_index()
    expected = ClusterEnsemble(4, members=4).fit(mixed)
    model = pickle.loads(pickle.dumps(ClusterEnsemble(4, members=4).fit(dd.from_pandas(mixed, 3))))
    assert list(model.labels_.compute().items()) == list(zip(mixed.index, expected.labels_, strict=True))
    assert_array_equal(model.confidence_.compute(), expected.confidence_)


@pytest.mark.parametrize("sample_size", [None, 100])
def test_labels_line_up_with_a_table_read_from_files(blobs, tmp_path, sample_size):
    X, classes = blobs
    for part in range(4):
        frame = pd.DataFrame(X[part::4], columns=list("abcd")).assign(kind=classes[part::4], site=f"site {part}")
        frame.astype({"site": "category"}).to_parquet(tmp_path / f"{part}.parquet")
    table = dd.read_parquet(tmp_path)
    for features in (table.drop(columns="kind"), table[["a", "b"]]):
        model = ClusterEnsemble(3, members=4).fit(features, sample_size=sample_size)
        expected = model.predict(table.compute())
        for labels in (model.labels_, model.predict(features)):
            assert_array_equal(table.assign(cluster=labels).compute().cluster, expected)


def test_what_would_gather_a_collection_refuses(cloud):
    for gather in (HeuristicSearch(2).fit, coterie.distances, ClusterEnsemble(distance="precomputed").fit):
        with pytest.raises(ValueError, match="in memory"):
            gather(da.from_array(cloud))


def test_a_table_of_twice_the_workers_memory(client, tmp_path):
    X, classes = coterie.generate("blobs", rows=25_000, features=100)
    first = tmp_path / "0.parquet"
    pd.DataFrame(X).add_prefix("x").assign(kind=classes).to_parquet(first, compression=None, use_dictionary=False)
    parts = 2 * 2 * MEMORY_LIMIT // X.nbytes
    for part in range(1, parts):
        os.link(first, tmp_path / f"{part}.parquet")
    table = dd.read_parquet(tmp_path)
    workers = client.run(os.getpid)

    # Every column is read, but few are used, which keeps the test quick.
    model = ClusterEnsemble(3, top_features=3, members=2)
    model.fit(table.drop(columns="kind"), client=client, sample_size=2000)
    sizes = client.compute(model.labels_.value_counts()).result()
    assert sorted(sizes) == sorted(parts * np.bincount(classes))
    assert client.run(os.getpid) == workers
    for pid in workers.values():
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
        assert int(peak[1]) * 1024 < MEMORY_LIMIT


class Fatal(KMeans):
    """Ends the process of the first worker that uses it, in the middle of a task."""

    def __init__(self, n_clusters=8, random_state=None, fuse=None):
        super().__init__(n_clusters, random_state=random_state)
        self.fuse = fuse

    def fit_predict(self, X):
        try:
            self.fuse.unlink()
        except FileNotFoundError:
            return super().fit_predict(X)
        os._exit(1)


def test_a_worker_that_dies_changes_nothing(client, cloud, tmp_path):
    fuse = tmp_path / "fuse"
    model = ClusterEnsemble(4, base=["kmeans", "kmeans", Fatal(fuse=fuse)], members=30)
    expected = outcome(model, cloud)
    workers = set(client.run(os.getpid).values())
    fuse.touch()
    assert outcome(model, cloud, client=client) == expected
    assert len(workers & set(client.run(os.getpid).values())) == 1


def test_nor_does_the_loss_of_every_copy_of_the_table(client, cloud):
    restarted = []

    def restart(stage, done, total):
        if stage == "generations" and done == 0:
            time.sleep(0.15)  # Otherwise the next generation may come too soon to be reported.
        if stage == "generations" and done == 1 and not restarted:
            restarted.append(client.restart_workers(list(client.nthreads())))

    search = HeuristicSearch(2, population=4, generations=1, runs=2, fresh_runs=2)
    expected = outcome(search, cloud)
    assert outcome(search.set_params(verbose=restart), cloud, client=client) == expected
    assert restarted
