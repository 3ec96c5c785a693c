"""Real embedded texts: whether their words name the topics, and whether `--outliers` finds those that fit no topic."""

import json
import re
import subprocess
from typing import Any

import numpy as np
import pandas as pd
from harness import COTERIE, SHARED, print_table

TEXTS = {"banking77": "banking77.csv.gz", "stackoverflow": "stackoverflow.csv.gz", "intents": "intents.csv"}
FOLDER = SHARED / "data/text"


def clustered(name: str, *options: str) -> Any:
    reading = [str(FOLDER / f"{name}.npy"), "--metadata", str(FOLDER / TEXTS[name]), "--annotate", "text"]
    command = [str(COTERIE), "cluster", *reading, "--null-tables", "0", "--json", "-", *options]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def named_classes(result: Any, classes: Any) -> int:
    """Those with a word of their name among the first five words of the cluster that holds most of them."""
    named = 0
    for name, clusters in pd.Series(result["clusters"]).groupby(classes):
        words = re.findall(r"[\w']+", result["cluster_descriptions"][clusters.mode()[0] - 1].partition(":")[2])
        named += not set(words[:5]).isdisjoint(re.split("[_-]", str(name).lower()))
    return named


def main() -> None:
    rows = []
    for name, file in TEXTS.items():
        classes = pd.read_csv(FOLDER / file).iloc[:, 1]
        in_scope = (classes != "oos").to_numpy()
        aside = np.array(clustered(name, "--outliers", "--preset", "single-method", "-k", "2")["outlier_score"]) > 1
        named = named_classes(clustered(name), classes.where(in_scope))
        found = "" if in_scope.all() else f"{aside[~in_scope].mean():.0%}"
        rows.append([name, f"{named} of {classes[in_scope].nunique()}", f"{aside[in_scope].mean():.1%}", found])
    print_table("Topics", ["Texts", "Classes named", "In scope, set aside", "Out of scope, set aside"], rows)


if __name__ == "__main__":
    main()
