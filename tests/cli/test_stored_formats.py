"""Files that an earlier release stored must keep opening, whole. The fixtures are never made again."""

import csv
import io
import json
import subprocess

import pytest

PRESETS = ["auto", "hadjitodorov", "pelka", "monti", "de-carvalho"]


@pytest.fixture
def folder(root):
    return root / "tests/fixtures/format-1"


def assert_same_answer(output, expected):
    """Confidence and scores may move in their last digits on another instruction set."""
    found, wanted = (list(csv.DictReader(io.StringIO(text))) for text in (output, expected.read_text()))
    assert len(found) == len(wanted) == 36
    for row, stored in zip(found, wanted, strict=True):
        for name in {"confidence", "outlier_score"} & stored.keys():
            expected_number = pytest.approx(float(stored.pop(name) or "nan"), abs=0.002, rel=0.002, nan_ok=True)
            assert float(row.pop(name) or "nan") == expected_number, expected.name
        assert row == stored, expected.name


@pytest.mark.parametrize("preset", PRESETS)
def test_a_model_of_format_1_predicts_as_it_did(run, folder, preset):
    done = run("predict", folder / f"{preset}.model", folder / "table.tsv")
    assert_same_answer(done.stdout, folder / f"{preset}.csv")


def test_members_and_shards_of_format_1_combine_as_they_did(run, folder):
    assert_same_answer(run("combine", folder / "members.csv", "-k", 3).stdout, folder / "combined.csv")
    assert_same_answer(run("combine", folder / "1.shard", folder / "2.shard").stdout, folder / "joined.csv")


@pytest.mark.parametrize("version", [2, 3])
def test_the_files_of_a_later_format_give_what_they_gave(program, root, version):
    folder = root / f"tests/fixtures/format-{version}"
    cases = json.loads((folder / "cases.json").read_text())
    assert {f"{model.stem}.csv" for model in folder.glob("*.model")} < cases.keys()
    for expected, command in cases.items():
        done = subprocess.run([program, *command.split()], cwd=folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        assert_same_answer(done.stdout, folder / expected)


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_recipe_is_read_whole(run, root, version):
    tables, folder = root / "tests/fixtures/format-2", root / f"tests/fixtures/format-{version}"
    views = ["--view", f"a={tables}/counts.csv", "--view", f"b={tables}/levels.csv", "--missing", -1]
    again = json.loads(run("cluster", *views, "--recipe", folder / "recipe.json", "--json", "-").stdout)
    assert json.loads((folder / "recipe.json").read_text())["recipe"].items() <= again["recipe"].items()
