"""Cells are read, and files are saved, as on the command line."""

import os
import stat

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from coterie import ClusterEnsemble, _core, _running, _tables


def test_survey_answers_get_their_types():
    frame = pd.DataFrame(
        {
            "trust": ["Agree", "Strongly disagree", "Neutral", "Don't know"],
            "brands": ["a;b", "b", "a", "b;c"],
            "income": ["Under $25,000", "$25,000-$49,999", "$50k+", None],
        }
    )
    columns = _core.Table(_tables.sources_of(frame)).columns
    assert [column.type for column in columns] == ["ordinal", "set", "interval"]
    assert_array_equal(columns[0].values(), [2, 0, 1, np.nan])


def test_a_model_from_the_command_line_keeps_the_codes_of_some_columns(run, tmp_path):
    table = "q1,pick\n" + "1,-1\n5,1\n-1,1\n" * 6
    run("cluster", "-", "-k", 2, "--missing", "q*=-1", "--model", "m.model", stdin=table)
    model = ClusterEnsemble.load(tmp_path / "m.model")
    coded, blank, unticked = model.predict_proba(pd.DataFrame({"q1": [-1, np.nan, np.nan], "pick": [1, 1, -1]}))
    assert_array_equal(coded, blank)
    assert blank.argmax() != unticked.argmax()


def test_a_file_keeps_its_mode(tmp_path):
    path = tmp_path / "m.model"
    path.touch(0o600)
    _running.write_file(path, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    _running.write_file(tmp_path / "pipe", b"new")
    assert os.read(reader, 10) == b"new" and (tmp_path / "pipe").is_fifo()
    os.close(reader)


def test_a_failure_is_the_usual_error_and_leaves_nothing(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        _running.write_file(tmp_path / "absent/m.model", b"new")
    with pytest.raises(IsADirectoryError):
        _running.write_file(tmp_path, b"new")
    assert list(tmp_path.iterdir()) == []
