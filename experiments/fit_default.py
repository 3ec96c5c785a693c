"""Fits the weights of the preset `auto` to labelled tables, and cross-validates them by group.

It uses the tables of a corpus that are not set aside, and fresh draws of each generated kind. It prints the weights for
`src/coterie/methods/auto/tuning.h`. The accuracies are those of the pilot; `judge_default` measures whole runs.
"""

import argparse
import json
import subprocess
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import generated_tables
import numpy as np
import pandas as pd
from corpus import CORPUS, Labelled, tables_in
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax
from study import ROOT, in_parallel, print_table

Numbers = NDArray[np.float64]
Choices = dict[str, Numbers]

FOLDS = 4
SHARPNESS = 30  # Of the smooth stand-in for taking the choice of highest expected agreement.
SHRINKAGE = 0.0005
SYNTHETIC_WEIGHT = 0.5  # Of a generated table or a shape, against a real table.
# The last terms serve plain cases that no real table stands for, and keep the weights that those need.
FREE_TERMS = {"trial": 2, "k": 6}
OWN_WEIGHT = {"trial": 0, "k": 0.015}  # As in tuning.h.


def pilot(table: Labelled) -> dict[str, Choices | None]:
    command = [str(ROOT / "build/release/default_scores"), str(table.path), "0"]
    found: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {vote: own and {name: np.array(own[name], float) for name in own} for vote, own in found.items()}


def write_generated(folder: Path, draws: int) -> list[Labelled]:
    tables = []
    for kind in generated_tables.KINDS:
        for seed in range(draws):
            frame = generated_tables.frame(kind, seed)
            frame.to_csv(path := folder / f"{kind}-{seed}.csv", index=False, float_format="%.6g")
            tables.append(Labelled(path, "generated", kind, frame["class"].nunique()))
    return tables


def fit(known: Sequence[tuple[Labelled, Choices]], free: int) -> Numbers:
    """The weights under which the choice of highest expected agreement is the most accurate."""
    fixed = known[0][1]["weights"][free:]
    importance = np.array([SYNTHETIC_WEIGHT if table.family in ("generated", "shapes") else 1 for table, _ in known])

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        value, slope = SHRINKAGE * weights @ weights, 2 * SHRINKAGE * weights
        for (_, own), share in zip(known, importance / importance.sum(), strict=True):
            voters = softmax(own["terms"] @ np.r_[weights, fixed])
            chosen = softmax(SHARPNESS * own["agreement"] @ voters)
            accuracy = chosen @ own["accuracy"]
            by_voter = SHARPNESS * (chosen * (own["accuracy"] - accuracy)) @ own["agreement"]
            value -= share * accuracy
            slope -= share * (voters * (by_voter - voters @ by_voter)) @ own["terms"][:, :free]
        return float(value), slope

    return np.append(minimize(loss, np.zeros(free), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x, fixed)


def accuracy_under(choices: Choices, weights: Numbers, own_weight: float) -> float:
    voters = softmax(choices["terms"] @ weights)
    return float(choices["accuracy"][np.argmax(choices["agreement"] @ voters + own_weight * np.log(voters + 1e-30))])


def report(vote: str, known: Sequence[tuple[Labelled, Choices]]) -> None:
    folds = [zlib.crc32(b"fold" + table.group.encode()) % FOLDS for table, _ in known]
    # The last is fitted without no fold, and so to all the tables.
    weights = [
        fit([one for one, own in zip(known, folds, strict=True) if own != fold], FREE_TERMS[vote])
        for fold in range(FOLDS + 1)
    ]
    ways = {"Equal weights": [0 * weights[0]] * FOLDS, "Cross-validated": weights}
    ways["In the source"] = [known[0][1]["weights"]] * FOLDS
    figures = pd.DataFrame(
        {way: accuracy_under(choices, by_fold[fold], OWN_WEIGHT[vote]) for way, by_fold in ways.items()}
        for (_, choices), fold in zip(known, folds, strict=True)
    )
    means = figures.groupby([table.family for table, _ in known]).mean()
    title = f"{vote}_weights{{{', '.join(f'{weight:.2f}' for weight in weights[FOLDS])}}}"
    print_table(title, ["Tables", *means], means.itertuples(name=None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=CORPUS)
    parser.add_argument("--draws", type=int, default=2, help="generated tables of each kind")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tables = [table for table in tables_in(options.corpus) if not table.is_set_aside]
        tables += write_generated(Path(folder), options.draws)
        pilots = in_parallel(pilot, tables)
    for vote in FREE_TERMS:
        report(vote, [(table, own) for table, one in zip(tables, pilots, strict=True) if (own := one[vote])])


if __name__ == "__main__":
    main()
