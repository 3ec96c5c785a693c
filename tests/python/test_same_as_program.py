"""One library behind two faces: Python gives what the command line gives, and their files serve each other."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coterie
from coterie import ClusterEnsemble

# The command line also notes how it read the file.
OWN_NOTES = {"notes": [], "diagnostics": []}

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")

GRADES = ["--types", "grade=ordinal:low<mid<high"]


def printed(done, **options):
    return pd.read_csv(io.StringIO(done.stdout), **options)


@pytest.fixture
def numbers(cloud, tmp_path):
    frame = pd.DataFrame(cloud, columns=list("abcde"))
    frame.to_csv(tmp_path / "numbers.csv", index=False)
    return frame


@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        ({}, ""),
        ({"n_clusters": 4, "random_state": 7}, "-k 4 --seed 7"),
        ({"preset": "hadjitodorov", "heuristics": ["weak", "noise"]}, "--preset hadjitodorov --heuristics weak,noise"),
        ({"preset": "monti", "n_clusters": (2, 4), "members": 20}, "--preset monti -k 2:4 --members 20"),
        ({"preset": "pelka", "n_clusters": 3}, "--preset pelka -k 3"),
    ],
)
def test_the_whole_result_is_the_same(run, numbers, parameters, options):
    expected = json.loads(run("cluster", "numbers.csv", "--json", "-", *options.split()).stdout)
    model = ClusterEnsemble(**parameters).fit(numbers)
    assert (model.labels_ + 1).tolist() == expected["clusters"]
    assert json.loads(model.result_.to_json()) | OWN_NOTES == expected | OWN_NOTES


def test_a_mixed_frame_is_the_same(run, mixed, tmp_path):
    mixed.to_csv(tmp_path / "mixed.csv")
    expected = json.loads(run("cluster", "mixed.csv", "-k", 4, "--json", "-", *GRADES).stdout)
    found = json.loads(ClusterEnsemble(4).fit(mixed).result_.to_json())
    assert [found[key] for key in ("ids", "clusters")] == [expected[key] for key in ("ids", "clusters")]


def test_bounds_in_two_columns_are_the_same(run, shared):
    path = shared / "data/symbolic/car.csv"
    X = pd.read_csv(path).select_dtypes("number")
    assert_array_equal(
        ClusterEnsemble(6).fit_predict(X) + 1, printed(run("cluster", path, "-k", 6, "--truth", "class")).cluster
    )


def test_recipes_move_both_ways(run, numbers, tmp_path):
    expected = printed(run("cluster", "numbers.csv", "-k", 5, "--seed", 3, "--members", 20, "--json", "theirs.json"))
    model = ClusterEnsemble.from_recipe(tmp_path / "theirs.json").fit(numbers)
    assert_array_equal(model.labels_ + 1, expected.cluster)
    (tmp_path / "ours.json").write_text(json.dumps(model.recipe_))
    assert_array_equal(printed(run("cluster", "numbers.csv", "--recipe", "ours.json")).cluster, expected.cluster)


def test_models_move_both_ways(run, mixed, tmp_path):
    mixed[:80].to_csv(tmp_path / "old.csv")
    mixed[80:].to_csv(tmp_path / "new.csv")
    run("cluster", "old.csv", "-k", 4, "--model", "theirs", *GRADES)
    ClusterEnsemble(4).fit(mixed[:80]).save(tmp_path / "ours")
    expected = printed(run("predict", "theirs", "new.csv"))
    assert printed(run("predict", "ours", "new.csv")).equals(expected)
    loaded = ClusterEnsemble.load(tmp_path / "theirs")
    labels, confidence, _ = loaded.assess(mixed[80:])
    assert_array_equal(labels + 1, expected.cluster)
    assert_allclose(confidence, expected.confidence, atol=1e-3)
    with pytest.raises(ValueError, match="only predicts"):
        loaded.consensus_matrix()


def test_a_damaged_model_is_refused(cloud, tmp_path):
    path = tmp_path / "model"
    model = ClusterEnsemble(3, members=5).fit(cloud)
    model.save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert_array_equal(ClusterEnsemble.load(path).predict(cloud), model.predict(cloud))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ValueError, match="damaged"):
        ClusterEnsemble.load(path)


def test_a_search_is_the_same(run, numbers, tmp_path):
    classes = np.where(numbers.a > 0, "up", "down")
    numbers.assign(kind=classes).to_csv(tmp_path / "known.csv", index=False)
    options = ["--population", 4, "--generations", 2, "--runs", 2, "--fresh-runs", 3, "--json", "-"]
    expected = json.loads(run("search", "known.csv", "--truth", "kind", *options).stdout)
    search = coterie.HeuristicSearch(population=4, generations=2, runs=2, fresh_runs=3).fit(numbers, classes)
    assert json.loads(search.result_.to_json()) | OWN_NOTES == expected | OWN_NOTES
    assert search.fresh_score_ == expected["best"]["fresh"]


def test_combine_and_compare_are_the_same(run, tmp_path):
    members = pd.DataFrame(np.random.default_rng(0).choice(["x", "y", "z", None], (60, 8)), columns=list("abcdefgh"))
    members.to_csv(tmp_path / "members.csv", index=False)
    members[["a", "b"]].to_csv(tmp_path / "two.csv", index=False)
    assert_array_equal(coterie.combine(members, 4).labels + 1, printed(run("combine", "members.csv", "-k", 4)).cluster)
    assert (
        coterie.compare(members.a, members.b) == json.loads(run("compare", "two.csv", "--json", "-").stdout)["scores"]
    )


def test_distances_are_the_same(run, mixed, tmp_path):
    mixed.to_csv(tmp_path / "mixed.csv")
    assert_allclose(coterie.distances(mixed), printed(run("distances", "mixed.csv", *GRADES), index_col=0))


def test_generated_tables_are_the_same(run):
    X, classes = coterie.generate("rings", rows=50, features=3, random_state=4)
    expected = printed(run("generate", "rings", "--rows", 50, "--features", 3, "--seed", 4))
    assert_allclose(X, expected.iloc[:, -4:-1], rtol=1e-5)
    assert_array_equal(classes + 1, expected["class"])
