"""Tables whose right answer any user can see. The default must give it in at least nine of ten fresh draws."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import coterie

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")


def three_groups(random):
    classes = np.arange(180) % 3
    return np.array([[0, 0, 0, 0], [6, 6, 0, 0], [0, 6, 6, 6]])[classes] + random.normal(size=(180, 4)), classes


def flags_as_numbers(random):
    points, classes = three_groups(random)
    return np.c_[points, random.integers(2, size=(180, 2))], classes


def flags_as_words(random):
    points, classes = three_groups(random)
    words = {name: random.choice(["yes", "no"], 180) for name in ("female", "smoker")}
    return pd.DataFrame(points).add_prefix("v").assign(**words), classes


def one_hot(random):
    points, classes = three_groups(random)
    return np.c_[points, np.eye(5)[random.integers(5, size=180)]], classes


def small_groups(random):
    classes = np.repeat([0, 1, 2], [1000, 30, 15])
    return np.array([[0, 0], [12, 0], [0, 12]])[classes] + random.normal(size=(1045, 2)), classes


def small_groups_in_many_features(random):
    classes = np.repeat([0, 1, 2], [400, 20, 12])
    return random.normal(0, 3, (3, 20))[classes] + random.normal(size=(432, 20)), classes


def zero_rows(random):
    classes = np.arange(240) % 4
    rates = np.r_[np.kron(np.eye(3), np.ones(3)) * 6 + 0.15, np.zeros((1, 9))]
    return random.poisson(rates[classes]).astype(float), classes


def five_segments(random):
    # The lowest and highest age, income and spend of each segment.
    bounds = [
        ([18, 40, 41], [70, 69, 60]),
        ([19, 15, 3], [67, 39, 40]),
        ([18, 15, 61], [35, 39, 99]),
        ([19, 70, 1], [59, 105, 39]),
        ([27, 70, 63], [40, 105, 97]),
    ]
    sizes = [80, 23, 22, 36, 39]
    groups = [random.uniform(*bound, (size, 3)).round() for bound, size in zip(bounds, sizes, strict=True)]
    return np.vstack(groups), np.repeat(np.arange(5), sizes)


def genres(random):
    classes = np.arange(100) % 2
    kinds = [["crime", "mystery", "thriller", "horror"], ["romance", "family", "comedy", "musical"]]
    sets = [set(random.choice(kinds[c], 3, replace=False).tolist()) for c in classes]
    return pd.DataFrame({"genres": sets, "minutes": random.normal(100, 10, 100).round()}), classes


def thirty_topics(random):
    sizes = random.integers(17, 38, 30)
    classes = np.repeat(np.arange(30), sizes)
    points = random.normal(size=(30, 64))[classes] + random.normal(size=(len(classes), 64))
    points = np.r_[points, random.normal(size=(120, 64))]
    return points / np.linalg.norm(points, axis=1, keepdims=True), classes


def price_points(random):
    spend = random.choice([11.77, 13.97, 14.96], 1500) * random.choice([1, 2, 3], 1500, p=[0.57, 0.26, 0.17])
    groups = [np.c_[random.integers(430, 515, 1500), np.ones(1500), spend]]
    for recency, purchases, size in [(260, 0.7, 700), (65, 2.4, 500), (17, 12, 300)]:
        frequency = 2 + random.poisson(purchases, size)
        days = random.lognormal(np.log(recency), 0.55, size).round()
        groups.append(np.c_[days, frequency, frequency * random.lognormal(3.4, 0.45, size)])
    return np.vstack(groups), np.repeat(np.arange(4), [len(group) for group in groups])


@pytest.mark.parametrize(
    ("make", "options", "allowed_k", "accuracy"),
    [
        (flags_as_numbers, {}, [3], 0.95),
        (flags_as_numbers, {"n_clusters": 3}, [3], 0.95),
        (flags_as_words, {}, [3], 0.95),
        (one_hot, {}, [3], 0.95),
        (one_hot, {"n_clusters": 3}, [3], 0.95),
        (price_points, {"n_clusters": 4, "log": True}, [4], 0.85),
        (small_groups, {"n_clusters": 3}, [3], 0.99),
        (small_groups_in_many_features, {}, [3], 0.99),
        (zero_rows, {}, [4], 0.95),
        (five_segments, {}, [5], 0.8),
        (genres, {}, [2], 0.95),
        (thirty_topics, {}, range(27, 35), 0.9),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_answer_is_right_in_nine_of_ten_draws(make, options, allowed_k, accuracy):
    outcomes = []
    for seed in range(10):
        table, classes = make(np.random.default_rng(seed))
        model = coterie.ClusterEnsemble(random_state=seed, null_tables=0, **options).fit(table)
        outcomes.append((model.n_clusters_, adjusted_rand_score(classes, model.labels_[: len(classes)])))
    assert sum(k in allowed_k and score >= accuracy for k, score in outcomes) >= 9, outcomes


def test_levels_start_with_the_answer_and_differ_clearly():
    table, _ = five_segments(np.random.default_rng(0))
    model = coterie.ClusterEnsemble().fit(table)
    first, *others = model.levels_
    assert first["k"] == model.n_clusters_
    assert np.array_equal(first["clusters"], model.labels_)
    assert len(others) == 2
    assert all(adjusted_rand_score(level["clusters"], model.labels_) < 0.8 for level in others)


def test_feature_weights_go_by_name():
    random = np.random.default_rng(0)
    left, top = random.integers(2, size=(2, 200))
    table = pd.DataFrame({"x": 8 * left + random.normal(size=200), "y": 8 * top + random.normal(size=200)})
    for name, classes in (("x", left), ("y", top)):
        labels = coterie.ClusterEnsemble(2, feature_weights={name: 50}).fit_predict(table)
        assert adjusted_rand_score(classes, labels) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_topic_of_one_row_in_five_thousand_gets_a_cluster(seed):
    random = np.random.default_rng(seed)
    shares = 1 / np.arange(1, 51)
    topics = random.choice(50, 200_000, p=shares / shares.sum())
    topics[:40] = 50
    points = random.standard_normal((200_000, 64), np.float32) + random.standard_normal((51, 64), np.float32)[topics]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = coterie.ClusterEnsemble(51, null_tables=0).fit_predict(points)
    own = labels == np.median(labels[:40])
    assert own[:40].sum() >= 32
    assert own[40:].sum() <= 8
