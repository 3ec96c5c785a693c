"""Tables whose columns are not what they seem give the right clusters, from the program and from Python alike."""

import io

import numpy as np
import pandas as pd
import pytest

import coterie

ROWS = 90
GROUPS = np.arange(ROWS) % 3
QUICK = {"members": 8, "null_tables": 0, "n_jobs": 1}

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")


def around(random, centres, spread):
    return random.normal(np.array(centres)[GROUPS], spread).round(3)


def measured(random, **more):
    return pd.DataFrame({"a": around(random, [20, 40, 60], 3), "b": around(random, [60, 20, 40], 3)} | more)


def clock(hours):
    return [f"{int(hour % 24):02}:{int(hour % 1 * 60):02}" for hour in hours]


def stopwatch(seconds):
    return [f"{int(each // 3600)}:{int(each // 60 % 60):02}:{int(each % 60):02}" for each in seconds]


def censored(values, limit):
    return [f"<{limit}" if value < limit else str(value) for value in values]


# Each draws a table, and names the note that says what was made of it.
CASES = {
    "code": (
        "missing_code",
        lambda r: measured(r, c=np.where(r.permutation(ROWS) < 9, 999, around(r, [30, 50, 70], 3))),
    ),
    "id": ("no_measurement", lambda r: measured(r, store_id=r.choice([1, 2, 500], ROWS))),
    "zip": ("no_measurement", lambda r: measured(r, zip_code=r.choice([10021, 10022, 94121], ROWS))),
    "zeros": ("no_measurement", lambda r: measured(r, product=r.choice(["0012", "0013", "9000"], ROWS))),
    "date": ("no_measurement", lambda r: measured(r, visit_date=r.choice([43000, 43001, 45000], ROWS))),
    "weight": ("no_measurement", lambda r: measured(r, weight=r.permutation(np.resize([0.25, 1.75], ROWS)))),
    "spelling": (
        "spellings_merged",
        lambda r: measured(r, town=[r.choice([t, t.lower()]) for t in np.array(["Rome", "Oslo", "Bern"])[GROUPS]]),
    ),
    "duration": (
        "durations",
        lambda r: pd.DataFrame(
            {"talk": stopwatch(around(r, [300, 1500, 2700], 60)), "hold": stopwatch(around(r, [900, 200, 1600], 40))}
        ),
    ),
    "clock": (
        "time_of_day",
        lambda r: pd.DataFrame({"time": clock(around(r, [0, 8, 16], 0.7)), "km": around(r, [5, 9, 5], 0.4)}),
    ),
    "hour": (
        "time_of_day",
        lambda r: pd.DataFrame({"hour": around(r, [0, 8, 16], 0.8).round() % 24, "km": around(r, [5, 9, 5], 0.4)}),
    ),
    "limit": (
        "limits_as_numbers",
        lambda r: pd.DataFrame(
            {"no3": censored(around(r, [0.5, 6, 12], 0.5), 0.83), "fe": censored(around(r, [9, 1, 5], 0.4), 1.1)}
        ),
    ),
}


def fit(table, n_clusters=3, **options):
    return coterie.ClusterEnsemble(n_clusters, **QUICK | options).fit(table)


def codes(model):
    return {diagnostic.code for diagnostic in model.diagnostics_}


@pytest.mark.parametrize("case", CASES)
def test_the_groups_are_found_in_nine_draws_of_ten(case):
    code, draw = CASES[case]
    models = [fit(draw(np.random.default_rng(seed)), random_state=seed) for seed in range(10)]
    assert sum(coterie.compare(GROUPS, model.labels_)["adjusted_rand"] > 0.9 for model in models) >= 9
    assert all(code in codes(model) for model in models)


@pytest.mark.parametrize("case", CASES)
def test_the_program_agrees_and_the_model_reads_new_rows_alike(case, run, tmp_path):
    table = CASES[case][1](np.random.default_rng(0))
    table.to_csv(tmp_path / "t.csv", index=False)
    model = fit(table, random_state=0)
    written = run("cluster", "t.csv", "-k", 3, "--members", 8, "--null-tables", 0, "--model", "m").stdout
    assert np.array_equal(pd.read_csv(io.StringIO(written))["cluster"] - 1, model.labels_)
    loaded = coterie.ClusterEnsemble.load(tmp_path / "m")
    # A few rows are too few to show anything by themselves.
    few = np.concatenate([loaded.predict(table[start : start + 2]) for start in range(0, 30, 2)])
    assert np.array_equal(few, model.labels_[:30])


@pytest.mark.parametrize("options", [{"as_is": True}, {"preset": "hadjitodorov"}, {"preset": "monti"}])
def test_as_is_and_the_papers_decline_with_a_warning(options):
    found = codes(fit(CASES["code"][1](np.random.default_rng(0)), **options))
    assert "likely_missing_code" in found
    assert "missing_code" not in found


def test_a_recipe_keeps_the_choice_and_an_earlier_one_takes_the_table_as_it_is():
    table = CASES["code"][1](np.random.default_rng(0))
    model = fit(table)
    assert "treated as missing" in model.report(table)._repr_html_()
    assert "missing_code" in codes(coterie.ClusterEnsemble.from_recipe(model.recipe_).fit(table))
    earlier = {name: value for name, value in model.recipe_.items() if name != "as_is"}
    assert "missing_code" not in codes(coterie.ClusterEnsemble.from_recipe(earlier).fit(table))


def test_a_column_that_an_option_names_is_not_left_out():
    model = fit(measured(np.random.default_rng(0), batch_id=np.arange(ROWS) % 2), adjust="batch_id")
    assert "no_measurement" not in codes(model)


def test_a_stray_weight_is_named():
    table = measured(np.random.default_rng(0))
    weights = np.random.default_rng(0).uniform(0.3, 3, ROWS)
    coterie.ClusterEnsemble(3, **QUICK).fit(table, sample_weight=weights)
    weights[17] = 99999
    with pytest.raises(coterie.InputError, match="row 17 is 99999"):
        coterie.ClusterEnsemble(3, **QUICK).fit(table, sample_weight=weights)
    coterie.ClusterEnsemble(3, as_is=True, **QUICK).fit(table, sample_weight=weights)


def test_a_frame_of_genes_keeps_its_rows_with_a_warning():
    genes = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 8)), [f"ENSG{row:011}" for row in range(30)])
    model = fit(genes)
    assert len(model.labels_) == 30
    assert "looks_transposed" in codes(model)


def test_a_frame_of_visits_earns_a_warning():
    assert "repeated_ids" in codes(fit(measured(np.random.default_rng(0), patient_id=np.arange(ROWS) // 3)))
