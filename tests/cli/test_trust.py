"""Outliers, associations and the warnings about what the clusters follow, from the command line."""

import csv
import io
import json

import numpy as np
import pytest
from scipy import stats


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def codes_of(done):
    return {diagnostic["code"] for diagnostic in json.loads(done.stdout)["diagnostics"]}


def save(path, columns):
    lines = [",".join(map(str, row)) for row in zip(*columns.values(), strict=True)]
    path.write_text("\n".join([",".join(columns), *lines]))


def save_towns(path, seed=0, scattered=150):
    """Towns of 400, 400, 60 and 40 points, and then the scattered points."""
    random = np.random.default_rng(seed)
    town = np.repeat(range(4), [400, 400, 60, 40])
    places = np.array([[0, 0], [10, 0], [0, 10], [10, 10]])[town] + 0.7 * random.standard_normal((900, 2))
    x, y = np.vstack([places, random.uniform(-8, 18, (scattered, 2))]).round(3).T
    save(path, {"x": x, "y": y})
    return town


@pytest.mark.parametrize("seed", range(2))
def test_scattered_points_get_no_cluster_and_leave_the_towns_alone(run, tmp_path, seed):
    town = save_towns(tmp_path / "towns.csv", seed)
    rows = rows_of(run("cluster", "towns.csv", "--outliers", "--seed", seed, "--null-tables", 0).stdout)
    labels = np.array([int(row["cluster"] or 0) for row in rows])
    assert set(labels) == {0, 1, 2, 3, 4}
    assert np.mean(labels[900:] == 0) > 0.75
    assert np.mean(labels[:900] == 0) < 0.02
    assert all(len(set(labels[:900][town == t]) - {0}) == 1 for t in range(4))
    assert all((float(row["outlier_score"]) > 1) == (row["cluster"] == row["confidence"] == "") for row in rows)


@pytest.mark.parametrize("seed", range(2))
def test_scattered_points_do_not_decide_the_clusters_without_the_option(run, tmp_path, seed):
    town = save_towns(tmp_path / "towns.csv", seed)
    found = json.loads(run("cluster", "towns.csv", "-k", 4, "--null-tables", 0, "--json", "-").stdout)
    labels, confidence = np.array(found["clusters"]), np.array(found["confidence"])
    assert set(labels) == {1, 2, 3, 4}
    assert len(set(zip(town, labels[:900], strict=True))) == 4
    assert np.mean(confidence[900:] <= 0.25) > 0.75 and np.mean(confidence[:900] <= 0.25) < 0.02


def test_many_outliers_earn_a_warning_in_a_table_that_is_taken_as_it_is(run, tmp_path):
    for scattered in (0, 150):
        save_towns(tmp_path / "towns.csv", scattered=scattered)
        done = run("cluster", "towns.csv", "-k", 4, "--as-is", "--null-tables", 0, "--json", "-")
        assert ("many_outliers" in codes_of(done)) == ("--outliers" in done.stderr) == (scattered > 0)
        assert "outlier_score" not in json.loads(done.stdout)


def test_a_gross_outlier_has_no_effect_on_the_other_rows(run, tmp_path):
    run("generate", "blobs", "--rows", 150, "--features", 6, "-o", "clean.csv")
    text = (tmp_path / "clean.csv").read_text()
    (tmp_path / "slip.csv").write_text(text + "1e4," + text.splitlines()[1].split(",", 1)[1] + "\n")
    clean = rows_of(run("cluster", "clean.csv", "-k", 3, "--truth", "class").stdout)
    *others, slip = rows_of(run("cluster", "slip.csv", "-k", 3, "--truth", "class", "--outliers").stdout)
    assert slip["cluster"] == ""
    assert [(row["cluster"], row["confidence"]) for row in others] == [(r["cluster"], r["confidence"]) for r in clean]


def test_a_model_shards_and_a_recipe_repeat_the_outliers_of_the_fit(run, tmp_path):
    save_towns(tmp_path / "towns.csv")
    job = ("cluster", "towns.csv", "-k", 4, "--outliers")
    fit = run(*job, "--model", "m", "--json", "fit.json", "--report", "page.html", "--out-dir", "tables").stdout
    predicted = rows_of(run("predict", "m", "towns.csv").stdout)
    # A model has means in the place of the reference rows, so it may take in an outlier that is near the limit.
    for row, fitted in zip(predicted, rows_of(fit), strict=True):
        assert (float(row["outlier_score"]) > 1) == (row["cluster"] == "")
        assert (row["cluster"] == "") == (fitted["cluster"] == "") or 1 < float(fitted["outlier_score"]) < 1.5
    assert sum(row["cluster"] == "" for row in predicted) >= 0.98 * fit.count(",,")
    for part in (1, 2):
        run(*job, "--shard", f"{part}/2", "--save-members", f"{part}.shard")
    assert run("combine", "1.shard", "2.shard").stdout == fit
    assert run("cluster", "towns.csv", "--recipe", "fit.json", "--threads", 1).stdout == fit
    assert "Outliers were set aside before the clustering" in (tmp_path / "page.html").read_text()


def test_associations_match_scipy_in_every_output(run, tmp_path):
    random = np.random.default_rng(0)
    group = np.arange(120) % 3
    age, batch = (50 + 3 * group + 8 * random.standard_normal(120)).round(), random.integers(1, 5, 120)
    x, y = 20 * np.array([group == 1, group == 2]) + random.standard_normal((2, 120))
    save(tmp_path / "t.csv", {"x": x, "y": y, "age": age, "batch": batch})
    outputs = ("--out-dir", "tables", "--report", "page.html", "--json", "-")
    result = json.loads(run("cluster", "t.csv", "-k", 3, "--annotate", "age,batch", *outputs).stdout)
    found = {test["name"]: test for test in result["associations"]}
    clusters = np.array(result["clusters"])
    counts = stats.contingency.crosstab(batch, clusters).count
    p_values = [stats.kruskal(*(age[clusters == c] for c in (1, 2, 3))).pvalue, stats.chi2_contingency(counts).pvalue]
    tests = [found["age"], found["batch"]]
    assert [test["test"] for test in tests] == ["kruskal-wallis", "chi-squared"]
    assert [test["p_value"] for test in tests] == pytest.approx(p_values)
    assert [test["p_adjusted"] for test in tests] == pytest.approx(stats.false_discovery_control(p_values))
    assert found["batch"]["effect"] == pytest.approx(stats.contingency.association(counts))
    for row in (rows := rows_of((tmp_path / "tables/associations.csv").read_text())):
        assert float(row["p_adjusted"]) == found[row["name"]]["p_adjusted"]
    assert len(rows) == 2
    assert "The clusters differ in “age”" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("fault", "words"), [("sex", "the annotation 'sex'"), ("depth", "rows' totals"), ("none", "")])
def test_clusters_that_are_only_sex_or_depth_earn_a_warning(run, tmp_path, fault, words, seed):
    random = np.random.default_rng(seed)
    subtype, odd = np.arange(60) % 3, np.arange(60) % 2
    logs = (
        random.normal(7, 1.5, 100) + random.normal(0, 0.4, (60, 100)) + 2 * (np.arange(100) // 10 == subtype[:, None])
    )
    if fault == "sex":
        logs[:, -10:] -= 7 * odd[:, None]
    if fault == "depth":
        logs += 2.5 * odd[:, None]
    genes = {f"g{j}": column for j, column in enumerate(np.exp2(logs).round().T)}
    save(tmp_path / "t.csv", genes | {"sex": np.array(["F", "M"])[odd if fault == "sex" else np.arange(60) // 30]})
    options = (
        "--log",
        "--center",
        "--preset",
        "pelka",
        "--scale",
        "none",
        "-k",
        3 if fault == "none" else 2,
        "--annotate",
        "sex",
        "--null-tables",
        0,
    )
    done = run("cluster", "t.csv", *options, "--json", "-")
    assert words in done.stderr
    assert sum(code.startswith("clusters_follow") for code in codes_of(done)) == (fault != "none")


def test_a_code_for_missing_values_is_named_until_it_is_declared(run, tmp_path):
    random = np.random.default_rng(0)
    bmi = np.where(np.arange(100) % 12 == 0, 999, random.normal(26, 3, 100).round(1))
    save(tmp_path / "t.csv", {"age": random.integers(20, 70, 100), "bmi": bmi})
    assert "mark it as missing with --missing 999" in run("cluster", "t.csv", "-k", 2, "--as-is").stderr
    assert run("cluster", "t.csv", "-k", 2).stdout == run("cluster", "t.csv", "-k", 2, "--missing", 999).stdout
    assert "likely_missing_code" not in codes_of(run("cluster", "t.csv", "-k", 2, "--missing", 999, "--json", "-"))


def test_combine_tests_its_annotations(run, tmp_path):
    groups = np.arange(60) % 3
    save(tmp_path / "labels.csv", {"a": groups, "b": groups, "c": groups[::-1], "batch": np.array(list("xyz"))[groups]})
    done = run("combine", "labels.csv", "-k", 3, "--annotate", "batch", "--out-dir", "out", "--json", "-")
    assert "clusters_follow_annotation" in codes_of(done)
    assert [row["name"] for row in rows_of((tmp_path / "out/associations.csv").read_text())] == ["batch"]


@pytest.mark.parametrize("seed", range(5))
def test_texts_that_fit_no_topic_are_outliers_in_the_fit_and_in_its_model(run, tmp_path, seed):
    """Stray texts come in loosely related fours, and a third of each vector is what all texts have in common."""
    random = np.random.default_rng(seed)
    common, topics, themes = (random.normal(size=(count, 96)) for count in (1, 12, 15))
    on_topic = topics[np.arange(360) % 12] + random.uniform(0.5, 0.8, (360, 1)) * random.normal(size=(360, 96))
    strays = 0.6 * themes[np.arange(60) % 15] + random.normal(size=(60, 96))

    def set_aside(vectors, *command):
        np.save(tmp_path / "v.npy", vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
        return np.array(json.loads(run(*command, "v.npy", "--json", "-").stdout)["outlier_score"]) > 1

    fit = ["cluster", "-k", 12, "--preset", "single-method", "--null-tables", 0, "--outliers", "--model", "m.model"]
    for command in (fit, ["predict", "m.model"]):
        found = set_aside(np.vstack([on_topic, strays]) + 0.8 * common, *command)
        assert found[360:].mean() > 0.9 and found[:360].mean() < 0.02
    assert not set_aside(random.normal(size=(300, 96)), *fit).any()
