"""The plain functions, against peers and cases worked by hand."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn import metrics

import coterie


def test_combine_takes_columns_or_a_list_of_labelings():
    members = np.random.default_rng(0).integers(-1, 3, (50, 9))
    expected = coterie.combine(members, 3)
    assert_array_equal(expected.member_labels() < 0, members < 0)
    named = pd.DataFrame(members).map({-1: None, 0: "c", 1: "b", 2: "a"}.get)
    for same in (list(members.T), members.T.tolist(), np.where(members < 0, np.nan, members), named):
        assert_array_equal(coterie.combine(same, 3).labels, expected.labels)


def test_combine_refuses_what_it_cannot_use():
    with pytest.raises(ValueError, match="3.*2|2.*3"):
        coterie.combine([[0, 1, 1], [0, 1]], 2)
    with pytest.raises(ValueError, match="nothing to combine"):
        coterie.combine([], 2)
    with pytest.raises(ValueError, match="scale does not apply"):
        coterie.combine([[0, 1, 1]], 2, scale="range")
    with pytest.raises(ValueError, match="unknown recipe field 'consensis'"):
        coterie.combine([[0, 1, 1]], 2, consensis="ward")
    with pytest.raises(ValueError, match="one dimension"):
        coterie.combine([0, 1, 1], 2)


def test_compare_agrees_with_scikit_learn():
    a, b = np.random.default_rng(0).integers(-1, 3, (2, 100))
    scores = coterie.compare(a, b)
    assert scores["adjusted_rand"] == pytest.approx(metrics.adjusted_rand_score(a, b))
    assert scores["ami_arithmetic"] == pytest.approx(metrics.adjusted_mutual_info_score(a, b))
    with pytest.raises(ValueError, match="100.*99"):
        coterie.compare(a, b[1:])


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, ""])
def test_compare_leaves_out_missing_labels(gap):
    assert coterie.compare(["a", "a", "b", "b", gap], [1, 1, 2, 2, 1])["adjusted_rand"] == 1


@pytest.mark.parametrize(
    ("ours", "theirs"), [(None, "euclidean"), ("manhattan", "cityblock"), ("pearson", "correlation")]
)
def test_distances_agree_with_scipy(cloud, ours, theirs):
    assert_allclose(coterie.distances(cloud, ours), cdist(cloud, cloud, theirs), atol=1e-6)


def test_distances_between_intervals():
    X = pd.DataFrame({"x": pd.arrays.IntervalArray.from_tuples([(0, 1), (3, 7)])})
    assert coterie.distances(X, "hausdorff")[0, 1] == 6
    assert coterie.distances(X, "ichino-yaguchi", gamma=0)[0, 1] == 7


def test_aggregate_gives_a_frame_that_clusters():
    rows = pd.DataFrame({"town": [7, 3, 7, 3, 5], "t": [1, 10, 4, 12, 2], "sky": ["sun", "fog", "rain", "fog", "sun"]})
    towns = coterie.aggregate(rows, "town")
    assert towns.index.tolist() == [7, 3, 5]
    assert towns.t.tolist() == [pd.Interval(*bounds, "both") for bounds in [(1, 4), (10, 12), (2, 2)]]
    assert set(towns.sky[7]) == {"sun", "rain"}
    assert coterie.ClusterEnsemble(2).fit_predict(towns).tolist() == [0, 1, 0]
    with pytest.raises(ValueError, match="no column 'city'"):
        coterie.aggregate(rows, "city")


def test_aggregate_leaves_out_a_counter_as_the_command_line_does():
    rows = pd.DataFrame({"Sample Number": range(1, 41), "town": ["Ayr", "Ely"] * 20, "t": np.sin(np.arange(40))})
    assert list(coterie.aggregate(rows, "town").columns) == ["t"]
    assert list(coterie.aggregate(rows, "town", as_is=True).columns) == ["Sample Number", "t"]


def test_generate_gives_arrays_of_numbers_and_frames_of_intervals():
    X, classes = coterie.generate("blobs", rows=30, features=5, clusters=2)
    assert (X.shape, set(classes)) == ((30, 5), {0, 1})
    X, _ = coterie.generate("smiley")
    assert all(isinstance(dtype, pd.IntervalDtype) for dtype in X.dtypes)
    with pytest.raises(ValueError, match="choose from"):
        coterie.generate("blob")
