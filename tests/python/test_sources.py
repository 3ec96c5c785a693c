"""One table gives one answer, whichever library or file holds it."""

import datetime
import io
import warnings

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.io
import scipy.sparse

import coterie

duckdb = pytest.importorskip("duckdb")
pyreadstat = pytest.importorskip("pyreadstat")

ROWS = 60
GROUPS = np.arange(ROWS) % 2
SCALE = ["Disagree", "Neutral", "Agree"]
QUICK = ("--members", 8, "--null-tables", 0)

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")


def fit(table, n_clusters=2, **arguments):
    return coterie.ClusterEnsemble(n_clusters, members=8, null_tables=0, n_jobs=1, random_state=0).fit(
        table, **arguments
    )


def labels_in(done):
    return pd.read_csv(io.StringIO(done.stdout))["cluster"].to_numpy() - 1


@pytest.fixture
def points():
    return pd.DataFrame(np.random.default_rng(0).normal(5 * GROUPS[:, None], 1, (ROWS, 3)), columns=list("abc"))


def every_type():
    """A cloud, so that any difference in reading shows in the labels: as pandas' types, and as text."""
    random = np.random.default_rng(0)
    lower = random.integers(0, 50, ROWS).astype(float)
    seconds = random.integers(0, 3000, ROWS)
    minutes = random.integers(0, 1440, ROWS)
    sets = [["a", "b"], ["a"], ["b", "c"]]
    chosen = [sets[0], *(sets[each] for each in random.integers(0, 3, ROWS - 1))]
    shares = random.choice([0.25, 0.5], ROWS)
    typed = pd.DataFrame(
        {
            "number": np.where(np.arange(ROWS) == 5, np.nan, random.normal(size=ROWS).round(3)),
            "colour": pd.Categorical(["blue", "green", "red", *random.choice(["red", "green", "blue"], ROWS - 3)]),
            "answer": pd.Categorical(random.choice(SCALE, ROWS), SCALE, ordered=True),
            "span": pd.arrays.IntervalArray.from_arrays(lower, lower + random.integers(1, 9, ROWS), closed="both"),
            "talk": pd.to_timedelta(seconds, "s"),
            "start": [datetime.time(*divmod(each, 60)) for each in minutes],
            "tags": chosen,
            "mix": [{"u": share, "v": 1 - share} for share in shares],
            "bins": [f"0..1:{share}|1..2:{1 - share}" for share in shares],
        }
    )
    text = typed.assign(
        span=typed["span"].astype(str),
        talk=[f"0:{each // 60:02}:{each % 60:02}" for each in seconds],
        tags=["{" + ", ".join(each) + "}" for each in chosen],
        mix=[f"u:{share}|v:{1 - share}" for share in shares],
    )
    return typed, text


def test_every_type_gives_the_same_labels_everywhere(run, tmp_path):
    typed, text = every_type()
    expected = fit(typed, 4)
    assert len(set(expected.profiles_.index.get_level_values(0))) == typed.shape[1]
    text.to_csv(tmp_path / "t.csv", index=False)
    with pd.ExcelWriter(tmp_path / "t.xlsx", engine="openpyxl") as book:
        text.to_excel(book, index=False)
        for row, (talk, start) in enumerate(zip(typed["talk"], typed["start"], strict=True), 2):
            book.book.active.cell(row, 5).value = talk.to_pytimedelta()
            book.book.active.cell(row, 6).value = start
    coded = text.assign(
        colour=typed["colour"].cat.codes, answer=typed["answer"].cat.codes, talk=typed["talk"].dt.total_seconds()
    )
    # SPSS declares its text to be names, so it can hold no interval, set or histogram.
    plain = ["number", "colour", "answer", "talk", "start"]
    labels = {"colour": dict(enumerate(typed["colour"].cat.categories)), "answer": dict(enumerate(SCALE))}
    pyreadstat.write_sav(
        coded[plain], tmp_path / "t.sav", variable_value_labels=labels, variable_format={"talk": "TIME8"}
    )
    for name in "t.csv", "t.xlsx":
        assert np.array_equal(labels_in(run("cluster", name, "-k", 4, *QUICK)), expected.labels_), name
    assert np.array_equal(labels_in(run("cluster", "t.sav", "-k", 4, *QUICK)), fit(typed[plain], 4).labels_)

    typed.to_parquet(tmp_path / "t.parquet")
    frames = {
        "text": pd.read_csv(tmp_path / "t.csv"),
        "pandas": pd.read_parquet(tmp_path / "t.parquet"),
        "arrow": pq.read_table(tmp_path / "t.parquet"),
        # polars reads Parquet's ordered categories as unordered ones.
        "polars": pl.scan_parquet(tmp_path / "t.parquet").with_columns(pl.col("answer").cast(pl.String)),
    }
    for name, frame in frames.items():
        assert np.array_equal(fit(frame, 4).labels_, expected.labels_), name
        assert np.array_equal(expected.predict(frame), expected.predict(typed)), name


def test_any_arrow_stream_is_a_table(points):
    class Stream:
        def __arrow_c_stream__(self, requested_schema=None):
            return pa.table(points).__arrow_c_stream__(requested_schema)

    for source in Stream(), duckdb.from_df(points), pl.from_pandas(points).lazy():
        assert np.array_equal(fit(source).labels_, fit(points).labels_)


def test_the_index_of_pandas_is_no_column_of_arrow(points):
    filtered = points.iloc[[0, 1, 2, 5, *range(9, ROWS)]]
    for frame in filtered, filtered.rename_axis("row_key"):
        assert list(fit(pa.Table.from_pandas(frame)).feature_names_in_) == ["a", "b", "c"]


def test_arrows_maps_and_binned_columns(points):
    cells = [[("u", 0.2 + 0.6 * group), ("v", 0.8 - 0.6 * group)] for group in GROUPS]
    as_map = fit(pa.table({"m": pa.array(cells, pa.map_(pa.string(), pa.float64()))}))
    assert as_map.profiles_.equals(fit(pd.DataFrame({"m": [dict(cell) for cell in cells]})).profiles_)
    binned = pd.DataFrame({"c": pd.cut(points["a"], 3)})
    assert fit(pa.Table.from_pandas(binned)).profiles_.equals(fit(binned).profiles_)


def test_columns_are_matched_by_names_that_are_numbers(points):
    frame = pd.DataFrame({101: points["a"], 102: 5 - points["b"]})
    model = fit(frame)
    assert np.array_equal(model.predict(frame[[102, 101]]), model.labels_)


def test_annotations_are_matched_to_an_index_that_only_counts(points):
    shuffled = pd.DataFrame({"group": GROUPS}).sample(frac=1, random_state=0)
    assert fit(points, annotations=shuffled).result_.associations[0]["effect"] == pytest.approx(1)


def test_the_training_table_is_recognised_in_any_order_and_another_is_refused(points):
    model = fit(points)
    shuffled = points.sample(frac=1, random_state=0)
    assert model.markers(shuffled).equals(model.markers(points))
    assert model.typing_rule(shuffled) == model.typing_rule(points)
    assert model.typing_rule(points[["a"]]).agreement > 0.9
    for other in shuffled.reset_index(drop=True), points + 1, shuffled.to_numpy():
        for explain in model.report, model.markers, model.typing_rule:
            with pytest.raises(coterie.InputError, match="not the table that was clustered"):
                explain(other)


def test_views_have_a_typing_rule(points):
    views = {"one": points, "two": points * 2}
    assert fit(views).typing_rule(views).agreement > 0.9


def test_dask_keeps_a_mask_and_refuses_sparse_blocks(points):
    mask = np.zeros(points.shape, bool)
    mask[::3, :2] = True
    masked = np.ma.array(np.where(mask, 40, points), mask=mask)
    assert np.array_equal(fit(da.from_array(masked, (20, 3), asarray=False)).labels_.compute(), fit(masked).labels_)
    with pytest.raises(coterie.InputError, match="sparse blocks"):
        fit(da.from_array(points.to_numpy(), (20, 3)).map_blocks(scipy.sparse.csr_array))


def test_survival_merges_near_ties_and_takes_durations():
    start = np.random.default_rng(0).uniform(40, 70, ROWS)
    span = np.resize([0.1, 0.2, 0.2, 0.3, 0.1], ROWS)
    expected = coterie.survival(GROUPS, span, np.ones(ROWS)).p_value
    assert coterie.survival(GROUPS, (start + span) - start, np.ones(ROWS)).p_value == expected
    assert coterie.survival(GROUPS, pd.Series(pd.to_timedelta(span, "D")), np.ones(ROWS)).p_value == expected


def inspected(run, *arguments):
    return {line.split()[0]: line for line in run("inspect", *arguments).stdout.splitlines()}


def test_a_labelled_variable_keeps_its_codes_and_its_labels(run, tmp_path, points):
    survey = points.assign(
        nps=np.where(GROUPS == 0, np.resize([0, 0, 1, 1, 2, 2], ROWS), np.resize([9, 9, 10, 10], ROWS)),
        kids=GROUPS * 3,
        relapse=np.arange(ROWS) // 2 % 2,
        answer=np.arange(ROWS) % 3,
        months=points["a"].abs(),
    )
    options = {
        "variable_value_labels": {
            "nps": {0: "Not at all likely", 10: "Extremely likely"},
            "kids": {0: "None", 3: "Three"},
            "relapse": {0: "Free", 1: "Relapse"},
            "answer": dict(enumerate(SCALE)) | {7: "Skipped by routing"},
        },
        "variable_measure": {"nps": "ordinal"},
    }
    pyreadstat.write_sav(survey, tmp_path / "t.sav", **options)
    columns = inspected(run, "t.sav", "--types", "kids=numeric")
    assert "Not at all likely < 1 < 2 < 3 < 4 < 5 < 6 < 7 < 8 < 9 < Extremely likely" in columns["nps"]
    assert "0 to 3" in columns["kids"]
    assert "Disagree < Neutral < Agree" in columns["answer"]
    first = labels_in(run("cluster", "t.sav", "-k", 2, *QUICK, "--survival", "months,relapse", "--model", "m"))
    # A wave that has only the labelled points, and an export that has only the codes.
    ends = survey["nps"].isin([0, 10])
    pyreadstat.write_sav(survey[ends], tmp_path / "ends.sav", variable_value_labels=options["variable_value_labels"])
    survey.to_csv(tmp_path / "codes.csv", index=False)
    for name, expected in ("ends.sav", first[ends]), ("codes.csv", first):
        done = run("predict", "m", name)
        assert np.array_equal(labels_in(done), expected)
        assert "not in the training data" not in done.stderr


def test_statas_labels_of_missing_values_and_files_that_are_cut(run, tmp_path):
    answers = pd.DataFrame({"x": np.arange(ROWS) % 7 / 2, "q": np.array([1, 2, 3, "a"] * 15, object)})
    labels = {"q": dict(enumerate(SCALE, 1)) | {"a": "Skipped"}}
    pyreadstat.write_dta(answers, tmp_path / "t.dta", variable_value_labels=labels, missing_user_values={"q": ["a"]})
    assert inspected(run, "t.dta")["q"].endswith("Disagree < Neutral < Agree")
    (tmp_path / "cut.dta").write_bytes((tmp_path / "t.dta").read_bytes()[:-40])
    assert "cut short" in run("inspect", "cut.dta", status=2).stderr


def test_a_folder_of_10x_gives_its_genes_as_anndata_has_them(run, tmp_path):
    random = np.random.default_rng(0)
    genes = random.poisson(np.where((np.arange(20) < 10) == GROUPS[:, None], 20, 2))
    tags = 500 * np.eye(3, dtype=int)[np.arange(ROWS) % 3]
    folder = tmp_path / "counts"
    folder.mkdir()
    scipy.io.mmwrite(folder / "matrix.mtx", scipy.sparse.coo_array(np.hstack([genes, tags]).T))
    (folder / "barcodes.tsv").write_text("".join(f"C{row}\n" for row in range(ROWS)))
    names = [f"G{min(j, 18)}" for j in range(20)]
    kinds = [f"E\t{name}\tGene Expression\n" for name in names] + [f"T\tT{j}\tMultiplexing Capture\n" for j in range(3)]
    (folder / "features.tsv").write_text("".join(kinds))
    labels = labels_in(run("cluster", "counts", "-k", 2, *QUICK, "--model", "m"))
    assert coterie.compare(GROUPS, labels)["adjusted_rand"] == 1
    model = coterie.ClusterEnsemble.load(tmp_path / "m")
    assert model.n_features_in_ == 20
    anndata = pytest.importorskip("anndata")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cells = anndata.AnnData(scipy.sparse.csr_matrix(genes.astype(np.float32)), var=pd.DataFrame(index=names))
    cells.var_names_make_unique()
    assert np.array_equal(model.predict(cells), labels)


@pytest.mark.parametrize("sheets", [("samples", "patients"), ("patients", "samples")])
def test_cbioportals_patients_are_joined_through_its_samples(run, tmp_path, points, sheets):
    points.set_axis([f"P{row // 2}-0{row % 2}" for row in range(ROWS)]).to_csv(tmp_path / "t.csv")
    samples = "".join(f"P{row // 2}\tP{row // 2}-0{row % 2}\n" for row in range(ROWS))
    (tmp_path / "samples").write_text("#Patient\tSample\nPATIENT_ID\tSAMPLE_ID\n" + samples)
    patients = "".join(f"P{number}\t{number + 0.5}\n" for number in reversed(range(ROWS // 2)))
    (tmp_path / "patients").write_text("#Patient\tMonths\nPATIENT_ID\tOS_MONTHS\n" + patients)
    both = [word for sheet in sheets for word in ("--metadata", sheet)]
    assert inspected(run, "t.csv", *both, "--annotate", "OS_MONTHS")["OS_MONTHS"].split(";")[0].split()[3:] == [
        "0",
        "0.5",
        "to",
        "29.5",
    ]
    assert "sheet of samples" in run("inspect", "t.csv", "--metadata", "patients", status=2).stderr


@pytest.mark.parametrize("kind", ["counts", "survey", "ledger"])
def test_no_way_of_saving_a_table_changes_it_in_silence(kind, run, tmp_path):
    random = np.random.default_rng(0)
    if kind == "survey":
        table = pd.DataFrame(random.choice(SCALE, (20, 3)), columns=["q1", "q2", "q3"])
        styles = [str, str.upper, " {} ".format]
    elif kind == "counts":
        table = pd.DataFrame(random.integers(100, 3000, (20, 3)), columns=list("abc"))
        styles = [str, "{:.1f}".format, "{:,}".format, lambda n: f"{n:,}".replace(",", "."), "{:.5E}".format]
    else:
        table = pd.DataFrame(random.normal(0, 4000, (20, 3)).round(2), columns=list("abc"))
        styles = [
            str,
            lambda x: f"-${-x:,.2f}" if x < 0 else f"${x:,.2f}",
            lambda x: f"(${-x:,.2f})" if x < 0 else f"${x:,.2f} ",
            lambda x: f"$ ({-x:,.2f})" if x < 0 else f"$ {x:,.2f}",
            lambda x: (f"({-x:,.2f})" if x < 0 else f"{x:,.2f}").translate(str.maketrans(",.", ".,")),
        ]
    table.to_csv(tmp_path / "clean.csv", index=False)
    expected = run("distances", "clean.csv").stdout
    for number, style in enumerate(styles):
        for separator in ",", ";", "\t":
            table.map(style).to_csv(
                tmp_path / "t.csv", sep=separator, index=False, encoding="utf-8-sig", lineterminator="\r\n"
            )
            if kind == "counts" and number in (2, 3):
                assert "--decimal" in run("distances", "t.csv", status=2).stderr
            else:
                assert run("distances", "t.csv").stdout == expected, (number, separator)
