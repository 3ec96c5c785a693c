"""How the default's time and memory grow with ten times the rows, the columns or k, under each kind of option."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import COTERIE, Run, blobs, measure, print_table

# Rows, columns and k. The first is the base of the others.
SHAPES = [(20_000, 10, 8), (200_000, 10, 8), (20_000, 100, 8), (20_000, 10, 80)]
CLUSTER = "cluster table.csv -k {k} -o labels.csv"
COMMANDS = {
    "A model": f"{CLUSTER} --ignore kind --model first.model",
    "`--known`": f"{CLUSTER} --known kind",
    "`--pairs`": f"{CLUSTER} --ignore kind --pairs pairs.csv",
    "`--like`": "cluster table.csv -o labels.csv --ignore kind --like first.model",
    "`--report`": f"{CLUSTER} --ignore kind --report report.html",
    "`predict`": "predict first.model table.csv -o labels.csv",
}


def runs_on(folder: Path, rows: int, columns: int, k: int) -> list[Run]:
    """One row in a hundred is known, and as many pairs."""
    points, classes = blobs(rows, columns, k, spread=1)
    known = np.arange(rows) < rows // 100
    table = pd.DataFrame(points).add_prefix("x").assign(kind=np.where(known, np.char.add("c", classes.astype(str)), ""))
    table.to_csv(folder / "table.csv", index=False, float_format="%.4f")
    first = np.flatnonzero(known)
    links = np.where(classes[first] == classes[first + 1], "same", "different")
    pd.DataFrame({"a": first + 1, "b": first + 2, "link": links}).to_csv(folder / "pairs.csv", index=False)
    commands = [command.format(k=k).split() for command in COMMANDS.values()]
    return [measure(COTERIE, *(folder / word if "." in word else word for word in words)) for words in commands]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        by_shape = [runs_on(Path(folder), *shape) for shape in SHAPES]
    rows = []
    for name, base, *larger in zip(COMMANDS, *by_shape, strict=True):
        ratios = [f"{run.seconds / base.seconds:.1f}; {run.megabytes / base.megabytes:.1f}" for run in larger]
        rows.append([name, base.seconds, base.megabytes, *ratios])
    header = ["Run", "Seconds", "MB", "Rows: time; memory", "Columns", "k"]
    print_table("20,000 x 10 with k = 8, and the ratios for ten times as many", header, rows)


if __name__ == "__main__":
    main()
