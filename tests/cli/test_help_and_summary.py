"""What a first-time user reads: the help, the answer to a mistyped option, the summary, and the clusters' names."""

import csv
import io
import json
import re

import pytest


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def blobs(run):
    run("generate", "blobs", "--rows", 60, "-o", "t.csv")
    return "t.csv"


def test_short_help_fits_on_a_screen(run):
    commands = re.search("choose from (.*)", run("?", status=2).stderr)[1].split(", ")
    assert len(commands) >= 10
    for command in ["", *commands]:
        lines = run(*command.split(), "-h").stdout.splitlines()
        assert len(lines) <= 24 and max(map(len, lines)) <= 80, command


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["--k", 3], "no option --k (did you mean -k?)"),
        (["--min_cluster_size=3"], "did you mean --min-cluster-size?"),
        (["--outlier"], "did you mean --outliers?"),
        (["--colour"], "no option --colour; see"),
        (["other.csv"], "too many arguments: other.csv"),
    ],
)
def test_a_mistyped_option_gets_a_suggestion(run, arguments, answer):
    assert answer in run("cluster", "t.csv", *arguments, status=2).stderr


def test_the_summary_gives_the_sizes_and_the_repeatability_in_plain_words(run, blobs):
    done = run("cluster", blobs, "-k", 3, "--members", 8, "--json", "-")
    assert "8 clusterings combined" in done.stderr and "member" not in done.stderr
    assert len(re.findall(r"^ +\d +20 +33\.3% ", done.stderr, re.MULTILINE)) == 3
    assert f"its repeatability is {json.loads(done.stdout)['repeatability']:.2f}" in done.stderr


def test_embeddings_are_described_by_their_typical_texts(run, tmp_path):
    header, *rows = run("generate", "blobs", "--rows", 30, "--features", 64).stdout.splitlines()
    (tmp_path / "t.csv").write_text("\n".join([f"{header},text", *(f"{row},Text {i}" for i, row in enumerate(rows))]))
    options = ["-k", 3, "--members", 4, "--null-tables", 0, "--id", "none"]
    done = run("cluster", "t.csv", *options, "--annotate", "text", "--report", "r.html", "--with-rows")
    assert len(re.findall(r"^Cluster \d: Typical objects are 'Text \d+', ", done.stderr, re.MULTILINE)) == 3
    assert (tmp_path / "r.html").read_text().count("Typical objects are ") == 3


def test_the_model_keeps_the_names_of_the_clusters(run, blobs, tmp_path):
    names = ["Keen", "In a hurry", "=Tired"]
    fit = run("cluster", blobs, "-k", 3, "--members", 8, "--names", ",".join(names), "--model", "m", "--json", "f.json")
    again = run("predict", "m", blobs, "--json", "p.json", "--report", "p.html")
    for done, document in ((fit, "f.json"), (again, "p.json")):
        assert json.loads((tmp_path / document).read_text())["cluster_names"] == names
        found = {row["cluster"]: row["cluster_name"] for row in rows_of(done.stdout)}
        assert found == {"1": "Keen", "2": "In a hurry", "3": "'=Tired"}
        assert re.search(r"^ +2 +20 .* In a hurry$", done.stderr, re.MULTILINE)
    assert "2. In a hurry" in (tmp_path / "p.html").read_text()


def test_a_percentage_is_a_value_of_the_minimum_size(run, blobs, tmp_path):
    def size_in_recipe(*options):
        return json.loads(run("cluster", blobs, *options, "--json", "-").stdout)["recipe"]["min_cluster_size"]

    run("cluster", blobs, "-k", 3, "--members", 4, "--min-cluster-size", "7%", "--json", "r.json")
    assert size_in_recipe("--recipe", "r.json") == "7%"
    assert size_in_recipe("--recipe", "r.json", "--min-cluster-size", 4) == 4
    assert "from 0% to 50%" in run("cluster", blobs, "--min-cluster-size", "60%", status=2).stderr


def test_search_offers_no_option_of_another_preset(run):
    offered = run("search", "--help").stdout
    assert "--noise-share" in offered
    for option in ("--item-chances", "--feature-chances", "--relevance", "--groups", "--prototype-size"):
        assert option not in offered
