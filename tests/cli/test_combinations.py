"""Any two options, on any type and shape of table, give a valid partition or a clear refusal.

One sweep pairs the presets, consensus functions, rules for k, column types and shapes. Another pairs the options around
the method: those for cohorts, surveys, sparse tables, trust and prediction. A seeded part of each runs here, and
COTERIE_SWEEP=all runs them whole.
"""

import csv
import itertools
import json
import os
import random
import re
import subprocess

import pytest
from pairwise import covering_pairs

SLICES = 2
WITHOUT_CONSENSUS = ("de-carvalho", "single-method", "segments")

CELLS = {
    "numeric": lambda x: f"{x:.3f}",
    "categorical": lambda x: f"c{int(x) // 2}",
    "interval": lambda x: f"[{x:.2f}; {x + 1 + x % 1:.2f}]",
    "set": lambda x: f"{{s{int(x) // 3}; t{int(x)}}}",
    "weighted-set": lambda x: f"a:{x / 20:.3f}|b:{1 - round(x / 20, 3):.3f}",
    "histogram": lambda x: f"{x:.2f}..{x + 1:.2f}:0.4|{x + 1:.2f}..{x + 3:.2f}:0.6",
}

# Each gives rows of values from 0 to 20, with None for a missing one.
SHAPES = {
    "two rows": lambda r: [[1, 2, 3], [12, 13, 14]],
    "four rows": lambda r: [[r.uniform(0, 19) for _ in range(3)] for _ in range(4)],
    "all equal": lambda r: [[5, 5, 5]] * 12,
    "three distinct": lambda r: [[1 + 6 * (i % 3), 9, 18 - 6 * (i % 3)] for i in range(21)],
    "one feature": lambda r: [[7 * (i % 3) + r.random()] for i in range(24)],
    "an outlier": lambda r: [[r.random() for _ in range(3)] for _ in range(20)] + [[19, 3, 19]],
    "incomplete": lambda r: [
        [None if r.random() < 0.3 else 9 * (i % 2) + r.random() for _ in range(4)] for i in range(30)
    ],
    "wide": lambda r: [[9 * ((i + j) % 2) + r.uniform(0, 3) for j in range(30)] for i in range(8)],
    "ordinary": lambda r: [[5 * ((i + j) % 3) + r.uniform(0, 3) for j in range(4)] for i in range(45)],
}


def table(shape, kind):
    """Tab-separated text, and the option that gives its columns' types."""
    rows = SHAPES[shape](random.Random(0))
    kinds = list(itertools.islice(itertools.cycle(CELLS if kind == "mixed" else [kind]), len(rows[0])))
    lines = [["id", *(f"v{j}" for j in range(len(kinds)))]]
    for i, row in enumerate(rows):
        lines.append([f"r{i}", *("" if x is None else CELLS[kind](x) for kind, x in zip(kinds, row, strict=True))])
    return "".join("\t".join(line) + "\n" for line in lines), ",".join(f"v{j}={kind}" for j, kind in enumerate(kinds))


def choices(run, option):
    return re.search("choose from (.*)", run("cluster", "-", option, "?", status=2).stderr)[1].split(", ")


class Refusal(Exception):
    pass


def output_of(program, folder, *arguments, stdin=None):
    """The JSON that a command prints."""
    command = [program, *map(str, arguments), "--threads", "2", "--json", "-"]
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, timeout=600)
    if done.returncode == 2 and done.stderr.startswith("coterie: ") and not done.stdout:
        raise Refusal(done.stderr)
    assert done.returncode == 0, f"exit {done.returncode}: {done.stderr[-1500:]}"
    return json.loads(done.stdout)


def check_partition(result, rows, max_k):
    labels = [label for label in result["clusters"] if label is not None]
    sizes = [labels.count(c + 1) for c in range(result["k"])]
    assert len(result["clusters"]) == rows
    assert sum(sizes) == len(labels) and sizes == sorted(sizes)[::-1] and sizes[-1] > 0
    assert result["k"] <= max_k
    for confidence, label in zip(result["confidence"], result["clusters"], strict=True):
        assert label is None or 0 <= confidence <= 1
    is_short = result["k"] == 1 or (None in result["clusters"] and "outlier_score" not in result)
    assert result["warnings"] or not is_short


def sweep(factors, refusals, attempt, part, every, may_say=lambda case: []):
    """Attempts one slice of the cases or, without COTERIE_SWEEP=all, one in `every` of those.

    `refusals(case)` lists what a case must be refused with, and `may_say(case)` what it may be refused with.
    """
    cases = list(covering_pairs(factors, refusals))[part::SLICES]
    problems, answered = [], 0
    for case in cases if os.environ.get("COTERIE_SWEEP") == "all" else cases[::every]:
        try:
            attempt(**case)
            answered += 1
            assert not refusals(case), "it was not refused"
        except Refusal as refusal:
            if not any(reason in str(refusal) for reason in refusals(case) + may_say(case)):
                problems.append(f"{case}: {refusal}")
        except AssertionError as failure:
            problems.append(f"{case}: {failure}")
    assert not problems, "\n".join(problems)
    assert answered >= 5


def method_refusals(case):
    has_no_consensus = case["preset"] in WITHOUT_CONSENSUS
    on_data = ("", "silhouette", "baker-hubert", "hubert-levin", "vote", "reproducibility")
    has_choice = case["shape"] != "two rows"
    reasons = {
        "from 1 distinct row": case["shape"] == "all equal",
        "--consensus does not apply": has_no_consensus and case["consensus"],
        "forms no consensus": has_no_consensus and case["rule"] not in on_data and has_choice,
        "needs a table of plain numbers": case["rule"] == "rcsi" and case["kind"] != "numeric" and has_choice,
    }
    return [reason for reason, applies in reasons.items() if applies]


@pytest.mark.parametrize("part", range(SLICES))
def test_any_method_on_any_table(run, program, tmp_path, part):
    def attempt(preset, consensus, rule, kind, shape):
        text, types = table(shape, kind)
        options = ["--types", types, "--preset", preset, "--null-tables", 5]
        options += ["--consensus", consensus] if consensus else []
        options += ["-k", "2:5", "--k-rule", rule] if rule else ["-k", 2]
        options += [] if preset == "single-method" else ["--members", 8]
        result = output_of(program, tmp_path, "cluster", "-", *options, stdin=text)
        check_partition(result, text.count("\n") - 1, 5 if rule else 2)

    factors = {
        "preset": choices(run, "--preset"),
        "consensus": ["", *choices(run, "--consensus")],
        "rule": ["", *choices(run, "--k-rule")],
        "kind": [*CELLS, "mixed"],
        "shape": sorted(SHAPES, key=lambda shape: shape != "ordinary"),
    }
    sweep(
        factors, method_refusals, attempt, part, 3, lambda case: ["no common feature"] * (case["shape"] == "incomplete")
    )


ROWS = 36
SOURCES = {
    "counts": ["counts.csv"],
    "mixed": ["mixed.tsv"],
    "sparse": ["counts.mtx"],
    "views": ["--view", "a=counts.csv", "--view", "b=second.csv"],
}
OPTIONS = {
    "k": ["-k 2", "-k 2:4"],
    "adjust": ["", "--adjust batch"],
    "log": ["", "--log"],
    "components": ["", "--components 3"],
    "outliers": ["", "--outliers"],
    "stability": ["", "--stability 2"],
    "weights": ["", "--weights w"],
    "size": ["", "--min-cluster-size 15%"],
    "within": ["", "--within earlier.csv:1"],
    "survival": ["", "--survival months,died"],
    "base": ["", "--base tied-gaussian", "--base latent-class", "--base leiden", "--base landmark-ward"],
    "feature_weights": ["", "--feature-weights v0=2"],
    "predict": ["", "--partial", "--restandardize"],
}


def write_cohort(folder):
    """Two groups and an outlier: as counts, mixed columns, a sparse matrix and a second view, with their sheet."""
    draw = random.Random(0)
    counts = [[draw.randint(10, 20) * (1 + 3 * ((i + j) % 2)) for j in range(6)] for i in range(ROWS)]
    counts[2] = [900, 900, 1, 1, 900, 1]
    cells = [CELLS[kind] for kind in ("numeric", "numeric", "categorical", "interval", "set")]
    tables = {
        "counts.csv": [[f"v{j}" for j in range(6)], *counts],
        "second.csv": [["p", "q"], *([9 + row[0], 9 + row[1] + row[3]] for row in counts)],
        "mixed.tsv": [
            [f"v{j}" for j in range(5)],
            *(
                ["" if (i + j) % 13 == 12 else cell(row[j] / 20) for j, cell in enumerate(cells)]
                for i, row in enumerate(counts)
            ),
        ],
        "sheet.csv": [
            ["batch", "w", "months", "died"],
            *([f"b{i // 2 % 2}", 1 + i % 3, draw.randint(1, 60), int(i % 3 > 0)] for i in range(ROWS)),
        ],
        "earlier.csv": [["cluster", "confidence"], *([1 + (i >= ROWS - 6), 1] for i in range(ROWS))],
    }
    for name, (header, *rows) in tables.items():
        with (folder / name).open("w", newline="") as file:
            writer = csv.writer(file, delimiter="\t" if name.endswith("tsv") else ",")
            absent = 2 if name == "second.csv" else 0
            writer.writerows([["id", *header], *([i + 1, *row] for i, row in enumerate(rows) if i >= absent)])
    entries = [f"{i + 1} {j + 1} {x}\n" for i, row in enumerate(counts) for j, x in enumerate(row) if x]
    header = f"%%MatrixMarket matrix coordinate integer general\n{ROWS} 6 {len(entries)}\n"
    (folder / "counts.mtx").write_text(header + "".join(entries))


def option_refusals(case):
    source, preset, normalize = case["source"], case["preset"], case["normalize"]
    by_size_factors = normalize in ("total", "median-ratio")
    for_components = normalize in ("auto", "counts", "tf-idf", "unit")
    is_reduced = for_components or case["components"] or source == "sparse"
    reasons = {
        "needs a dense table": source == "sparse" and by_size_factors,
        "weighs groups of features itself": source == "views" and preset == "de-carvalho",
        "needs numeric features": source == "mixed" and is_reduced,
        "--base does not apply": case["base"] and preset in ("de-carvalho", "segments"),
        "--feature-weights": case["feature_weights"]
        and (is_reduced or preset not in ("auto", "segments") or source == "views"),
    }
    return [reason for reason, applies in reasons.items() if applies]


@pytest.mark.parametrize("part", range(SLICES))
def test_any_options_around_the_method(run, program, tmp_path, part):
    def attempt(preset, source, normalize, predict, **others):
        reading = [*SOURCES[source], "--metadata", "sheet.csv"]
        reading += " ".join(others.pop(name) for name in ("weights", "within", "survival")).split()
        options = ["--preset", preset, "--null-tables", 3, *" ".join(others.values()).split()]
        options += ["--normalize", normalize] if normalize else []
        options += ["--view-steps", "b:center"] if source == "views" else []
        options += [] if preset == "single-method" else ["--members", 6]
        options += ["--names", "A,B"] if others["k"] == "-k 2" else []
        options += [] if source == "sparse" else ["--rules", "rule.sql"]
        outputs = ["--model", "m.model", "--report", "r.html", "--title", "T", "--out-dir", "tables"]
        result = output_of(program, tmp_path, "cluster", *reading, *options, *outputs)
        rows = ROWS - 6 * ("--within" in reading)
        check_partition(result, rows, 4)
        again = output_of(program, tmp_path, "predict", "m.model", *reading, *predict.split(), "--report", "p.html")
        assert again.get("cluster_names") == result.get("cluster_names")
        assert sum(a == b for a, b in zip(again["clusters"], result["clusters"], strict=True)) >= 0.75 * rows

    write_cohort(tmp_path)
    factors = {
        "preset": choices(run, "--preset"),
        "source": list(SOURCES),
        "normalize": ["", *choices(run, "--normalize")],
    }
    sweep(factors | OPTIONS, option_refusals, attempt, part, 5)
