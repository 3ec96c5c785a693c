"""A report and its figures show no one's ID, name, values or path, unless they are asked to."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest

import coterie

QUICK = {"preset": "hadjitodorov", "members": 20, "null_tables": 0}
FLAGS = [word for name, value in QUICK.items() for word in ("--" + name.replace("_", "-"), value)]


def cohort(rows):
    """Two overlapping groups, and one patient far from all. Each patient has two samples, and a doctor many."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        1000 * random.normal(size=(rows, 3)) + 2000 * (np.arange(rows) % 2)[:, None] + 20_000,
        [f"SECRET-{i}" for i in range(rows)],
        ["a", "b", "c"],
    ).round()
    table.iloc[0] = [87_654, 76_543, 98_765]
    table.iloc[5] = np.nan
    table["job"] = ["SECRET mayor", "clerk", "SECRET judge", *(["clerk", "nurse"] * rows)[3:rows]]
    table.loc["SECRET-5", "job"] = None
    patient = np.arange(rows) // 2
    sheet = pd.DataFrame(
        {
            "who": [f"SECRET Smith {i}" for i in patient],
            "chart": 7_654_000 + patient,
            "DoctorName": [f"SECRET Jones {i % 3}" for i in patient],
            "site": ["SECRET village", *(["north", "south"] * rows)[1:rows]],
        },
        table.index,
    )
    return table.rename_axis("id"), sheet.rename_axis("id")


def leaks(text):
    text = re.sub(r"base64,[^\"]*", "", text)
    return set(re.findall(r"SECRET|7,?654,?0\d\d|87,?654|76,?543|98,?765|: cluster \d|\b[Rr]ow \d", text))


@pytest.mark.parametrize(("rows", "options"), [(40, ["-k", 3]), (120, ["-k", 2, "--outliers"])])
def test_the_command_line(run, tmp_path, rows, options):
    folder = tmp_path / "SECRET's folder"
    folder.mkdir()
    table, sheet = cohort(rows)
    table.to_csv(folder / "table.csv")
    sheet.drop("SECRET-7").to_csv(folder / "sheet.csv")
    reading = [folder / "table.csv", "--metadata", folder / "sheet.csv", "--annotate", ",".join(sheet)]

    def written(*arguments):
        run(*arguments, "--report", "r.html", "--figures", "svg")
        return "".join(path.read_text() for path in [tmp_path / "r.html", *tmp_path.glob("svg/*")])

    page = written("cluster", *reading, *options, *FLAGS, "--model", "m.model")
    assert leaks(page) == set()
    assert all(part in page for part in ("north", "clerk", "DoctorName", "table.csv", "“blank rows”"))
    assert leaks(written("predict", "m.model", *reading[:3])) == set()

    page = written("cluster", *reading, *options, *FLAGS, "--with-rows")
    assert all(part in page for part in ("SECRET-0", "SECRET Jones", "Typical objects", "holds data on individuals"))
    assert "SECRET-3" in (tmp_path / "svg/map.svg").read_text()


def test_python():
    table, sheet = cohort(40)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        fit = coterie.ClusterEnsemble(3, preset="single-method", base="average", null_tables=0).fit(
            table, annotations=sheet
        )
    assert 1 in np.bincount(fit.labels_[fit.labels_ >= 0])
    report = fit.report(table, sheet["who"], annotations=sheet)
    assert leaks(report.html + "".join(report.figures.values())) == set()
    assert leaks(fit.report().html) == set()
    assert {"SECRET", "87,654"} <= leaks(fit.report(table, annotations=sheet, with_rows=True).html)


def test_the_order_of_the_points_on_the_map_does_not_follow_the_rows():
    table = cohort(40)[0].dropna()[["a", "b"]]
    labels = np.arange(len(table)) % 2
    order = np.random.default_rng(0).permutation(len(table))
    first, shuffled = (
        coterie.combine([labels[rows]] * 2, n_clusters=2).report(table.iloc[rows]).figures["map"]
        for rows in (np.arange(len(table)), order)
    )
    assert first == shuffled
