"""Refitting, watching and showing a model."""

import pickle
import sqlite3
import warnings
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import coterie

CENTRES = np.array([(0, 0), (20, 0), (0, 20), (60, 60)])


def draw(sizes, seed):
    kinds = np.repeat(range(len(sizes)), sizes)
    return kinds, pd.DataFrame(
        CENTRES[kinds] + np.random.default_rng(seed).normal(size=(len(kinds), 2)), columns=["x", "y"]
    )


@pytest.fixture(scope="module")
def may():
    return coterie.ClusterEnsemble(3, members=4, null_tables=0, random_state=5).fit(draw([90, 60, 30], 0)[1])


def test_a_refit_keeps_the_numbers_also_in_a_pickle(may, tmp_path):
    may.save(tmp_path / "may", names=["A", "B", "C"])
    kinds, frame = draw([30, 0, 60, 90], 1)
    june = pickle.loads(pickle.dumps(coterie.ClusterEnsemble().fit(frame, like=tmp_path / "may")))
    assert june.labels_.tolist() == june.result_.labels.tolist() == june.predict(frame).tolist() == kinds.tolist()
    assert june.cluster_names_ == ["A", "B", "C", ""]
    assert (june.recipe_["members"], june.recipe_["seed"]) == (4, 5)
    assert (june.result_.like["new"].tolist(), june.result_.like["gone"].tolist()) == ([3], [1])
    assert "New: cluster 3. Gone: cluster 1." in june.summary()
    assert "New: cluster 3. Gone: cluster 1." in june.report(frame).html


@pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")
def test_a_refit_keeps_the_earlier_cuts_where_any_others_would_do_as_well():
    def kept(seed):
        random = np.random.default_rng(seed)
        may = random.lognormal(size=(300, 3)) * random.lognormal(size=(300, 1))
        june = may * random.lognormal(0, 0.1, may.shape)
        earlier = coterie.ClusterEnsemble(3, null_tables=0, random_state=seed).fit(may)
        same = coterie.ClusterEnsemble().fit(june, like=earlier).labels_ == earlier.labels_
        return same[earlier.predict(june) == earlier.labels_].mean()

    # Numbering a fresh consensus keeps about 0.89.
    assert np.mean([kept(seed) for seed in range(10)]) > 0.93


@pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")
def test_a_refit_finds_a_small_new_group_that_the_earlier_model_would_hide(may):
    kinds, frame = draw([150, 150, 0, 8], 1)
    frame.loc[:4, "y"] += 11  # So the earlier model still finds three clusters here.
    assert len(set(may.predict(frame[:300]))) == 3
    assert set(coterie.ClusterEnsemble(members=24).fit(frame, like=may).labels_[kinds == 3]) == {3}


def test_check_gives_the_drift_and_the_validation(may):
    same = may.check(draw([90, 60, 30], 1)[1])
    assert same.drift == {"found": False, "causes": []}
    assert same.validation["reproduced"]
    with pytest.warns(coterie.ClusteringWarning.of("drift"), match="cluster 1 has 0.0%"):
        changed = may.check(draw([120, 0, 40], 1)[1])
    assert changed.drift["causes"][0]["cluster"] == 1
    assert "cluster 1 has 0.0%" in str(changed)
    assert "cluster 1 has 0.0%" in changed.report.html


def test_groups_that_resemble_no_cluster_reproduce_none():
    for seed in range(5):
        random = np.random.default_rng(seed)
        groups = np.arange(150) % 3
        table = 8 * np.eye(6)[groups] + random.normal(size=(150, 6))
        model = coterie.ClusterEnsemble(3, members=6, null_tables=0).fit(table)
        assert model.check(table).validation["reproduced"]
        with pytest.warns(coterie.ClusteringWarning):
            assert not model.check(table + 8 * np.eye(6)[3 + groups]).validation["reproduced"]


def test_the_rule_and_the_report_number_clusters_as_the_labels_do(may):
    frame = draw([90, 60, 30], 0)[1]
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("people", database)
        found = database.execute(f"SELECT {may.typing_rule(frame, sql='sqlite').sql} FROM people").fetchall()
    assert np.ravel(found).tolist() == may.labels_.tolist()
    page = may.report(frame).html
    assert "0 (n = 90)" in page
    assert "3 (n = " not in page


def test_a_notebook_shows_the_summary_without_warnings(may, tmp_path):
    may.save(tmp_path / "may")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert may._repr_mimebundle_()["text/plain"] == may.summary()
        assert "3 clusters in 180 objects" in may._repr_html_()
        assert "A model of 3 clusters" in coterie.ClusterEnsemble.load(tmp_path / "may")._repr_html_()
        assert coterie.ClusterEnsemble(3)._repr_mimebundle_()["text/plain"] == "ClusterEnsemble(n_clusters=3)"


def test_a_dask_fit_takes_weights_and_annotations_and_gives_its_report_and_rule():
    dd = pytest.importorskip("dask.dataframe")
    kinds, frame = draw([300, 200, 100], 0)
    table = dd.from_pandas(frame.assign(w=np.where(kinds == 2, 10.0, 1), kind=kinds.astype(str)), npartitions=3)
    X = table[["x", "y"]]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", coterie.ClusteringWarning.of("clusters_follow_annotation"))
        model = coterie.ClusterEnsemble(3, members=4, null_tables=0)
        model.fit(X, sample_weight=table["w"], annotations=table[["kind"]], sample_size=200)
    assert model.cluster_shares_[2] > 0.5
    assert model.result_.associations[0]["effect"] == pytest.approx(1)
    assert model.typing_rule(X).agreement > 0.95
    assert "map" in model.report(X, kinds, annotations=table[["kind"]]).figures
    assert model.check(X).drift["found"] is False
