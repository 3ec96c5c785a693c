"""Errors and warnings have codes, and speak of parameters and of numbers from 0."""

import pickle
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import coterie
from coterie import ClusterEnsemble, ClusteringWarning, InputError

NAN = np.nan


def test_an_error_names_parameters_and_counts_rows_from_zero():
    X = [[NAN, NAN], [NAN, NAN], [1, 2], [3, NAN], [NAN, 4], [5, 6], [7, 9]]
    with pytest.raises(InputError, match=r"rows 3 and 4 .* distance='euclidean' .* use distance='gower'") as caught:
        ClusterEnsemble(2, preset="pelka", distance="euclidean").fit(X)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, ValueError)
    assert (copy.code, str(copy)) == ("no_common_feature", str(caught.value))


def test_a_users_own_text_is_left_alone():
    with pytest.raises(InputError, match="log needs values of 0 or more, but 'a --seed b' is -1 in row 0"):
        ClusterEnsemble(2, log=True).fit(pd.DataFrame({"a --seed b": [-1, 2, 3]}))


@pytest.mark.parametrize(
    "call",
    [
        lambda: ClusterEnsemble(3, k_rule="pac").fit(np.eye(5)),
        lambda: ClusterEnsemble(3, max_memory="lots").fit(np.eye(5)),
        lambda: ClusterEnsemble(2).fit([[1e200], [2], [3]]),
        lambda: ClusterEnsemble(2).fit(pd.DataFrame({"x": [*map(str, range(20)), "old"]})),
        lambda: ClusterEnsemble(2).fit(pd.DataFrame({"x_min": [1, 5, 2], "x_max": [2, 3, 4]})),
        lambda: coterie.aggregate(pd.DataFrame({"g": [1, 2], "x": [1, 2]}), "g", bins=-1),
        lambda: coterie.generate("smiley", features=3),
    ],
)
def test_no_flag_reaches_python(call):
    with pytest.raises(InputError) as caught:
        call()
    assert "--" not in str(caught.value) and " -k" not in str(caught.value)
    assert caught.value.code != "unclassified"


def test_warnings_can_be_told_apart_and_filtered_by_code(blobs):
    X = pd.DataFrame(np.vstack([blobs[0], [NAN] * 4])).assign(day=pd.date_range("2020-01-01", periods=241))
    X = X.rename(columns=str)
    with pytest.warns(ClusteringWarning) as caught:
        model = ClusterEnsemble(3).fit(X)
    given = [(each.message.code, "warning", str(each.message)) for each in caught]
    assert given == [each for each in model.diagnostics_ if each.severity == "warning"]
    assert {"column_left_out", "blank_rows"} <= {code for code, _, _ in given}
    assert pickle.loads(pickle.dumps(model)).result_.diagnostics == model.diagnostics_

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ClusteringWarning.of("blank_rows"))
        ClusterEnsemble(3).fit(X)
    assert [each.message.code for each in caught] == [code for code, _, _ in given if code != "blank_rows"]
    assert pickle.loads(pickle.dumps(caught[0].message)).code == caught[0].message.code


def test_a_model_of_the_command_line_keeps_its_missing_codes(run, blobs, tmp_path):
    frame = pd.DataFrame(blobs[0], columns=list("abcd")).assign(site=["east", "west", "refused"] * 80)
    frame.loc[::5, "a"] = 99
    frame.to_csv(tmp_path / "t.csv", index=False)
    run("cluster", "t.csv", "-k", 3, "--missing", "99,refused", "--model", "m")
    ClusterEnsemble.load(tmp_path / "m").save(tmp_path / "again")
    model = ClusterEnsemble.load(tmp_path / "again")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        expected = model.assess(frame.replace({99: NAN, "refused": None}))
        for given in (frame, frame.astype({"site": "category"}), frame.astype(str)):
            for part, wanted in zip(model.assess(given), expected, strict=True):
                assert_array_equal(part, wanted)


def test_the_summary_counts_clusters_from_zero_and_names_no_flag(blobs):
    text = ClusterEnsemble((2, 5), members=8, null_tables=0).fit(blobs[0]).summary()
    assert text.startswith("3 clusters in 240 objects by 4 features")
    assert "\nCluster 0: " in text and "Cluster 3" not in text
    assert "Result.levels has their labels" in text and "--" not in text


def test_a_saved_model_keeps_the_names_of_its_clusters(blobs, tmp_path):
    model = ClusterEnsemble(3, members=4, null_tables=0).fit(blobs[0])
    with pytest.raises(InputError, match="names has 2 names for 3 clusters"):
        model.save(tmp_path / "m", names=["a", "b"])
    model.save(tmp_path / "m", names=["a", "b", "c"])
    assert ClusterEnsemble.load(tmp_path / "m").cluster_names_ == ["a", "b", "c"]


def test_the_help_lists_every_parameter_once_and_in_groups():
    entries = re.findall(r"^(\w*[a-z]) : ", ClusterEnsemble.__doc__, re.MULTILINE)
    assert sorted(entries) == sorted(ClusterEnsemble().get_params())
    # Notebooks warn of any section that numpydoc does not know.
    assert re.search(r"\nOther Parameters\n-+\nlog : ", ClusterEnsemble.__doc__)
