"""The option --stability, and the verdict of a run with k given."""

import csv
import json

import pytest

QUICK = ["--preset", "monti", "--base", "kmeans", "--members", 10]


@pytest.fixture
def blobs(run):
    run("generate", "blobs", "--rows", 90, "--features", 8, "-o", "blobs.csv")
    return ["cluster", "blobs.csv", "--truth", "class", *QUICK]


def test_stability_reaches_every_output(run, blobs, tmp_path):
    done = run(*blobs, "-k", "2:6", "--stability", 5, "--json", "result.json", "--report", "report.html")
    result = json.loads((tmp_path / "result.json").read_text())
    stability = result["stability"]
    assert stability["runs"] == 5
    assert len(stability["clusters"]) == result["k"]
    assert min(stability["clusters"]) > 0.9
    assert stability["k"] == {str(result["k"]): 1}
    column = [float(row["stability"]) for row in csv.DictReader(done.stdout.splitlines())]
    assert column == pytest.approx(stability["rows"], abs=1e-4)
    assert "In 5 reruns on 80% of the objects" in done.stderr
    page = (tmp_path / "report.html").read_text()
    assert "How the clusters come back" in page
    assert "Hennig" in page


def test_without_the_option_there_is_no_stability(run, blobs):
    assert "stability" not in run(*blobs, "-k", 3).stdout
    assert "stability" not in json.loads(run(*blobs, "-k", 3, "--json", "-").stdout)


def test_a_shard_refuses_stability(run, blobs):
    done = run(*blobs, "-k", 3, "--stability", 2, "--shard", "1/2", "--save-members", "part", status=2)
    assert "--stability" in done.stderr


def test_the_verdict_is_the_same_for_any_k_and_can_be_skipped(run, blobs):
    def structure(*options):
        return json.loads(run(*blobs, *options, "--json", "-").stdout)["structure"]

    assert structure("-k", 3)["found"] is True
    assert structure("-k", 3) == structure("-k", "2:20")
    assert structure("-k", 3, "--null-tables", 0)["found"] is None


@pytest.mark.parametrize(("name", "found"), [("yes-no", True), ("sets", True), ("random-answers", False)])
def test_verdicts_on_answers(run, shared, name, found):
    truth = ["--truth", "class"] if found else []
    done = run("cluster", shared / f"cases/trust/{name}.csv", *truth, "-k", 3, "--json", "-")
    assert json.loads(done.stdout)["structure"]["found"] is found
