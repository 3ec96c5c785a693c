"""Measures the default on a corpus, as a user runs it: its accuracy, how far seeds agree, and its repeatability.

By default it takes the gzipped tables, since release 0.2 was fitted to the others.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from corpus import CORPUS, Labelled, tables_in
from sklearn.metrics import adjusted_rand_score
from study import in_parallel, print_table, result

RERUNS = 3


def labels_of(partition: Any) -> Any:
    return np.array([cluster or 0 for cluster in partition["clusters"]])


def judge(table: Labelled, max_rows_to_rerun: int) -> dict[str, Any]:
    cells = pd.read_csv(table.path, dtype=str, keep_default_na=False)
    is_scored = (cells["class"] != "noise").to_numpy()

    def accuracy(partition: Any) -> float:
        return float(adjusted_rand_score(cells["class"][is_scored], labels_of(partition)[is_scored]))

    def run(path: Path, seed: int, *options: object) -> Any:
        return result("cluster", path, "--ignore", "class", "--seed", seed, *options)

    # The test for structure changes no label, so one run with it is enough.
    untested = ("--null-tables", 0)
    given = [run(table.path, seed, "-k", table.k, *untested) for seed in (0, 1)]
    chosen = [run(table.path, 0), run(table.path, 1, *untested)]
    figures = {
        "k given": np.mean([accuracy(answer) for answer in given]),
        "Best alternative": np.mean([max(map(accuracy, answer["alternatives"])) for answer in given]),
        "k chosen": np.mean([accuracy(answer) for answer in chosen]),
        "Seeds agree, k given": adjusted_rand_score(*map(labels_of, given)),
        "Seeds agree, k chosen": adjusted_rand_score(*map(labels_of, chosen)),
        "accuracy": accuracy(chosen[0]),
        "trust": chosen[0]["trust"],
        "estimate": chosen[0]["repeatability"],
        "measured": np.nan,
    }
    if len(cells) <= max_rows_to_rerun and table.family != "shapes":
        agreements = []
        for seed in range(2, 2 + RERUNS):
            rows = np.sort(np.random.default_rng(seed).permutation(len(cells))[: round(0.8 * len(cells))])
            with tempfile.TemporaryDirectory() as folder:
                cells.iloc[rows].to_csv(path := Path(folder) / "part.csv", index=False)
                agreements.append(
                    adjusted_rand_score(labels_of(chosen[0])[rows], labels_of(run(path, seed, *untested)))
                )
        figures["measured"] = np.mean(agreements)
    return {"name": table.name, "family": table.family, "aside": table.is_set_aside, **figures}


def print_accuracy(title: str, figures: pd.DataFrame) -> None:
    columns = [name for name in figures.columns if name[0].isupper() or name.startswith("k ")]
    parts = {str(family): part for family, part in figures.groupby("family")}
    parts["All but shapes"] = figures[figures["family"] != "shapes"]
    rows = [[f"{name} ({len(part)})", *part[columns].mean()] for name, part in parts.items()]
    print_table(title, ["Tables", *columns], rows)


def print_rating(figures: pd.DataFrame) -> None:
    rerun = figures.dropna(subset="measured")
    solid, good = rerun[rerun["trust"] == "solid"], figures[figures["accuracy"] >= 0.5]
    rows = [
        ("Mean error of the repeatability", (rerun["estimate"] - rerun["measured"]).abs().mean(), len(rerun)),
        ("Its rank correlation", rerun["estimate"].corr(rerun["measured"], method="spearman"), len(rerun)),
        ("Solid answers that repeat at 0.85", (solid["measured"] >= 0.85).mean(), len(solid)),
        ("Answers of 0.5 or more called unsupported", (good["trust"] == "unsupported").mean(), len(good)),
    ]
    rows += [
        (f"Accuracy of {trust} answers", own["accuracy"].mean(), len(own)) for trust, own in figures.groupby("trust")
    ]
    print_table("The rating, with k chosen", ["Figure", "Value", "Tables"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=CORPUS)
    parser.add_argument("--pattern", default="*.gz", help="of the files to take")
    parser.add_argument("--max-rows-to-rerun", type=int, default=1000)
    parser.add_argument("--csv", type=Path, help="write each table's figures here")
    options = parser.parse_args()
    tables = [table for table in tables_in(options.corpus) if table.path.match(options.pattern)]
    figures = pd.DataFrame(in_parallel(lambda table: judge(table, options.max_rows_to_rerun), tables))
    if options.csv:
        figures.to_csv(options.csv, index=False)
    print_accuracy("The tables that were set aside", figures[figures["aside"]])
    print_accuracy("All the tables", figures)
    print_rating(figures[figures["family"] != "shapes"])


if __name__ == "__main__":
    main()
