"""Weights, the preset segments, typing rules, and what compare, combine and aggregate add for them."""

import io
import json
import sqlite3

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

QUICK = ["--preset", "hadjitodorov", "--members", 20, "--null-tables", 0]
SEGMENTS = ["--preset", "segments", "--members", 4]
UNTESTED = [*SEGMENTS, "--null-tables", 0]


def result_of(run, *arguments):
    return json.loads(run("cluster", *arguments, "--json", "-").stdout)


def in_sqlite(rule, frame):
    database = sqlite3.connect(":memory:")
    frame.to_sql("people", database, index=False)
    clusters = [row[0] for row in database.execute(f"SELECT {rule} FROM people ORDER BY rowid")]
    database.close()
    return np.array(clusters)


def test_whole_weights_give_the_shares_and_profiles_of_repeated_rows(run, tmp_path):
    draw = np.random.default_rng(0)
    kind = np.repeat([0, 1, 2], [45, 25, 10])
    lower = (20 * kind + draw.normal(size=80)).round(2)
    frame = pd.DataFrame({"x": lower, "y": (15 * (kind == 1) + draw.normal(size=80)).round(2)})
    frame = frame.assign(
        span_min=lower,
        span_max=lower + draw.integers(1, 4, 80),
        tone=draw.choice(["a", "b"], 80),
        w=draw.integers(1, 5, 80),
    )
    frame.loc[3, "y"] = np.nan
    frame.to_csv(tmp_path / "weighted.csv", index=False)
    frame.loc[frame.index.repeat(frame.w)].drop(columns="w").to_csv(tmp_path / "repeated.csv", index=False)
    method = ["-k", 3, *UNTESTED, "--annotate", "tone"]
    weighted = result_of(run, "weighted.csv", "--weights", "w", *method, "--out-dir", "a")
    repeated = result_of(run, "repeated.csv", *method, "--out-dir", "b")
    assert np.repeat(weighted["clusters"], frame.w).tolist() == repeated["clusters"]
    assert weighted["cluster_shares"] == pytest.approx(repeated["cluster_shares"])
    assert weighted["cluster_descriptions"] == repeated["cluster_descriptions"]
    a, b = (pd.read_csv(tmp_path / folder / "profiles.csv") for folder in "ab")
    a = a.query("statistic not in ['count', 'missing']").replace({"statistic": {"weight": "count"}})
    b = b.query("statistic != 'missing'")
    pd.testing.assert_frame_equal(a.reset_index(drop=True), b.reset_index(drop=True), rtol=1e-9)


@pytest.mark.parametrize(
    "preset", ["auto", "segments", "hadjitodorov", "pelka", "monti", "de-carvalho", "single-method"]
)
def test_weights_shape_the_fit_of_every_preset(run, tmp_path, preset):
    """Three groups in a row. The border falls in the wide space unless the group beyond it hardly counts."""
    draw = np.random.default_rng(1)
    group = np.repeat([0, 1, 2], 30)
    points = np.array([0, 10, 30])[group, None] + draw.normal(size=(90, 2))
    frame = pd.DataFrame(points, columns=["x", "y"]).assign(w=np.where(group == 2, 1e-4, 1))
    frame.to_csv(tmp_path / "t.csv", index=False)
    method = ["t.csv", "-k", 2, "--preset", preset, "--null-tables", 0]
    method += {
        "monti": ["--distance", "euclidean", "--members", 30],
        "pelka": ["--members", 30, "--random-k", "2:4"],
    }.get(preset, [])
    plain = np.array(result_of(run, *method, "--ignore", "w")["clusters"])
    weighted = np.array(result_of(run, *method, "--weights", "w")["clusters"])
    assert len(set(plain[:60])) == 1
    assert adjusted_rand_score(group[:60], weighted[:60]) == 1


@pytest.mark.parametrize(("cell", "words"), [("-2", "'w' in row 2 is -2"), ("", "'w' in row 2 is missing")])
def test_a_bad_weight_is_named(run, tmp_path, cell, words):
    (tmp_path / "t.csv").write_text(f"x,w\n1.5,1\n2,{cell}\n9,1\n")
    assert words in run("cluster", "t.csv", "--weights", "w", status=2).stderr


def test_a_feature_called_weight_earns_a_note(run, root):
    survey = [root / "examples/survey.csv", "-k", 2, *QUICK]
    assert "'weight' is clustered as a feature" in run("cluster", *survey).stderr
    assert "is clustered as a feature" not in run("cluster", *survey, "--weights", "weight").stderr


def test_weighted_shards_give_the_result_of_one_run(run, root):
    survey = [root / "examples/survey.csv", "-k", 3, *QUICK, "--weights", "weight"]
    for part in (1, 2):
        run("cluster", *survey, "--shard", f"{part}/2", "--save-members", f"{part}.shard")
    joined, whole = json.loads(run("combine", "1.shard", "2.shard", "--json", "-").stdout), result_of(run, *survey)
    assert (joined["clusters"], joined["cluster_shares"]) == (whole["clusters"], whole["cluster_shares"])


def test_the_least_size_can_be_a_percentage_of_the_weights(run, tmp_path):
    group = np.repeat([0, 1, 2], 20)
    frame = pd.DataFrame({"x": 10 * group + np.linspace(0, 1, 60), "w": np.where(group == 2, 0.25, 1)})
    frame.to_csv(tmp_path / "t.csv", index=False)
    method = ["t.csv", "-k", 3, "--preset", "single-method", "--null-tables", 0, "--min-cluster-size", "20%"]
    assert result_of(run, *method, "--ignore", "w")["k"] == 3
    weighted = result_of(run, *method, "--weights", "w")
    assert (weighted["k"], weighted["recipe"]["min_cluster_size"]) == (2, "20%")
    assert "of at least 20% of the objects" in " ".join(weighted["warnings"])
    run("cluster", *method, "--weights", "w", "--shard", "1/1", "--save-members", "1.shard")
    assert json.loads(run("combine", "1.shard", "--json", "-").stdout)["clusters"] == weighted["clusters"]


@pytest.mark.parametrize("seed", range(3))
def test_segments_withstand_skew_losses_and_outliers(run, tmp_path, seed):
    draw = np.random.default_rng(seed)
    kind = draw.integers(0, 3, 600)
    spend = 10.0 ** (kind + draw.normal(1, 0.2, 600))
    profit = np.array([-40, 30, 0])[kind] + draw.normal(0, 6, 600)
    spend[0], profit[1], profit[2] = 1e8, -1e6, 1e6
    pd.DataFrame({"spend": spend, "profit": profit}).to_csv(tmp_path / "t.csv", index=False)
    result = result_of(run, "t.csv", "-k", 3, *UNTESTED, "--seed", seed, "--model", "m")
    assert adjusted_rand_score(kind, result["clusters"]) > 0.9
    predicted = json.loads(run("predict", "m", "t.csv", "--json", "-").stdout)
    assert predicted["clusters"] == result["clusters"]
    assert predicted["cluster_descriptions"] == result["cluster_descriptions"]
    assert predicted["training_shares"] == result["cluster_shares"]


def test_segments_of_a_continuum_keep_their_size_and_say_what_they_are(run, tmp_path):
    pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2))).add_prefix("x").to_csv(tmp_path / "t.csv", index=False)
    result = result_of(run, "t.csv", "-k", 6, *SEGMENTS, "--min-cluster-size", "14%")
    assert result["k"] == 6
    assert min(result["cluster_shares"]) >= 0.14
    assert "one_continuum" in {diagnostic["code"] for diagnostic in result["diagnostics"]}


def test_segments_choose_the_number_of_clear_groups(run):
    run("generate", "blobs", "--rows", 400, "--clusters", 4, "--features", 5, "-o", "t.csv")
    result = result_of(run, "t.csv", "--truth", "class", "--preset", "segments", "--members", 10)
    assert result["k"] == 4
    assert "one_continuum" not in {diagnostic["code"] for diagnostic in result["diagnostics"]}


def test_real_customers_get_stable_segments_that_predict_spending(run, shared, tmp_path):
    may, june = (pd.read_csv(shared / f"data/people/customers-{month}.csv") for month in ("may", "june"))
    method = [shared / "data/people/customers-may.csv", "-k", 5, *UNTESTED]
    first, second = result_of(run, *method, "--rules", "rule.sql"), result_of(run, *method, "--seed", 1)
    assert first["k"] == 5
    assert min(first["cluster_shares"]) >= 0.05
    assert adjusted_rand_score(first["clusters"], second["clusters"]) >= 0.95
    added = june.monetary - may.monetary
    assert added.groupby(first["clusters"]).transform("mean").var() >= 0.065 * added.var()
    rule = (tmp_path / "rule.sql").read_text()
    assert rule.count("WHEN") - rule.count("THEN NULL") + 1 <= 10
    assert np.mean(in_sqlite(rule, may) == first["clusters"]) >= 0.9


TEXTS = ["it's", 'say "no"', "x'); DROP TABLE people; --"]


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (TEXTS, []),
        (["Under $25,000", "$25,000-$49,999", "$50,000 or more"], []),
        (["Disagree", "Neither agree nor disagree", "Agree"], []),
        (["5%_off;new", "50 off;it's", "it's;new"], ["--types", "1=set"]),
        ([10.5, 200, -1], ["--missing", "-1"]),
        ([10.5, 200, None], []),
    ],
)
def test_the_rule_gives_the_clusters_in_sqlite(run, tmp_path, cells, options):
    """The second column tells only the third group from the others, so the rule must ask about the first."""
    kind = np.repeat([0, 1, 2], [30, 20, 10])
    frame = pd.DataFrame({'the "odd" one\'s': [cells[i] for i in kind], "other": np.where(kind == 2, 50.5, 0)})
    frame.to_csv(tmp_path / "t.csv", index=False)
    done = run("cluster", "t.csv", "-k", 3, *UNTESTED, *options, "--rules", "rule.sql")
    assert pd.read_csv(io.StringIO(done.stdout)).cluster.tolist() == (kind + 1).tolist()
    assert "has 3 leaves and agrees with the clusters on 100.0%" in done.stderr
    assert in_sqlite((tmp_path / "rule.sql").read_text(), frame).tolist() == (kind + 1).tolist()


def test_the_rule_says_which_number_has_which_name(run, tmp_path):
    frame = pd.DataFrame({"x": np.repeat([0.5, 9.5], [30, 20])})
    frame.to_csv(tmp_path / "t.csv", index=False)
    run("cluster", "t.csv", "-k", 2, *UNTESTED, "--names", "Low,Very\nhigh", "--rules", "rule.sql")
    rule = (tmp_path / "rule.sql").read_text()
    assert rule.startswith("-- Cluster 1 is Low.\n-- Cluster 2 is Very high.\n")
    assert in_sqlite(rule, frame).tolist() == [1] * 30 + [2] * 20


def test_the_rules_agreement_is_that_on_new_rows(run, tmp_path):
    """On noise in many features a tree fits its own rows far better than others."""
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 60))).add_prefix("x")
    frame.to_csv(tmp_path / "t.csv", index=False)
    done = run("cluster", "t.csv", "-k", 3, *UNTESTED, "--rules", "rule.sql")
    own = np.mean(
        in_sqlite((tmp_path / "rule.sql").read_text(), frame) == pd.read_csv(io.StringIO(done.stdout)).cluster
    )
    assert float(done.stderr.split("clusters on ")[1].split("%")[0]) < 100 * own - 15


def test_compare_shows_who_moved(run, tmp_path):
    (tmp_path / "t.csv").write_text("before,after\n10,b\n10,b\n10,a\n2,a\n2,\n")
    table = run("compare", "t.csv", "--cross-table").stdout.split("\n\n")[1]
    assert table == "a \\ b  a  b  all\n2      1  0    1\n10     1  2    3\nall    2  2    4\n"
    crossed = json.loads(run("compare", "t.csv", "--cross-table", "--json", "-").stdout)["cross_table"]
    assert crossed == {"rows": ["2", "10"], "columns": ["a", "b"], "counts": [[1, 0], [1, 2]]}


def test_a_heavy_member_outvotes_two_light_ones(run, tmp_path):
    (tmp_path / "t.csv").write_text("p,q,r\n" + "a,a,a\n" * 3 + "a,a,b\n" + "b,b,b\n" * 2)

    def clusters(*options):
        return json.loads(run("combine", "t.csv", "-k", 2, *options, "--json", "-").stdout)["clusters"]

    assert clusters() == [1, 1, 1, 1, 2, 2]
    assert clusters("--member-weights", "0.1,0.1,0.8") == [1, 1, 1, 2, 2, 2]
    assert "2 weights for 3 clusterings" in run("combine", "t.csv", "--member-weights", "1,2", status=2).stderr


def test_aggregate_agrees_with_pandas_on_several_keys_quantiles_and_counts(run, root):
    path = root / "examples/weather.csv"
    done = run("aggregate", path, "--by", "town,year", "--quantiles", "0.1:0.9", "--count", "--ignore", "climate")
    objects = pd.read_csv(io.StringIO(done.stdout))
    groups = pd.read_csv(path).groupby(["town", "year"], sort=False).wind
    assert objects.id.tolist() == [f"{town} / {year}" for town, year in groups.size().index]
    np.testing.assert_allclose(objects[["wind_min", "wind_max"]], groups.quantile([0.1, 0.9]).unstack())
    assert objects["count"].tolist() == groups.size().tolist()
