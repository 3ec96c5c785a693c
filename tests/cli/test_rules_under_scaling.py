"""A rule's bounds are values of its columns, so preprocessing must move them too."""

import json
import math

import pytest

ROWS = {
    "a": (10, 20, 10, 14),
    "b": (12, 30, 11, 30),
    "c": (14, 28, 12, 26),
    "d": (11, 19, 10, 13),
    "e": (20, 31, 18, 29),
}


@pytest.fixture
def write(tmp_path):
    """Writes the table and its rule, with every number put through a function, and returns the arguments."""

    def write(change=lambda x: x, copies=1):
        lines = [
            "{},[{};{}],[{};{}]".format(f"{name}{copy}", *map(change, row))
            for copy in range(copies)
            for name, row in ROWS.items()
        ]
        (tmp_path / "t.csv").write_text("\n".join(["id,x,y", *lines]))
        rule = {"if": {"x": {"max": change(18)}}, "then": {"y": {"max": change(15)}}}
        (tmp_path / "s.json").write_text(json.dumps({"rules": [rule]}))
        return ["t.csv", "--distance", "de-carvalho-5", "--schema", "s.json"]

    return write


def distances(run, *arguments):
    return [float(cell) for line in run("distances", *arguments).stdout.split()[1:] for cell in line.split(",")[1:]]


@pytest.mark.parametrize("step", ["--scale range", "--scale standard", "--center", "--center --scale range"])
def test_a_relative_distance_ignores_shifts_and_scales(run, write, step):
    plain = distances(run, *write())
    assert plain[1] == pytest.approx(0.4786, abs=1e-4)
    assert distances(run, *write()[:-2])[1] == pytest.approx(0.5225, abs=1e-4)
    assert distances(run, *write(), *step.split()) == pytest.approx(plain)


def test_log_is_as_if_table_and_rule_held_logarithms(run, write):
    assert distances(run, *write(), "--log") == pytest.approx(distances(run, *write(lambda x: math.log2(1 + x))))


def test_a_model_scales_its_rules_once(run, write):
    options = ["-k", 2, "--preset", "single-method", "--base", "pam", "--scale", "range", "--model", "m"]
    fitted = json.loads(run("cluster", *write(copies=5), *options, "--json", "-").stdout)
    assert json.loads(run("predict", "m", "t.csv", "--json", "-").stdout)["clusters"] == fitted["clusters"]
