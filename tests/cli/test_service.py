"""A model after its fit: refitting like it, watching for drift, and streaming."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest

QUICK = ["--members", 4, "--null-tables", 0]
CENTRES = {"a": (0, 0), "b": (20, 0), "c": (-15, 20), "d": (60, 60), "a1": (-1.5, -1.5), "a2": (1.5, 1.5)}


def draw(sizes, seed, spread=1.0):
    kinds = np.repeat(list(sizes), list(sizes.values()))
    points = np.array([CENTRES[kind] for kind in kinds]) + spread * np.random.default_rng(seed).normal(
        size=(len(kinds), 2)
    )
    return kinds, pd.DataFrame(points.round(3), columns=["x", "y"])


@pytest.fixture
def fit(run, tmp_path):
    """Fits drawn groups, and gives the JSON and each group's number."""

    def fit(sizes, seed, *options, spread=1.0):
        kinds, frame = draw(sizes, seed, spread)
        frame.to_csv(tmp_path / "t.csv", index=False)
        result = json.loads(run("cluster", "t.csv", *options, "--json", "-").stdout)
        return result, pd.Series(result["clusters"]).groupby(kinds).agg(lambda c: c.mode()[0]).to_dict()

    return fit


def test_segments_of_equal_size_keep_their_numbers_and_names(fit):
    _, may = fit({"a": 52, "b": 50, "c": 48}, 0, "-k", 3, *QUICK, "--names", "A,B,C", "--model", "may")
    result, june = fit({"c": 53, "a": 49, "b": 48}, 1, "--like", "may")
    assert june == may
    assert result["cluster_names"] == ["A", "B", "C"]
    assert result["cluster_sizes"] == [49, 48, 53]
    assert result["recipe"]["members"] == 4
    assert [result["like"][change] for change in ("new", "gone", "split", "merged")] == [[]] * 4
    assert np.trace(result["like"]["moves"]) == np.sum(result["like"]["moves"]) > 140


@pytest.mark.parametrize("preset", ["auto", "segments", "monti", "de-carvalho"])
def test_the_number_of_a_cluster_that_is_gone_is_not_used_again(run, fit, tmp_path, preset):
    method = ["-k", 3, "--preset", preset, "--members", 20, "--null-tables", 0]
    fit({"a": 50, "b": 40, "c": 30}, 0, *method, "--names", "A,B,C", "--model", "one")
    outputs = ["--report", "r.html", "--with-rows", "--out-dir", "out", "--rules", "r.sql", "--stability", 2]
    result, numbers = fit({"a": 50, "c": 30, "d": 90}, 1, "--like", "one", "--model", "two", *outputs)
    assert numbers == {"a": 1, "c": 3, "d": 4}
    assert (result["like"]["new"], result["like"]["gone"]) == ([4], [2])
    assert result["cluster_sizes"] == [50, 0, 30, 90]
    page = (tmp_path / "r.html").read_text()
    assert "New: cluster 4. Gone: cluster 2." in page
    assert not re.search(r"\bnan\b", page)
    assert pd.read_csv(io.StringIO(run("predict", "two", "t.csv").stdout)).cluster.tolist() == result["clusters"]

    assert fit({"a": 50, "c": 30}, 2, "--like", "two", "-k", 2, "--model", "three")[1] == {"a": 1, "c": 3}
    assert fit({"a": 50, "b": 40, "c": 30}, 3, "--like", "three", "-k", 3)[1] == {"a": 1, "b": 5, "c": 3}


def test_a_refit_tells_of_a_split_and_of_a_merger(run, fit):
    fit({"a": 100, "b": 60}, 0, "-k", 2, *QUICK, "--model", "two", spread=2)
    result, numbers = fit({"a1": 60, "a2": 40, "b": 60}, 1, "--like", "two", "-k", 3, "--model", "three", spread=0.3)
    assert numbers == {"a1": 1, "a2": 3, "b": 2}
    assert (result["like"]["split"], result["like"]["new"]) == ([1], [3])
    assert "Gone: cluster 3. Merged: cluster 1." in run("cluster", "t.csv", "--like", "three", "-k", 2).stderr


def test_drift_is_in_the_json_the_summary_and_the_report(run, fit, tmp_path):
    fit({"a": 300, "b": 200, "c": 100}, 0, "-k", 3, *QUICK, "--model", "model")
    same = run("predict", "model", "t.csv", "--json", "-")
    assert json.loads(same.stdout)["drift"] == {"found": False, "causes": []}
    assert "warning" not in same.stderr
    draw({"a": 300, "c": 100}, 1)[1].to_csv(tmp_path / "new.csv", index=False)
    done = run("predict", "model", "new.csv", "--json", "-", "--report", "r.html")
    cause = json.loads(done.stdout)["drift"]["causes"][0]
    assert (cause["kind"], cause["cluster"], cause["share"]) == ("cluster_share", 2, 0)
    page = (tmp_path / "r.html").read_text()
    for text in done.stderr, page:
        assert "cluster 2 has 0.0% of the rows, against 33.3% in training" in text
    assert "The training markers in this table" in page


COLUMNS = {
    "number": ["1.5", "", "20", "38.25", "NA", "7"],
    "money": ["$1200", "$30", "", "$75000", "$5", "$30"],
    "category": ["red", "Green", "blue", "", "unseen", "green"],
    "rank": ["Disagree", "Agree", "Strongly agree", "Don't know", "", "Agree"],
    "band": ["18-24", "25-64", "65+", "Under 18", "", "70+"],
    "interval": ["[1, 2.5]", "[10, 14]", "[20, 31]", "", "[2, 30]", "15+"],
    "set": ["a;b", "b;c", "c;d", "d", "", "a;unseen"],
    "weighted": ["u:0.1|v:0.9", "u:0.5|v:0.5", "u:0.9|v:0.1", "", "u:1", "w:1"],
    "histogram": ["0..1:0.4|1..3:0.6", "5..6:0.4|6..8:0.6", "10..11:0.5|11..12:0.5", "", "0..12:1", "3..4:1"],
}


@pytest.mark.parametrize("preset", ["auto", "pelka"])
@pytest.mark.parametrize("column", COLUMNS)
def test_a_rows_answer_depends_on_that_row_alone(run, tmp_path, column, preset):
    cells = COLUMNS[column]
    other = (np.arange(45) % 3 * 2 + np.random.default_rng(0).normal(size=45)).round(2)
    training = [cell for cell in cells if cell][:3] * 15
    pd.DataFrame({"answer": training, "other": other}).to_csv(tmp_path / "t.csv", index=False)
    run("cluster", "t.csv", "-k", 3, "--preset", preset, *QUICK, "--model", "model")
    new = pd.DataFrame({"id": list("pqrstu"), "answer": cells, "other": [0.5, 2.5, 1, "", 3, 4]})

    def answers(rows):
        return run("predict", "model", "-", stdin=new.iloc[rows].to_csv(index=False)).stdout.splitlines()[1:]

    together = answers(slice(None))
    assert [answers([row])[0] for row in range(6)] == together
    assert answers([5, 2, 0]) == [together[row] for row in (5, 2, 0)]


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_long_table_streams_and_gives_what_it_gives_at_once(run, fit, tmp_path, with_ids):
    fit({"a": 60, "b": 40}, 0, "-k", 2, *QUICK, "--model", "model")
    kinds, frame = draw({"a": 10_000, "b": 15_000}, 1)
    frame = frame.assign(remark='a "long" remark,\nover two lines ' + "." * 40, kind=kinds)
    if with_ids:
        frame.insert(0, "id", [f"p{i}" for i in range(len(frame))])
    text = "Monthly export\n\n" + frame.to_csv(index=False)
    at_once = run("predict", "model", "-", "--truth", "kind", stdin=text).stdout
    tight = ["--max-memory", "4M"]
    done = run("predict", "model", "-", *tight, "-o", "rows.csv", "--json", "-", stdin=text)
    assert (tmp_path / "rows.csv").read_text() == at_once
    totals = json.loads(done.stdout)
    assert "clusters" not in totals
    assert totals["cluster_sizes"] == [10_000, 15_000]
    appended = pd.read_csv(io.StringIO(run("predict", "model", "-", *tight, "--append", stdin=text).stdout))
    pd.testing.assert_frame_equal(appended[frame.columns], frame, check_dtype=False)

    broken = frame.astype({"x": str})
    broken.loc[24_000, "x"] = "oops"
    refused = run("predict", "model", "-", *tight, "-o", "no.csv", stdin=broken.to_csv(index=False), status=2)
    assert "line 48002" in refused.stderr
    assert not (tmp_path / "no.csv").exists()
