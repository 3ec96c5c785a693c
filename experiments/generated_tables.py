"""Labelled sets of many kinds for judging a clusterer. Each seed draws new sizes, shapes and difficulty."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

Points = NDArray[np.float64]
Groups = list[Points]
KINDS: dict[str, Callable[[Generator], Groups]] = {}


def kind(make: Callable[[Generator], Groups]) -> Callable[[Generator], Groups]:
    KINDS[make.__name__.replace("_", "-")] = make
    return make


def draw(name: str, seed: int) -> tuple[Points, NDArray[np.int64]]:
    """The rows of one set, shuffled, and their classes."""
    random = np.random.default_rng([seed, *name.encode()])
    groups = KINDS[name](random)
    classes = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    order = random.permutation(len(classes))
    return np.vstack(groups)[order], classes[order]


def frame(name: str, seed: int) -> pd.DataFrame:
    """The same as a table, with the classes in the column `class`."""
    features, classes = draw(name, seed)
    return pd.DataFrame(features).add_prefix("x").assign(**{"class": classes})


def some(random: Generator, least: int, most: int) -> int:
    """A count whose logarithm is uniform."""
    return round(float(least * (most / least) ** random.random()))


def apart(random: Generator, count: int, features: int, gap: float) -> Points:
    """Centres packed at random, no two nearer than `gap`."""
    centres = [np.zeros(features)]
    side = gap / 4
    while len(centres) < count:
        side *= 1.003
        offer = random.uniform(-side, side, features)
        if np.linalg.norm(np.array(centres) - offer, axis=1).min() >= gap:
            centres.append(offer)
    return np.array(centres)


def gaussian(random: Generator, centre: Points, size: int, stretch: float = 1, spread: float = 1) -> Points:
    features = len(centre)
    turn = np.linalg.qr(random.normal(size=(features, features)))[0]
    axes = spread * stretch ** random.uniform(-0.5, 0.5, features)
    return np.asarray(centre + (random.normal(size=(size, features)) * axes) @ turn)


def curve(random: Generator, x: Points, y: Points, noise: float) -> Points:
    return np.column_stack([x, y]) + random.normal(0, noise, (len(x), 2))


def arc(random: Generator, size: int, radius: float, noise: float, turns: tuple[float, float] = (0, 1)) -> Points:
    angles = 2 * np.pi * random.uniform(*turns, size)
    return curve(random, radius * np.cos(angles), radius * np.sin(angles), noise)


@kind
def round_blobs(random: Generator) -> Groups:
    centres = apart(random, some(random, 3, 9), some(random, 2, 4), random.uniform(3.5, 6))
    size = some(random, 30, 300)
    return [gaussian(random, centre, size) for centre in centres]


@kind
def many_blobs(random: Generator) -> Groups:
    centres = apart(random, some(random, 14, 38), 2, random.uniform(3.8, 6))
    stretch = random.uniform(1, 2.5)
    return [gaussian(random, centre, 3000 // len(centres), stretch) for centre in centres]


@kind
def unequal_blobs(random: Generator) -> Groups:
    centres = apart(random, some(random, 3, 8), some(random, 2, 3), random.uniform(6, 10))
    return [gaussian(random, centre, some(random, 25, 800), 1.5, random.uniform(0.4, 2)) for centre in centres]


@kind
def tilted(random: Generator) -> Groups:
    centres = apart(random, some(random, 2, 6), some(random, 2, 5), random.uniform(3.5, 6))
    return [gaussian(random, centre, some(random, 80, 400), 10) for centre in centres]


@kind
def parallel(random: Generator) -> Groups:
    size, length, gap = some(random, 80, 600), random.uniform(4, 15), random.uniform(4.5, 8)
    turn = np.linalg.qr(random.normal(size=(2, 2)))[0]
    return [(random.normal(size=(size, 2)) * [length, 1] + [0, gap * i]) @ turn for i in range(some(random, 2, 4))]


@kind
def overlapping(random: Generator) -> Groups:
    centres = apart(random, some(random, 2, 7), some(random, 5, 30), random.uniform(3.5, 5.5))
    return [gaussian(random, centre, some(random, 40, 300), 3, random.uniform(0.8, 1.3)) for centre in centres]


@kind
def skewed(random: Generator) -> Groups:
    """Correlated measurements with long tails, in unrelated units."""
    centres = apart(random, some(random, 2, 5), some(random, 3, 6), random.uniform(3.5, 5))
    mixing = random.normal(size=(centres.shape[1], some(random, 6, 25)))
    mixing /= np.linalg.norm(mixing, axis=0)
    skew, units = random.uniform(0.05, 0.45, mixing.shape[1]), 10 ** random.uniform(-1, 2, mixing.shape[1])
    signals = [gaussian(random, centre, some(random, 40, 250), 2) @ mixing for centre in centres]
    return [units * np.exp(skew * random.normal(signal, 0.6)) for signal in signals]


@kind
def outliers(random: Generator) -> Groups:
    centres = apart(random, some(random, 2, 6), some(random, 2, 8), random.uniform(5, 8))
    sizes = [some(random, 60, 300) for _ in centres]
    return [
        c
        + random.standard_t(2.5, (n, 1)) * random.normal(size=(n, len(c))) * 0.3
        + random.normal(size=(n, len(c))) * np.where(random.random((n, 1)) < 0.03, 8, 1)
        for c, n in zip(centres, sizes, strict=True)
    ]


@kind
def noise_features(random: Generator) -> Groups:
    groups = [round_blobs, moons, core_and_ring][random.integers(3)](random)
    extra, spread = some(random, 3, 15), np.vstack(groups).std() * random.uniform(0.4, 1.2)
    return [np.c_[group, random.normal(0, spread, (len(group), extra))] for group in groups]


@kind
def expression(random: Generator) -> Groups:
    """Far more features than rows: a few mark each class, and factors that ignore the classes move many."""
    genes = 1000
    loadings = random.normal(0, 0.7, (4, genes)) * (random.random((4, genes)) < 0.2)
    spreads, strength = random.lognormal(0, 0.3, genes), random.uniform(1.1, 1.8)
    groups = []
    for _ in range(some(random, 2, 5)):
        size = some(random, 10, 40)
        marks = random.normal(0, strength, genes) * (random.random(genes) < 0.06)
        groups.append(marks + random.normal(size=(size, 4)) @ loadings + random.normal(0, spreads, (size, genes)))
    return groups


@kind
def answers(random: Generator) -> Groups:
    """Yes-or-no features, independent within a class."""
    chances = random.beta(0.7, 0.7, (some(random, 2, 6), some(random, 10, 30)))
    return [(random.random((some(random, 30, 200), len(row))) < row).astype(float) for row in chances]


@kind
def moons(random: Generator) -> Groups:
    noise = random.uniform(0.05, 0.14)
    lower = arc(random, some(random, 100, 600), 1, noise, (0.5, 1)) + np.array([1, 0.5])
    return [arc(random, some(random, 150, 600), 1, noise, (0, 0.5)), lower]


@kind
def rings(random: Generator) -> Groups:
    size, noise = some(random, 250, 900), random.uniform(0.04, 0.15)
    return [arc(random, size, radius + 1, noise) for radius in range(some(random, 2, 4))]


@kind
def core_and_ring(random: Generator) -> Groups:
    core = gaussian(random, np.zeros(2), some(random, 80, 400), spread=random.uniform(0.3, 1))
    return [core, arc(random, some(random, 120, 500), 5, random.uniform(0.3, 0.9))]


@kind
def spirals(random: Generator) -> Groups:
    arms, size, turns = some(random, 2, 4), some(random, 150, 600), random.uniform(0.8, 1.6)
    along = np.sqrt(np.linspace(0.04, 1, size))
    angles = [2 * np.pi * (turns * along + arm / arms) for arm in range(arms)]
    noise = random.uniform(0.03, 0.12) / (arms * turns)
    return [curve(random, along * np.cos(angle), along * np.sin(angle), noise) for angle in angles]


@kind
def waves(random: Generator) -> Groups:
    size, noise, height = some(random, 150, 900), random.uniform(0.05, 0.14), random.uniform(0, 1)
    spans = [random.uniform(0, 8, size) for _ in range(some(random, 2, 5))]
    return [curve(random, x, height * np.sin(x) + 1.1 * i, noise) for i, x in enumerate(spans)]


@kind
def boxes(random: Generator) -> Groups:
    """Uniform rectangles of unequal size, with narrow streets between them."""
    cells = [np.array([[0.0, 0.0], [1.0, 1.0]])]
    for _ in range(some(random, 1, 6)):
        first = cells.pop(int(np.argmax([np.prod(cell[1] - cell[0]) * random.uniform(0.5, 1) for cell in cells])))
        second, axis = first.copy(), random.integers(2)
        first[1, axis] = second[0, axis] = first[0, axis] + (first[1, axis] - first[0, axis]) * random.uniform(0.3, 0.7)
        cells += [first, second]
    density = some(random, 800, 3000)
    street = random.uniform(1, 1.6) / np.sqrt(density)
    return [random.uniform(a + street, b - street, (int(density * np.prod(b - a)), 2)) for a, b in cells]


@kind
def medley(random: Generator) -> Groups:
    """Arcs, bars, squares and blobs side by side, some with a blob inside."""
    groups = []
    for centre in apart(random, some(random, 2, 6), 2, random.uniform(2.5, 3.1)):
        size, shape = some(random, 80, 400), random.integers(4)
        if shape == 0:
            groups.append(centre + arc(random, size + 80, 1.1, 0.06, (0, random.uniform(0.6, 1.2))))
            groups.append(gaussian(random, centre, some(random, 30, 150), spread=0.17))
        elif shape == 1:
            groups.append(
                centre
                + np.outer(random.uniform(-1, 1, size), [1, random.uniform(-1, 1)])
                + random.normal(0, 0.08, (size, 2))
            )
        elif shape == 2:
            groups.append(centre + random.uniform(-0.9, 0.9, (size, 2)))
        else:
            groups.append(gaussian(random, centre, size, 2, 0.45))
    return groups


@kind
def nested_densities(random: Generator) -> Groups:
    """Tight groups within a diffuse one."""
    centres = apart(random, some(random, 1, 3), 2, 2)
    tight = [gaussian(random, centre, some(random, 80, 250), 1.5, random.uniform(0.1, 0.3)) for centre in centres]
    return [*tight, gaussian(random, centres.mean(axis=0), some(random, 80, 250), spread=2.5)]


@kind
def manifolds(random: Generator) -> Groups:
    """Curved sheets in many dimensions, as images of one thing in many poses are."""
    features, size = some(random, 10, 50), some(random, 80, 250)
    shared = random.normal(size=(12, features))
    groups = []
    for _ in range(some(random, 3, 10)):
        poses = np.sin(random.normal(size=(size, 3)) @ random.normal(0, 0.6, (3, 12)) + random.uniform(0, 6, 12))
        groups.append(poses @ (shared + random.normal(0, 0.3, shared.shape)) + random.normal(0, 1, (size, features)))
    return groups


def dummies(random: Generator, size: int, chances: Points) -> Points:
    """One categorical variable as indicators: a flag if it has two levels."""
    indicators = np.eye(len(chances))[random.choice(len(chances), size, p=chances)]
    return indicators[:, :1] if len(chances) == 2 else indicators


@kind
def idle_flags(random: Generator) -> Groups:
    """Plain groups beside flags, dummies and small codes that have nothing to do with them."""
    centres = apart(random, some(random, 2, 5), some(random, 2, 6), random.uniform(5, 10))
    levels = [random.dirichlet(np.full(some(random, 2, 5), 8.0)) for _ in range(some(random, 1, 3))]
    codes, size = random.integers(3), some(random, 40, 200)
    return [
        np.column_stack(
            [
                gaussian(random, c, size),
                *(dummies(random, size, p) for p in levels),
                random.integers(1, 6, (size, codes)),
            ]
        )
        for c in centres
    ]


@kind
def small_groups(random: Generator) -> Groups:
    """One or two large groups, and small ones far away."""
    centres = apart(random, some(random, 3, 5), some(random, 2, 5), random.uniform(8, 14))
    large = random.integers(1, 3)
    sizes = [some(random, 400, 1200) if i < large else some(random, 12, 50) for i in range(len(centres))]
    return [gaussian(random, centre, size) for centre, size in zip(centres, sizes, strict=True)]


@kind
def idle_rows(random: Generator) -> Groups:
    """Counts of use, in which each group has its own few features and one group is all zeros."""
    groups, width = some(random, 2, 5), some(random, 2, 5)
    rates = np.kron(np.eye(groups), np.ones(width)) * random.uniform(4, 9) + random.uniform(0.05, 0.4)
    return [random.poisson(row, (some(random, 40, 150), len(row))).astype(float) for row in [*rates, 0 * rates[0]]]


@kind
def segments(random: Generator) -> Groups:
    """Customers in a dense middle and four corners that nearly touch it, by income and spend. Age hardly tells."""
    half = random.uniform([12, 8], [17, 12])
    groups = []
    for place in np.array([[0, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]]):
        size = some(random, 20, 42) if place.any() else some(random, 65, 95)
        corner = place * (half + random.uniform(0.5, random.uniform([22, 34], [40, 40]), (size, 2)))
        position = corner if place.any() else random.uniform(-half, half, (size, 2))
        youngest, oldest = (20.0, 40.0) if place[1] > 0 else (18.0, random.uniform(58, 70))
        ages = random.uniform(youngest, oldest, size)
        groups.append(np.c_[ages, 55 + position].round())
    return groups


@kind
def price_points(random: Generator) -> Groups:
    """Logarithms of recency, frequency and spend. Those who bought once paid one of a few prices."""
    prices = random.uniform(10, 16, some(random, 2, 4)).round(2)
    once = some(random, 500, 1500)
    spend = random.choice(prices, once) * random.choice([1, 2, 3], once, p=[0.6, 0.25, 0.15])
    groups = [np.c_[random.integers(430, 515, once), np.ones(once), spend]]
    for recency, purchases, size in [(260, 0.7, 0.47), (65, 2.4, 0.33), (17, 12, 0.2)][: random.integers(2, 4)]:
        count = round(once * size * random.uniform(0.7, 1.4))
        frequency = 2 + random.poisson(purchases, count)
        days = random.lognormal(np.log(recency), 0.55, count).round()
        groups.append(np.c_[days, frequency, frequency * random.lognormal(3.4, 0.45, count)])
    return [np.log2(1 + group) for group in groups]


@kind
def topics(random: Generator) -> Groups:
    """Unit vectors around many topics of unequal size. Some topics share a theme."""
    count, features = some(random, 8, 90), some(random, 32, 128)
    themes = random.normal(size=(some(random, 2, 12), features)) * random.uniform(0, 0.9)
    noise, decay, size = random.uniform(0.7, 1.4), random.uniform(0, 0.7), some(random, 25, 70)
    sizes = np.arange(1, count + 1) ** -decay
    groups = []
    for rows in np.maximum(10, sizes / sizes.mean() * min(size, 2500 / count)).astype(int):
        own_axes = random.normal(size=(rows, 3)) @ random.normal(0, random.uniform(0, 0.4), (3, features))
        centre = themes[random.integers(len(themes))] + random.normal(size=features)
        group = centre + own_axes + random.normal(size=(rows, features)) * noise * random.lognormal(0, 0.15, (rows, 1))
        groups.append(group / np.linalg.norm(group, axis=1, keepdims=True))
    return groups


@kind
def mixed_classes(random: Generator) -> Groups:
    """Latent classes that show a little in each of some measurements and categories."""
    centres = apart(random, some(random, 2, 5), some(random, 2, 8), random.uniform(0.7, 3.5))
    skew, likeness = random.uniform(0.02, 0.5, centres.shape[1]), random.uniform(1, 6)
    usual = [random.dirichlet(np.full(some(random, 2, 5), 3.0)) for _ in range(some(random, 4, 14))]
    mixing = np.eye(centres.shape[1]) + random.normal(0, 0.3, (centres.shape[1],) * 2)
    groups = []
    for centre in centres:
        size = some(random, 40, 250)
        categories = [dummies(random, size, random.dirichlet(0.1 + likeness * len(p) * p / 2)) for p in usual]
        groups.append(np.column_stack([np.exp(skew * (gaussian(random, centre, size) @ mixing)), *categories]))
    return groups


@kind
def ratings(random: Generator) -> Groups:
    """Answers from 1 to 5, from respondents of whom some agree with everything."""
    centres = apart(random, some(random, 2, 6), some(random, 4, 20), random.uniform(3.5, 6))
    centres -= centres.mean(axis=0)
    groups = []
    for centre in centres:
        size = some(random, 50, 300)
        opinions = gaussian(random, centre, size) + random.normal(0, 0.4, (size, 1))
        groups.append(np.clip(3 + 0.7 * opinions, 1, 5).round())
    return groups


@kind
def counts(random: Generator) -> Groups:
    """Read counts of many genes, from libraries of unequal depth."""
    genes, depth = 600, random.uniform(0.15, 0.7)
    levels, strength = random.normal(random.uniform(0.5, 5), 1.3, genes), random.uniform(0.8, 1.8)
    loadings = random.normal(0, 0.35, (3, genes)) * (random.random((3, genes)) < 0.3)
    groups = []
    for _ in range(some(random, 2, 9)):
        size = some(random, 12, 70)
        marks = random.normal(0, strength, genes) * (random.random(genes) < 0.08)
        logs = levels + marks + random.normal(size=(size, 3)) @ loadings + random.normal(0, depth, (size, 1))
        groups.append(random.poisson(np.exp(random.normal(logs, 0.6))).astype(float))
    return groups


@kind
def body_sizes(random: Generator) -> Groups:
    """Measurements that all grow with a specimen's size, of species that differ mostly in shape."""
    centres = apart(random, some(random, 2, 5), some(random, 4, 9), random.uniform(4, 7))
    units, growth = 10 ** random.uniform(0, 2, centres.shape[1]), random.uniform(1.5, 5)
    sizes = [some(random, 30, 150) for _ in centres]
    return [
        units * np.exp(0.04 * (gaussian(random, centre, size, 1.5) + random.normal(0, growth, (size, 1))))
        for centre, size in zip(centres, sizes, strict=True)
    ]


@kind
def families(random: Generator) -> Groups:
    """Groups that gather in a few distant families."""
    features, gap = some(random, 2, 12), random.uniform(4.5, 7)
    return [
        gaussian(random, family + centre, some(random, 30, 120), 1.5)
        for family in apart(random, some(random, 2, 4), features, gap * random.uniform(2.5, 4))
        for centre in apart(random, some(random, 1, 5), features, gap)
    ]
