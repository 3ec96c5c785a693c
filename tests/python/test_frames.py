"""A frame of polars or Arrow is read as the same frame of pandas is."""

import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coterie
from coterie import ClusterEnsemble, ClusteringWarning, _tables

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")

GRADES = ["low", "mid", "high"]
KINDS = {
    "arrow": pa.Table.from_pandas,
    "record batch": pa.RecordBatch.from_pandas,
    "polars": lambda frame: pl.from_pandas(frame).with_columns(pl.col("grade").cast(pl.String).cast(pl.Enum(GRADES))),
    "pandas on arrow": lambda frame: pa.Table.from_pandas(frame).to_pandas(types_mapper=pd.ArrowDtype),
}


@pytest.fixture
def frame(mixed):
    random = np.random.default_rng(1)
    drugs = [sorted(random.choice(list("abcde"), random.integers(1, 4), replace=False).tolist()) for _ in range(120)]
    return mixed.reset_index(drop=True).drop(columns="pulse").assign(drugs=[None, *drugs[1:]])


def described(X):
    return [(column.name, column.type, column.cells()) for column in _tables.table_of(_tables.checked(X)).columns]


@pytest.mark.parametrize("kind", KINDS)
def test_names_types_and_labels_are_those_of_pandas(frame, kind):
    other = KINDS[kind](frame)
    assert described(other) == described(frame)
    model = ClusterEnsemble(4, members=6).fit(other)
    assert model.feature_names_in_.tolist() == frame.columns.tolist()
    assert_array_equal(model.confidence_, ClusterEnsemble(4, members=6).fit(frame).confidence_)
    swapped = KINDS[kind](frame.iloc[::-1, ::-1].reset_index(drop=True))
    assert_array_equal(model.assess(swapped).confidence[::-1], model.assess(frame).confidence)


def test_an_absent_polars_column_is_refused(cloud):
    frame = pl.DataFrame(cloud, schema=list("abcde"))
    with pytest.raises(ValueError, match="'c' of the training table is absent"):
        ClusterEnsemble(3, members=4).fit(frame).predict(frame.rename({"c": "z"}))


def test_arrows_stream_interface_will_do(frame):
    assert described(pa.Table.from_pandas(frame).to_reader()) == described(frame)


def test_sets_weights_and_intervals_survive_parquet(mixed, frame, tmp_path):
    whole = frame.assign(pulse=mixed.pulse.array, diet=[{"fish": 1.0}, {"meat": 0.25, "rice": 0.75}] * 60)
    whole.to_parquet(tmp_path / "t.parquet")
    assert described(pd.read_parquet(tmp_path / "t.parquet")) == described(whole)
    whole[["drugs", "diet"]].to_parquet(tmp_path / "t.parquet")
    assert described(pl.read_parquet(tmp_path / "t.parquet")) == described(whole[["drugs", "diet"]])


def test_the_functions_take_polars_too():
    days = pl.DataFrame({"town": ["Ayr", "Ayr", "Ely"], "degrees": [4, 9, 7]})
    assert coterie.aggregate(days, by="town").equals(coterie.aggregate(days.to_pandas(), by="town"))
    runs = pl.DataFrame({"a": [0, 0, 1, 1, -1], "b": ["x", "x", "y", None, "y"]})
    assert coterie.combine(runs, 2).labels.tolist() == [1, 1, 0, 0, 0]
    assert coterie.compare(runs["b"], pa.chunked_array([[5, 5, 6, 5, 6]]))["rand"] == 1


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_columns_that_only_name_the_rows_draw_a_warning_if_they_stay(make, blobs):
    def codes(columns):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ClusteringWarning)
            ClusterEnsemble(3, members=4, as_is=True).fit(make(columns))
        return [str(each.message) for each in caught if each.message.code in ("column_of_codes", "sets_share_nothing")]

    x, numbers = blobs[0][:, 0], np.arange(240)
    assert "'mrn' is clustered, but its whole numbers all differ" in codes({"mrn": 7 * numbers, "x": x})[0]
    assert "'PatientID' is clustered" in codes({"x": x, "PatientID": numbers // 2})[0]
    assert "vectors" in codes({"x": x, "embedding": blobs[0].tolist()})[0]
    assert codes({"age": numbers % 60, "lipid": 7 * numbers, "x": x}) == []
    with pytest.raises(coterie.InputError, match="vectors"):
        ClusterEnsemble(3).fit(make({"x": x, "embedding": blobs[0].tolist()}))


def test_transform_score_and_centres(blobs, cloud, frame):
    X, _ = blobs
    X[0, 0] = np.nan
    model = ClusterEnsemble(3).fit(X)
    assert_allclose(model.cluster_centers_, [np.nanmean(X[model.labels_ == c], axis=0) for c in range(3)])
    assert_array_equal(model.transform(X).argmin(axis=1), model.predict(X))
    assert model.score(X) == pytest.approx((model.assess(X).confidence.mean() - 1 / 3) / (2 / 3))
    assert model.score(X) > ClusterEnsemble(3).fit(cloud).score(cloud) > 0
    named = model.set_output(transform="pandas").transform(X)
    assert named.columns.tolist() == ["clusterensemble0", "clusterensemble1", "clusterensemble2"]
    assert not hasattr(model.fit(frame), "cluster_centers_")
