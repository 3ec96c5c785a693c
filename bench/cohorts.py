"""Subtypes in real cohorts: raw colon counts, three views of breast tumours, and a model carried to another array."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import COTERIE, SHARED
from sklearn.metrics import adjusted_rand_score

COHORTS = SHARED / "data/cohorts"
SEEDS = range(5)
WARD = ["--preset", "monti", "--base", "ward"]
VIEWS = ["mrna", "mirna", "protein"]


def run(*arguments: object) -> Any:
    command = [str(word) for word in (COTERIE, *arguments, "--transpose", "--json", "-")]
    return json.loads(subprocess.run(command, cwd=COHORTS, capture_output=True, check=True).stdout)


def cluster(*arguments: object) -> Any:
    return run("cluster", *arguments, "--null-tables", 0)


def show(name: str, scores: list[float], more: str = "") -> None:
    print(f"  {name:<44} {np.mean(scores):5.2f} ({min(scores):.2f} to {max(scores):.2f})  {more}", flush=True)


def colon() -> None:
    print("colon, k = 4: adjusted Rand against the consensus molecular subtypes")
    sexes = pd.read_csv(COHORTS / "colon-samples.csv", index_col=0)["sex"]
    common = ["colon-counts.tsv.gz", "--metadata", "colon-samples.csv", "--truth", "CMS", "-k", 4]
    logged = ["--log", "--center"]
    corrected = [*logged, "--normalize", "median-ratio", "--adjust", "sex"]
    for name, options in {
        "no options": [],
        "monti with the usual corrections": [*corrected, "--top-features", 5000, *WARD],
        "without --normalize and --adjust": [*logged, "--top-features", 5000, *WARD],
        "with 2,000 genes": [*corrected, "--top-features", 2000, *WARD],
        "with the default preset": [*corrected, "--top-features", 5000],
    }.items():
        found = [cluster(*common, *options, "--seed", seed) for seed in SEEDS]
        by_sex = max(adjusted_rand_score(sexes[each["ids"]], each["clusters"]) for each in found)
        show(name, [each["scores"]["adjusted_rand"] for each in found], f"against sex at most {by_sex:.3f}")


def breast() -> None:
    print("breast, k = 3, the default preset: adjusted Rand against the subtypes")
    inputs = {view: [f"breast-{view}.tsv.gz"] for view in VIEWS}
    inputs["the three views"] = ["--view", *(f"{view}=breast-{view}.tsv.gz" for view in VIEWS)]
    for name, files in inputs.items():
        arguments = [*files, "--metadata", "breast-samples.csv", "--truth", "pam50", "-k", 3]
        show(name, [cluster(*arguments, "--seed", seed)["scores"]["adjusted_rand"] for seed in SEEDS])


def second_cohort() -> None:
    print("a model from vdx labels nki, with the default preset")
    with tempfile.TemporaryDirectory() as folder:
        for k in (2, 3, 4):
            cluster("vdx.tsv.gz", "-k", k, "--model", Path(folder, "model"))
            arguments = ["nki.tsv.gz", "--metadata", "nki-samples.csv", "--survival", "t.dmfs,e.dmfs", "--partial"]
            found = run("predict", Path(folder, "model"), *arguments, "--restandardize")
            largest = pd.Series(found["clusters"]).value_counts(normalize=True).max()
            print(f"  k = {k}: largest {largest:4.0%}, log-rank p {found['survival']['p_value']}")


if __name__ == "__main__":
    for part in (colon, breast, second_cohort):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
