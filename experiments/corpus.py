"""A folder of labelled tables, of which a third of the groups are set aside from all design and fitting.

The folder holds `index.csv` (family, name, group, k) and a table FAMILY/NAME.csv or FAMILY/NAME.csv.gz for each of its
rows, with the labels in a column `class`. Tables of one group share objects or a study.
"""

import zlib
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from study import ROOT

CORPUS = ROOT.parent / "shared/data/corpus"


@dataclass(frozen=True)
class Labelled:
    path: Path
    family: str
    group: str
    k: int

    @property
    def name(self) -> str:
        return self.path.name.split(".csv")[0]

    @property
    def is_set_aside(self) -> bool:
        return zlib.crc32(self.group.encode()) % 3 == 0


def tables_in(folder: Path) -> list[Labelled]:
    index = pd.read_csv(folder / "index.csv")
    return [
        Labelled(next((folder / family).glob(f"{name}.csv*")), family, group, k)
        for family, name, group, k in zip(index["family"], index["name"], index["group"], index["k"], strict=True)
    ]
