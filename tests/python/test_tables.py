"""Arrays and frames, as the library comes to see them."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import coterie
from coterie import ClusterEnsemble, _core, _tables


def labels(X):
    return ClusterEnsemble(5, members=4).fit_predict(X)


def table(X):
    return _core.Table(_tables.sources_of(_tables.checked(X)))


def unaligned(X):
    return np.frombuffer(b"\0" + X.tobytes(), offset=1).reshape(X.shape)


LAYOUTS = [np.asfortranarray, lambda X: np.repeat(X, 2, axis=1)[:, ::2], lambda X: X[::-1].copy()[::-1], pd.DataFrame]


@pytest.mark.parametrize("layout", [*LAYOUTS, unaligned, lambda X: X.astype(">f8"), np.ndarray.tolist])
def test_the_layout_makes_no_difference(cloud, layout):
    assert_array_equal(labels(layout(cloud)), labels(cloud))


@pytest.mark.parametrize("layout", [np.ascontiguousarray, *LAYOUTS])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_floats_are_read_in_place(layout, dtype):
    X = layout(np.random.default_rng(0).normal(size=(20_000, 8)).astype(dtype))
    tracemalloc.start()
    borrowed = table(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 8
    getattr(X, "iloc", X)[3, 2] = 42
    assert borrowed.columns[2].values()[3] == 42


@pytest.mark.parametrize("parameters", [{}, {"base": "pam"}, {"preset": "monti"}])
def test_a_fit_does_not_depend_on_the_array_afterwards(cloud, parameters):
    X = cloud.copy()
    model = ClusterEnsemble(3, members=10, **parameters).fit(X)
    before = model.predict_proba(cloud)
    X[:] = 0
    assert_array_equal(model.predict_proba(cloud), before)


def test_masked_cells_are_missing(cloud):
    assert_array_equal(labels(np.ma.masked_greater(cloud, 2)), labels(np.where(cloud > 2, np.nan, cloud)))


def test_a_message_numbers_a_row_as_python_does():
    table = np.random.default_rng(0).normal(size=(40, 3))
    table[7] = np.nan
    with pytest.warns(UserWarning, match="the first is row 7"):
        ClusterEnsemble(2, members=4, null_tables=0).fit(table)


def test_a_row_with_no_value_gets_no_cluster(cloud):
    cloud[7] = np.nan
    with pytest.warns(coterie.ClusteringWarning, match="no value at all"):
        model = ClusterEnsemble(3, members=10).fit(cloud)
    assert np.flatnonzero(model.labels_ == -1).tolist() == [7]


def test_infinity_is_refused_in_fit_and_predict(cloud):
    model = ClusterEnsemble(3, members=10).fit(cloud)
    cloud[7, 1] = np.inf
    for use in (model.predict, model.fit):
        with pytest.raises(ValueError, match="x2"):
            use(cloud)


def test_each_dtype_gives_its_type_of_column():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None, 3], "Int64"),
            "boxed": pd.Series([1.5, None, 2], dtype=object),
            "flag": pd.array([True, None, False], "boolean"),
            "country": pd.Categorical(["NA", None, "ZA"]),
            "grade": pd.Categorical(["high", None, "low"], ["low", "high"], ordered=True),
            "word": ["b", None, "a"],
            "span": pd.arrays.IntervalArray.from_tuples([(0, 1), None, (2, 5)]),
            "typed": ["[0, 1]", None, "[2, 5]"],
            "t_min": [0, None, 2],
            "t_max": [1, None, 5],
            "tags": [{"b", "a"}, None, ["b"]],
            "mix": [{"a": 1, "b": 3}, None, {"b": 1}],
        }
    )
    assert {column.name: (column.type, *column.cells()) for column in table(frame).columns} == {
        "count": ("numeric", "1", "", "3"),
        "boxed": ("numeric", "1.5", "", "2"),
        "flag": ("categorical", "True", "", "False"),
        "country": ("categorical", "NA", "", "ZA"),
        "grade": ("ordinal", "high", "", "low"),
        "word": ("categorical", "b", "", "a"),
        "span": ("interval", "[0, 1]", "", "[2, 5]"),
        "typed": ("interval", "[0, 1]", "", "[2, 5]"),
        "t": ("interval", "[0, 1]", "", "[2, 5]"),
        "tags": ("set", "{a, b}", "", "{b}"),
        "mix": ("weighted-set", "a:0.25|b:0.75", "", "b:1"),
    }


def test_dates_and_free_text_are_left_out_aloud(mixed):
    wider = mixed.assign(seen=pd.date_range("2020-01-01", periods=len(mixed)), name="Dr " + mixed.index)
    with pytest.warns(coterie.ClusteringWarning) as caught:
        assert_array_equal(labels(wider), labels(mixed))
        notes = ClusterEnsemble(2, members=4, null_tables=0).fit(wider).result_.notes
    assert "'seen'" in str(caught[0].message)
    assert any("'name'" in note for note in notes)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame({"a": ["1", "2", "oops", "4"]}), "row 2, column 'a': 'oops' is not a number"),
        (pd.DataFrame({"a_min": [1, 5], "a_max": [2, 3]}), "row 1, column 'a_min': the interval is reversed"),
        (pd.DataFrame({"a": [{"x"}, "y"]}), "row 1, column 'a': 'y' is not a set"),
        (pd.DataFrame({"a": [{"x": 1}, {"x": -1}]}), "row 1, column 'a'"),
        (pd.DataFrame({"a": [1j, 2]}), "complex"),
        (pd.DataFrame([[1, 2], [3, 4]], columns=["a", "a"]), "'a'"),
        (pd.DataFrame({"a": [1.0]}), "at least 2 rows"),
        (pd.DataFrame(index=[1, 2]), "no feature"),
    ],
)
def test_a_bad_frame_is_refused_by_cell(frame, message):
    with pytest.raises(ValueError, match=message):
        ClusterEnsemble(2).fit(frame)


def test_predict_matches_columns_and_categories_by_name(mixed):
    model = ClusterEnsemble(3, members=4).fit(mixed)
    expected = model.predict_proba(mixed)
    shuffled = mixed.iloc[::-1, ::-1].assign(extra=1.0).astype({"site": object, "grade": object, "ward": "category"})
    assert_array_equal(model.predict_proba(shuffled)[::-1], expected)
    assert_array_equal(model.predict_proba(mixed.iloc[[4]]), expected[[4]])
    with pytest.warns(coterie.ClusteringWarning, match="'south'"):
        model.predict(mixed.assign(site="south"))
    with pytest.raises(ValueError, match="'dose'"):
        model.predict(mixed.drop(columns="dose"))


def test_an_array_is_matched_by_position(cloud):
    frame = pd.DataFrame(cloud, columns=list("edcba"))
    model = ClusterEnsemble(3, members=4).fit(frame)
    with pytest.warns(UserWarning, match="feature names"):
        assert_array_equal(model.predict(cloud), model.predict(frame))
