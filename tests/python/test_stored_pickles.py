"""Pickles and joblib files of earlier releases load with their results, and predict as they did."""

import gzip
import json
import pickle
from pathlib import Path

import joblib
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import coterie

FILES = sorted((Path(__file__).parents[1] / "fixtures/pickles").glob("0.*"))
pytestmark = pytest.mark.filterwarnings(
    "ignore::coterie.ClusteringWarning", "ignore::sklearn.exceptions.InconsistentVersionWarning"
)


def cases_in(path):
    return joblib.load(path) if path.suffix == ".joblib" else pickle.loads(gzip.decompress(path.read_bytes()))


def assert_keeps(now, then, path):
    """A later release may add keys."""
    if isinstance(then, dict):
        for key in then.keys() - {"coterie_version", "instruction_set"}:
            assert_keeps(now[key], then[key], f"{path}.{key}")
    elif isinstance(then, list):
        for each, stored in zip(now, then, strict=True):
            assert_keeps(each, stored, path)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), path


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_stored_estimator_keeps_its_result_and_its_predictions(path):
    for name, case in cases_in(path).items():
        for fit in (case["estimator"], pickle.loads(pickle.dumps(case["estimator"]))):
            then = json.loads(case["json"])
            assert_keeps(json.loads(fit.result_.to_json()), then, name)
            assert_array_equal(fit.labels_ + 1, [label or 0 for label in then["clusters"]])
            assert_array_equal(fit.levels_[0]["clusters"], fit.labels_)
            assert_array_equal(fit.consensus_matrix(np.arange(8)), case["consensus"])
            assert [each.message for each in fit.diagnostics_ if each.severity == "note"] == fit.result_.notes
            assert clone(fit).get_params().keys() == type(fit)().get_params().keys()
            if case["new"] is not None:
                assert_array_equal(fit.predict(case["new"]), case["predicted"])
                assert_allclose(fit.predict_proba(case["new"]), case["votes"], atol=1e-6)
        assert f"{fit.n_clusters_} cluster" in fit.summary()
        assert "consensus" in fit.report(case["X"]).figures


def test_each_release_has_its_files():
    assert {path.name for path in FILES} >= {
        f"{release}.{kind}" for release in ("0.1.0", "0.2.0", "0.3.0") for kind in ("joblib", "pickle.gz")
    }


def test_a_pickle_in_a_later_format_is_refused():
    stored = pickle.dumps(coterie.combine([[0, 0, 1, 1]] * 3, n_clusters=2))
    version = stored.index(b"coterie result\n") + len(b"coterie result\n")
    with pytest.raises(coterie.InputError, match="upgrade coterie"):
        pickle.loads(stored[:version] + b"\x7f" + stored[version + 1 :])
