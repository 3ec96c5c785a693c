"""Outliers, associations and likely codes for missing values, from Python."""

import pickle
import warnings

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy.spatial.distance import cdist

import coterie


@pytest.fixture
def with_outliers():
    """Three blobs, and then two far rows."""
    X, _ = coterie.generate("blobs", rows=150, features=6)
    return np.vstack([X, np.full(6, 60), np.full(6, -60)])


def test_outliers_are_minus_one_in_the_fit_and_in_predict(with_outliers):
    model = pickle.loads(pickle.dumps(coterie.ClusterEnsemble(3, outliers=True).fit(with_outliers)))
    assert np.flatnonzero(model.labels_ == -1).tolist() == [150, 151]
    assert_array_equal(model.outlier_scores_ > 1, model.labels_ == -1)
    assert_array_equal(model.predict(with_outliers), model.labels_)
    # The model measures against means of rows, and the fit against the rows themselves.
    scores = model.outlier_score(with_outliers)
    assert_array_equal(scores > 1, model.outlier_scores_ > 1)
    for lazy in (da.from_array(with_outliers, chunks=50), dd.from_array(with_outliers, chunksize=50)):
        assert_array_equal(model.outlier_score(lazy).compute(scheduler="synchronous"), scores)
    assert "The most isolated objects" in model.report(with_outliers, with_rows=True).html


def test_outliers_are_found_in_dissimilarities(with_outliers):
    model = coterie.ClusterEnsemble(3, distance="precomputed", outliers=True).fit(cdist(with_outliers, with_outliers))
    assert np.flatnonzero(model.labels_ == -1).tolist() == [150, 151]


def test_there_are_no_outlier_scores_without_the_option(with_outliers):
    model = coterie.ClusterEnsemble(3, outliers=True).fit(with_outliers).set_params(outliers=None)
    assert not hasattr(model.fit(with_outliers[:150]), "outlier_scores_")
    with pytest.raises(ValueError, match="outliers=True"):
        model.outlier_score(with_outliers)


def test_annotations_are_tested_and_a_matching_one_is_named():
    X, classes = coterie.generate("blobs", rows=90, features=6)
    batch = pd.factorize(np.asarray(classes))[0]
    annotations = pd.DataFrame({"age": np.random.default_rng(0).normal(size=90), "batch": batch})
    with pytest.warns(coterie.ClusteringWarning, match="the annotation 'batch'"):
        model = coterie.ClusterEnsemble(3).fit(X, annotations=annotations)
    tests = pd.DataFrame(model.result_.associations)
    assert tests[["name", "test"]].to_numpy().tolist() == [["batch", "chi-squared"], ["age", "kruskal-wallis"]]
    assert tests.effect[0] == pytest.approx(1)
    assert "The clusters differ in “batch”" in model.report().html
    assert "The clusters differ in “lot”" in model.report(annotations=pd.DataFrame({"lot": batch})).html
    with pytest.raises(coterie.InputError, match="'age' has 80 rows"):
        model.fit(X, annotations=annotations[:80])


def test_a_likely_code_for_missing_values_is_named():
    X = np.random.default_rng(0).normal(size=(60, 3)).astype(np.float32)
    X[::10, 1] = -99.9
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found = {diagnostic.code: diagnostic.message for diagnostic in coterie.ClusterEnsemble(2).fit(X).diagnostics_}
    assert found["missing_code"].startswith(
        "-99.9 stands apart from the other values of 'x2', and is read as missing (6"
    )
