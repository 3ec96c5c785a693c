"""Weights, profiles, descriptions and typing rules."""

import pickle
import re
import sqlite3

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import coterie
from coterie import ClusterEnsemble

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")

QUICK = {"preset": "segments", "members": 4, "null_tables": 0}


@pytest.fixture(scope="module")
def shoppers(root):
    frame = pd.read_csv(root / "examples/survey.csv", index_col=0, na_values=[-1]).drop(columns=["age", "income"])
    weights = frame.pop("weight")
    return frame, weights, ClusterEnsemble(3, **QUICK).fit(frame, sample_weight=weights)


def test_weights_give_the_programs_result(shoppers, run, root):
    frame, _, model = shoppers
    options = ["--weights", "weight", "--missing=-1", "--ignore", "age,income", "-k", 3, "--preset", "segments"]
    done = run("cluster", root / "examples/survey.csv", *options, "--members", 4, "--null-tables", 0, "--rules", "-")
    from_one = re.sub(r"(THEN|ELSE) (\d+)", lambda leaf: f"{leaf[1]} {int(leaf[2]) + 1}", model.typing_rule(frame).sql)
    assert done.stdout == from_one
    assert all(sentence in done.stderr for sentence in model.descriptions_)


def test_profiles_are_weighted_means_and_shares(shoppers):
    frame, weights, model = shoppers
    for cluster, rows in [(1, model.labels_ == 1), ("all", model.labels_ >= 0)]:
        spend = frame["weekly spend"][rows].dropna()
        assert model.profiles_.loc[("weekly spend", "mean"), cluster] == pytest.approx(
            np.average(spend, weights=weights[spend.index])
        )
        online = np.average(frame.shops[rows].str.contains("Online"), weights=weights[rows])
        assert model.profiles_.loc[("shops", "Online"), cluster] == pytest.approx(online)
    np.testing.assert_allclose(model.cluster_shares_, np.bincount(model.labels_, weights) / weights.sum())
    assert [set(model.labels_[rows]) for rows in model.result_.examples] == [{0}, {1}, {2}]


def test_the_rule_runs_in_sqlite_as_its_leaves_say(shoppers):
    frame, weights, model = shoppers
    rule = model.typing_rule(frame)
    database = sqlite3.connect(":memory:")
    frame.to_sql("people", database)
    clusters = np.array(database.execute(f"SELECT {rule.sql} FROM people ORDER BY rowid").fetchall()).ravel()
    database.close()
    right = sum(leaf.share * leaf.precision for leaf in rule.leaves)
    assert np.average(clusters == model.labels_, weights=weights) == pytest.approx(right)
    assert 0.85 < rule.agreement <= right


def test_files_and_pickles_keep_what_the_clusters_are(shoppers, tmp_path):
    frame, _, model = shoppers
    model.save(tmp_path / "m")
    loaded = ClusterEnsemble.load(tmp_path / "m")
    assert (loaded.descriptions_, list(loaded.cluster_shares_)) == (model.descriptions_, list(model.cluster_shares_))
    copy = pickle.loads(pickle.dumps(model))
    pd.testing.assert_frame_equal(copy.profiles_, model.profiles_)
    page = copy.report(frame, title="Shoppers", names=["A", "B", "C"]).html
    assert all(part in page for part in ("<h1>Shoppers</h1>", "1. B", "Percentages and profiles are weighted"))


@pytest.mark.parametrize("preset", ["auto", "segments"])
def test_whole_weights_give_nearly_the_partition_of_repeated_rows(preset):
    agreements = []
    for seed in range(20):
        X, _ = coterie.generate("blobs", rows=120, spread=1.5, random_state=seed)
        times = np.random.default_rng(seed).integers(1, 4, 120)
        model = ClusterEnsemble(3, preset=preset, null_tables=0, random_state=seed)
        weighted = model.fit_predict(X, sample_weight=times).repeat(times)
        agreements.append(adjusted_rand_score(weighted, model.fit_predict(X.repeat(times, axis=0))))
    assert np.mean(agreements) > 0.9


def test_centres_follow_the_weights_and_equal_ones_change_nothing():
    X, _ = coterie.generate("blobs", rows=90)
    weights = np.linspace(0, 2, 90)
    model = ClusterEnsemble(3, **QUICK).fit(X, sample_weight=weights)
    rows = model.labels_ == 0
    np.testing.assert_allclose(model.cluster_centers_[0], np.average(X[rows], axis=0, weights=weights[rows]))
    np.testing.assert_allclose(model.profiles_["all"], np.average(X, axis=0, weights=weights))
    plain = ClusterEnsemble(3, null_tables=0).fit(X).confidence_
    np.testing.assert_array_equal(ClusterEnsemble(3, null_tables=0).fit(X, sample_weight=[7] * 90).confidence_, plain)


def test_a_percentage_for_the_least_size():
    X, _ = coterie.generate("blobs", rows=90)
    assert ClusterEnsemble(3, min_cluster_size="10%", **QUICK).fit(X).recipe_["min_cluster_size"] == "10%"


def test_combine_weighs_members():
    labelings = [[0, 0, 0, 0, 1, 1]] * 2 + [[0, 0, 0, 1, 1, 1]]
    assert coterie.combine(labelings, 2, member_weights=[1, 1, 8]).labels.tolist() == labelings[2]


def test_aggregate_takes_several_keys_quantiles_and_a_count():
    days = pd.DataFrame({"town": ["a / b"] * 3 + ["c"], "year": [1, 1, 2, 1], "degrees": [0, 10, 4, 7]})
    objects = coterie.aggregate(days, ["town", "year"], quantiles=(0.1, 0.9), count=True)
    assert objects.index.tolist() == [("a / b", 1), ("a / b", 2), ("c", 1)]
    assert objects["degrees"].iloc[0] == pd.Interval(1.0, 9.0, "both")
    assert objects["count"].tolist() == [2, 1, 1]
