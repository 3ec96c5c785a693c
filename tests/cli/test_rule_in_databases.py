"""A typing rule must do in a database what it claims, on the file as it is given.

SQLite and DuckDB run here. scripts/check-sql adds PostgreSQL and MariaDB, by naming their clients' commands in
COTERIE_POSTGRESQL and COTERIE_MARIADB.
"""

import io
import os
import shlex
import sqlite3
import subprocess
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

QUICK = ["-k", 3, "--preset", "segments", "--members", 4, "--null-tables", 0]
KINDS = np.repeat([0, 1, 2], [30, 20, 10])

# The headings, and each group's cells, which its rows take in turn.
CASES = {
    "padded": {"plan": [["Gold    "], ["  Silver"], ["Basic "]]},
    "spellings": {"plan": [["Gold", "gold", "GOLD"], ["Silver", "silver"], ["Basic"]]},
    "heading": {"Type of\nplan": [["Gold"], ["Silver"], ["Basic"]]},
    "quotes": {"the \"odd` one's": [["it's"], ["back\\slash"], ["x'); DROP TABLE people; --"]]},
    "boolean": {"member": [[True], [False], [False]]},
    "bands": {"age": [["18-24", "18 - 24"], ["25-64"], ["65+"]]},
    "ratings": {"likes": [["Disagree", "disagree"], ["Agree"], ["Strongly Agree"]]},
    "bounds": {"Tmin": [[0.5, 1.5], [20.5, 21], [40.5, 41]], "Tmax": [[3.5, 4], [23.5, 24], [43.5, 44]]},
    "money": {"spend": [["$1,200.50", "$1,300"], ["$25,000", "$26,000.25"], ["$50,000", "$51,000"]]},
    "set": {"shops": [["5%_off;new", "new;5%_off"], ["it's;old", "old"], ["old;new"]]},
}


def in_sqlite(rule, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("people", database, index=False)
        return [row[0] for row in database.execute(f"SELECT {rule} FROM people ORDER BY n")]


def in_duckdb(rule, frame):
    with pytest.importorskip("duckdb").connect() as database:
        database.register("people", frame)
        return [row[0] for row in database.execute(f"SELECT {rule} FROM people ORDER BY n").fetchall()]


def in_server(variable, quote, rule, frame):
    if variable not in os.environ:
        pytest.skip("scripts/check-sql starts the servers")
    types = {"b": "BOOLEAN", "i": "INTEGER", "f": "DOUBLE PRECISION"}

    def literal(cell):
        if not isinstance(cell, str):
            return str(cell)
        return "'" + cell.replace("'", "''").replace("\\", "\\\\" if quote == "`" else "\\") + "'"

    columns = (
        f"{quote}{name.replace(quote, 2 * quote)}{quote} {types.get(kind.kind, 'TEXT')}"
        for name, kind in frame.dtypes.items()
    )
    rows = (f"({', '.join(map(literal, row))})" for row in frame.itertuples(index=False))
    script = (
        f"CREATE TEMPORARY TABLE people ({', '.join(columns)});\nINSERT INTO people VALUES {', '.join(rows)};\n"
        f"SELECT COALESCE({rule}, 0) FROM people ORDER BY n;\n"
    )
    done = subprocess.run(shlex.split(os.environ[variable]), input=script, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [int(word) or None for word in done.stdout.split()]


DATABASES = {
    "standard": in_sqlite,
    "sqlite": in_sqlite,
    "duckdb": in_duckdb,
    "postgresql": lambda rule, frame: in_server("COTERIE_POSTGRESQL", '"', rule, frame),
    "mariadb": lambda rule, frame: in_server("COTERIE_MARIADB", "`", rule, frame),
}


def rule_for(run, tmp_path, case, dialect):
    """The second column tells only the third group from the others, so the rule must ask about the first."""
    cells = {name: [groups[k][i % len(groups[k])] for i, k in enumerate(KINDS)] for name, groups in CASES[case].items()}
    frame = pd.DataFrame(cells).assign(other=np.where(KINDS == 2, 50.5, 0))
    frame.to_csv(tmp_path / "t.csv", index=False)
    done = run("cluster", "t.csv", *QUICK, "--rules", "rule.sql", "--sql", dialect)
    assert pd.read_csv(io.StringIO(done.stdout)).cluster.tolist() == (KINDS + 1).tolist()
    assert "agrees with the clusters on 100.0%" in done.stderr
    return (tmp_path / "rule.sql").read_text(), frame.assign(n=range(len(frame)))


@pytest.mark.parametrize("dialect", DATABASES)
@pytest.mark.parametrize("case", CASES)
def test_the_rule_gives_the_clusters(run, tmp_path, case, dialect):
    assert DATABASES[dialect](*rule_for(run, tmp_path, case, dialect)) == (KINDS + 1).tolist()


def test_a_labelled_variable_is_asked_about_by_its_codes(run, tmp_path):
    frame = pd.DataFrame({"region": np.array([10.0, 20, 30])[KINDS]})
    labels = {"region": {10: "North", 20: "South", 30: "West"}}
    pytest.importorskip("pyreadstat").write_sav(frame, str(tmp_path / "t.sav"), variable_value_labels=labels)
    run("cluster", "t.sav", *QUICK, "--rules", "rule.sql")
    assert in_sqlite((tmp_path / "rule.sql").read_text(), frame.assign(n=range(60))) == (KINDS + 1).tolist()


@pytest.mark.parametrize("database", ["sqlite", "mariadb"])
def test_a_name_that_is_taken_for_a_string_gives_no_cluster(run, tmp_path, database):
    rule, frame = rule_for(run, tmp_path, "padded", "standard")
    if database == "sqlite":
        frame = frame[["n"]]  # It takes only an unknown name for a string.
    assert set(DATABASES[database](rule, frame)) == {None}


def test_an_unknown_dialect_is_refused_with_the_known_ones(run):
    assert "bigquery" in run("cluster", "absent.csv", "--rules", "rule.sql", "--sql", "cobol", status=2).stderr
