"""The package is imported from build/release/python, which pyproject.toml puts on the path."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import coterie


@pytest.fixture
def blobs():
    return coterie.generate("blobs", rows=240, features=4, spread=0.7, random_state=1)


@pytest.fixture
def cloud():
    """No clusters, so the labels hang on every detail of a run: equal labels mean the same run."""
    return np.random.default_rng(0).normal(size=(200, 5))


@pytest.fixture
def mixed():
    """A cloud in every type of column, with missing values."""
    random = np.random.default_rng(0)
    rows = 120
    lower = random.normal(size=rows).round(3)
    frame = pd.DataFrame(
        {
            "age": pd.array(random.integers(20, 80, rows), "Int64"),
            "dose": random.normal(size=rows).round(3),
            "site": pd.Categorical(random.choice(["west", "north", "east"], rows)),
            "grade": pd.Categorical.from_codes(random.integers(3, size=rows), ["low", "mid", "high"], ordered=True),
            "smoker": random.random(rows) < 0.5,
            "ward": random.choice(["b", "a"], rows),
            "pulse": pd.arrays.IntervalArray.from_arrays(lower, lower + random.random(rows).round(3), closed="both"),
        },
        index=pd.Index([f"p{i}" for i in range(rows)], name="id"),
    )
    for row, column in enumerate(["age", "dose", "site", "grade", "ward", "pulse"], 3):
        frame.loc[f"p{row}", column] = np.nan
    return frame


@pytest.fixture
def python(tmp_path):
    """Runs a program in an interpreter of its own, and returns what it printed."""

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(Path(coterie.__file__).parent.parent)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return python
