"""Any preset, consensus function, rule for k, column type and shape of table gives a valid partition or a refusal.

The cases cover every pair of those choices. A seeded slice of them runs here; COTERIE_SWEEP=all runs them all.
"""

import itertools
import json
import os
import random
import re
import subprocess

import pytest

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
SLICES = 4


def table(shape, kind):
    """Tab-separated text, and the option that gives its columns' types."""
    rows = SHAPES[shape](random.Random(0))
    kinds = list(itertools.islice(itertools.cycle(CELLS if kind == "mixed" else [kind]), len(rows[0])))
    lines = [["id", *(f"v{j}" for j in range(len(kinds)))]]
    for i, row in enumerate(rows):
        lines.append([f"r{i}", *("" if x is None else CELLS[kind](x) for kind, x in zip(kinds, row, strict=True))])
    return "".join("\t".join(line) + "\n" for line in lines), ",".join(f"v{j}={kind}" for j, kind in enumerate(kinds))


def covering_pairs(factors):
    """Cases in which any two values of different factors meet, each the best of a few random ones."""
    draw = random.Random(0)

    def pairs(case):
        return set(itertools.combinations(enumerate(case), 2))

    places = [[(i, value) for value in factor] for i, factor in enumerate(factors)]
    wanted = [pair for a, b in itertools.combinations(places, 2) for pair in itertools.product(a, b)]
    unmet = set(wanted)
    for pair in wanted:
        if pair in unmet:
            tries = [[dict(pair).get(i, draw.choice(f)) for i, f in enumerate(factors)] for _ in range(20)]
            best = max(tries, key=lambda case: len(pairs(case) & unmet))
            unmet -= pairs(best)
            yield best


def choices(run, option):
    return re.search("choose from (.*)", run("cluster", "-", option, "?", status=2).stderr)[1].split(", ")


def reasons_to_refuse(preset, consensus, rule, kind, shape):
    """What a refusal of this case may say. Any other case must be clustered."""
    has_no_consensus = preset in ("de-carvalho", "single-method", "segments")
    reasons = {
        "from 1 distinct row": shape == "all equal",
        "--consensus does not apply": has_no_consensus and consensus,
        "forms no consensus": has_no_consensus
        and rule not in ("", "silhouette", "baker-hubert", "hubert-levin", "vote", "reproducibility"),
        "needs a table of plain numbers": rule == "rcsi" and kind != "numeric",
        "no common feature": shape == "incomplete",
    }
    return [reason for reason, applies in reasons.items() if applies]


def problem_with(program, preset, consensus, rule, kind, shape):
    """What is wrong with the outcome, if anything, and whether it was a partition."""
    text, types = table(shape, kind)
    command = [program, "cluster", "-", "--types", types, "--preset", preset, "--threads", "2", "--json", "-"]
    command += ["--consensus", consensus] if consensus else []
    command += ["-k", "2:5", "--k-rule", rule, "--null-tables", "5"] if rule else ["-k", "2"]
    command += [] if preset == "single-method" else ["--members", "8"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=600)
    if done.returncode == 2 and done.stderr.startswith("coterie: ") and not done.stdout:
        is_expected = any(reason in done.stderr for reason in reasons_to_refuse(preset, consensus, rule, kind, shape))
        return None if is_expected else done.stderr, False
    if done.returncode != 0:
        return f"exit {done.returncode}: {done.stderr[-1500:]}", False
    result = json.loads(done.stdout)
    labels = [label for label in result["clusters"] if label is not None]
    sizes = [labels.count(c + 1) for c in range(result["k"])]
    sure = [value for value, label in zip(result["confidence"], result["clusters"], strict=True) if label is not None]
    checks = {
        "a row for each object": len(result["clusters"]) == text.count("\n") - 1,
        "clusters by falling size": sum(sizes) == len(labels) and sizes == sorted(sizes)[::-1] and sizes[-1] > 0,
        "k within its range": result["k"] <= (5 if rule else 2),
        "confidence from 0 to 1": all(value is not None and 0 <= value <= 1 for value in sure),
        "a warning if short": bool(result["warnings"]) or (result["k"] > 1 and None not in result["clusters"]),
    }
    return ", ".join(name for name, holds in checks.items() if not holds) or None, True


@pytest.mark.parametrize("part", range(SLICES))
def test_a_valid_partition_or_a_clear_refusal(run, program, part):
    presets, functions, rules = (choices(run, option) for option in ("--preset", "--consensus", "--k-rule"))
    cases = list(covering_pairs([presets, ["", *functions], ["", *rules], [*CELLS, "mixed"], list(SHAPES)]))
    if os.environ.get("COTERIE_SWEEP") == "all":
        # A refusal for one reason hides the other pairs in its case, so the defaults also meet every table.
        cases += itertools.product(presets, [""], ["", *rules], [*CELLS, "mixed"], SHAPES)
        cases += itertools.product(["auto", "hadjitodorov"], functions, ["", "lifetime"], ["mixed"], SHAPES)
    outcomes = {tuple(case): problem_with(program, *case) for case in cases[part::SLICES]}
    assert {case: problem for case, (problem, _) in outcomes.items() if problem} == {}
    assert sum(clustered for _, clustered in outcomes.values()) > len(outcomes) / 3
