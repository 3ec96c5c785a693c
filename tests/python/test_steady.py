"""What should not matter to the default does not, and its repeatability foretells a rerun."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import coterie

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")


def fit(table, n_clusters=None, **options):
    return coterie.ClusterEnsemble(n_clusters, **options).fit(table)


def same_groups(first, second):
    return np.array_equal(pd.factorize(first)[0], pd.factorize(second)[0])


def survey(seed):
    """Related columns of every kind and no clusters, so that the labels hang on every detail of a run."""
    random = np.random.default_rng(seed)
    trait = random.normal(size=120)
    noisy = lambda: trait + random.normal(0, 0.7, 120)  # noqa: E731
    frame = pd.DataFrame({f"x{j}": noisy().round(1) for j in range(3)})
    frame["kind"] = pd.qcut(noisy(), 3, labels=["ash", "elm", "oak"]).astype(str)
    frame["side"] = pd.qcut(noisy(), 2, labels=["left", "right"]).astype(str)
    frame.loc[random.integers(120, size=8), "x1"] = np.nan
    return pd.concat([frame, pd.get_dummies(pd.qcut(noisy(), 3, labels=list("abc")), dtype=float)], axis=1)


@pytest.mark.parametrize(("seed", "n_clusters"), list(enumerate([None, 4] * 5)))
def test_order_names_copies_and_repetition_change_nothing(seed, n_clusters):
    table, random = survey(seed), np.random.default_rng(seed)
    plain = fit(table, n_clusters)
    assert not same_groups(fit(table, 7).labels_, fit(table, 7, random_state=1).labels_)
    order = random.permutation(120)
    renamed = table.replace({"ash": "z", "elm": "y", "oak": "x", "left": "west", "right": "east"})
    for other, rows in [
        (renamed.iloc[order, random.permutation(table.shape[1])], order),
        (table.assign(again=table["x0"], same_kind=table["kind"]), np.arange(120)),
        (pd.concat([table, table], ignore_index=True), np.tile(np.arange(120), 2)),
    ]:
        changed = fit(other, n_clusters)
        assert same_groups(changed.labels_, plain.labels_[rows])
        assert changed.result_.structure["p_value"] == plain.result_.structure["p_value"]
        assert changed.repeatability_ == pytest.approx(plain.repeatability_, abs=0.02)


def test_choosing_k_gives_the_labels_of_giving_it():
    chosen = fit(survey(0))
    assert np.array_equal(fit(survey(0), chosen.n_clusters_).labels_, chosen.labels_)


def mice(random, effect):
    classes = np.arange(30) % 3
    means = random.normal(0, effect, (3, 100))[classes] + random.normal(size=(30, 100))
    return np.repeat(means, 4, axis=0) + random.normal(0, 0.2, (120, 100)), np.repeat(classes, 4)


def few_among_many(random):
    classes = np.arange(90) % 3
    table = random.normal(size=(90, 250))
    table[:, :6] += 5 * np.kron(np.eye(3), np.ones(2))[classes]
    return table, classes


def curves(random):
    classes, time = np.arange(120) % 3, np.linspace(-1, 1, 30)
    shapes = 4 * np.array([time, -time, 1 - 2 * time**2])[classes]
    return random.normal(50, 12, (120, 1)) + shapes + random.normal(size=(120, 30)), classes


@pytest.mark.parametrize(
    "make", [lambda random: mice(random, 1), few_among_many, curves], ids=["mice", "few", "curves"]
)
def test_hidden_groups_are_found_and_solid_in_nine_of_ten_draws(make):
    right = 0
    for seed in range(10):
        table, classes = make(np.random.default_rng(seed))
        model = fit(table, random_state=seed)
        right += adjusted_rand_score(classes, model.labels_) > 0.95 and model.result_.trust == "solid"
    assert right >= 9


def test_replicates_are_no_evidence_but_can_be_asked_for():
    ratings = [fit(mice(np.random.default_rng(seed), 0)[0]).result_.trust for seed in range(10)]
    assert ratings.count("unsupported") >= 9
    assert same_groups(fit(mice(np.random.default_rng(0), 0)[0], 30).labels_, np.arange(120) // 4)


def test_noise_that_is_left_out_changes_neither_labels_nor_rating():
    same = 0
    for seed in range(10):
        random = np.random.default_rng(seed)
        table = random.normal(size=(150, 3)) + 2 * random.integers(2, size=(150, 1))
        plain, noisy = fit(table), fit(np.c_[table, random.normal(size=(150, 5))])
        same += same_groups(plain.labels_, noisy.labels_) and plain.result_.trust == noisy.result_.trust
    assert same >= 9


def test_clean_topics_of_very_unequal_size_are_neither_split_nor_joined():
    chances = 1 / np.arange(1, 41)
    for seed in range(5):
        random = np.random.default_rng(seed)
        topics = random.choice(40, 1200, p=chances / chances.sum())
        table = random.normal(size=(40, 64))[topics] + random.normal(size=(1200, 64))
        assert adjusted_rand_score(topics, fit(table, len(set(topics)), null_tables=0).labels_) > 0.95, seed


def test_many_topics_win_over_their_themes_which_are_a_level():
    random = np.random.default_rng(0)
    topics = np.arange(1200) % 60
    centres = 1.5 * random.normal(size=(5, 64))[np.arange(60) % 5] + 0.8 * random.normal(size=(60, 64))
    model = fit(centres[topics] + random.normal(0, 0.6, (1200, 64)), null_tables=0)
    assert adjusted_rand_score(topics, model.labels_) > 0.95
    assert any(same_groups(level["clusters"], topics % 5) for level in model.levels_)


@pytest.mark.parametrize(
    "preset", ["auto", "hadjitodorov", "pelka", "monti", "segments", "single-method", "de-carvalho"]
)
def test_every_preset_tells_groups_that_repeat_from_cuts_that_do_not(preset):
    groups, _ = coterie.generate("blobs", rows=90, features=4, clusters=3, spread=0.3, random_state=1)
    cloud = np.random.default_rng(0).normal(size=(90, 12))
    clear, arbitrary = (fit(table, 3, preset=preset) for table in (groups, cloud))
    assert clear.result_.trust == "solid"
    assert clear.repeatability_ > 0.95
    assert min(clear.result_.cluster_repeatability) > 0.95
    assert 0 <= arbitrary.repeatability_ < 0.9


def test_the_estimate_is_near_what_reruns_measure():
    errors = []
    for seed, spread in enumerate([1, 2, 3, 4, 5, 6, 8, 12]):
        table, _ = coterie.generate("blobs", rows=120, features=8, clusters=4, spread=spread, random_state=seed)
        estimated, measured = (fit(table, 4, null_tables=0, stability=runs).repeatability_ for runs in (None, 5))
        errors.append(abs(estimated - measured))
    assert 0 < np.mean(errors) < 0.08


def two_ways(seed):
    random = np.random.default_rng(seed)
    left, top = random.integers(2, size=(2, 200))
    table = random.normal(size=(200, 10)) + 5 * np.c_[np.tile(left, (5, 1)).T, np.tile(top, (5, 1)).T]
    return pd.DataFrame(table, columns=[f"{side}{j}" for side in ("left", "top") for j in range(5)]), left, top


def test_alternatives_show_each_way_to_divide_a_table_and_what_it_follows():
    table, left, top = two_ways(0)
    model = fit(table, 2)
    assert np.array_equal(model.alternatives_[0]["clusters"], model.labels_)
    for name, classes in (("left", left), ("top", top)):
        (found,) = [one for one in model.alternatives_ if same_groups(one["clusters"], classes)]
        assert found["k"] == 2
        assert [feature[:-1] for feature in found["features"]] == [name] * 3
    assert len(fit(table, 4).alternatives_) == 1
    assert fit(table).alternatives_ == []


def test_the_command_line_writes_and_names_the_alternatives(run, tmp_path):
    two_ways(0)[0].to_csv(tmp_path / "t.csv", index=False)
    done = run("cluster", "t.csv", "-k", 2, "--json", "-", "--out-dir", "d", "--report", "r.html")
    alternatives = json.loads(done.stdout)["alternatives"]
    assert pd.read_csv(tmp_path / "d/alternatives.csv")["alternative2"].tolist() == alternatives[1]["clusters"]
    assert f"Alternative 2 follows {alternatives[1]['features'][0]}" in done.stderr
    assert "Other sound answers" in (tmp_path / "r.html").read_text()
