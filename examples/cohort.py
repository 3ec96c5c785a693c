"""Makes the simulated cohorts of the expression tutorial, in the folder `cohort` beside this script.

No real person or tumour is in them. Four subtypes raise their own genes and differ in survival, and the first has two
subtypes of its own. Sequencing depth, batch and sex all leave their mark on the counts.
"""

import csv
import math
import random
from dataclasses import dataclass
from pathlib import Path

Row = list[object]

GENES = 600
PROTEINS = 60
MEDIAN_MONTHS = {"A": 110, "B": 60, "C": 18, "D": 40}


@dataclass
class Tumour:
    name: str
    subtype: str
    traits: dict[str, float]  # How strongly it has each trait that a feature can mark.
    months: float
    died: int


@dataclass
class Feature:
    name: str
    level: float
    noise: float
    trait: str
    rise: float

    def log2(self, draw: random.Random, tumour: Tumour) -> float:
        return self.level + self.rise * tumour.traits.get(self.trait, 0) + draw.gauss(0, self.noise)


def cohort(draw: random.Random, prefix: str, count: int) -> list[Tumour]:
    tumours = []
    for number, subtype in enumerate(draw.choices("ABCD", [8, 5, 4, 4], k=count), 1):
        traits = {subtype: draw.uniform(0.55, 1), "male": draw.choice([0, 1]), "second batch": draw.choice([0, 1])}
        if subtype == "A":
            traits[draw.choice(["A1", "A2"])] = 1
        death, censoring = draw.expovariate(math.log(2) / MEDIAN_MONTHS[subtype]), draw.uniform(24, 120)
        tumours.append(Tumour(f"{prefix}{number:03}", subtype, traits, min(death, censoring), int(death < censoring)))
    return tumours


def features(draw: random.Random, prefix: str, count: int, shares: dict[str, int]) -> list[Feature]:
    """Each marks one trait, drawn by these shares; the trait "" is none."""
    traits = draw.choices(list(shares), list(shares.values()), k=count)
    return [
        Feature(f"{prefix}{number:03}", draw.uniform(4, 9), draw.uniform(0.4, 0.9), trait, draw.uniform(1.5, 3))
        for number, trait in enumerate(traits, 1)
    ]


def counts(draw: random.Random, genes: list[Feature], tumours: list[Tumour]) -> list[Row]:
    depths = [draw.gauss(0, 0.7) for _ in tumours]
    rows: list[Row] = [["gene", *(tumour.name for tumour in tumours)]]
    for gene in genes:
        silence = 7 if not gene.trait and draw.random() < 0.2 else 0
        logs = (gene.log2(draw, tumour) + depth - silence for tumour, depth in zip(tumours, depths, strict=True))
        rows.append([gene.name, *(round(2**x) for x in logs)])
    return rows


def log_ratios(draw: random.Random, measured: list[Feature], tumours: list[Tumour]) -> list[Row]:
    """As an array gives them: each feature has its own sensitivity and its own zero."""
    rows: list[Row] = [["gene", *(tumour.name for tumour in tumours)]]
    for feature in measured:
        gain, zero = draw.uniform(0.3, 0.8), feature.level + draw.gauss(0, 1)
        rows.append([feature.name, *(f"{gain * (feature.log2(draw, tumour) - zero):.2f}" for tumour in tumours)])
    return rows


def sheet(tumours: list[Tumour]) -> list[Row]:
    rows: list[Row] = [["sample", "subtype", "sex", "batch", "months", "died"]]
    for each in tumours:
        sex, batch = "M" if each.traits["male"] else "F", 1 + each.traits["second batch"]
        rows.append([each.name, each.subtype, sex, batch, f"{each.months:.1f}", each.died])
    return rows


def write(name: str, rows: list[Row]) -> None:
    path = Path(__file__).parent / "cohort" / name
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",", lineterminator="\n").writerows(rows)


def main() -> None:
    draw = random.Random(1)
    subtypes = dict.fromkeys("ABCD", 4)
    genes = features(draw, "G", GENES, subtypes | {"A1": 1, "A2": 1, "male": 9, "second batch": 6, "": 67})
    first = cohort(draw, "T", 100)
    write("counts.tsv", counts(draw, genes, first))
    write("samples.csv", sheet(first))
    proteins = features(draw, "P", PROTEINS, {"B": 1, "C": 1, "": 6})
    write("proteins.tsv", log_ratios(draw, proteins, [tumour for tumour in first if draw.random() < 0.85]))
    second = cohort(draw, "V", 80)
    write("array.tsv", log_ratios(draw, [gene for gene in genes if draw.random() < 0.7], second))
    write("array-samples.csv", sheet(second))


if __name__ == "__main__":
    main()
