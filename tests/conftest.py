"""What the tests of the command line and of the Python package share."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def program():
    """The built command line; COTERIE_PROGRAM points the tests at another build."""
    return Path(os.environ.get("COTERIE_PROGRAM", ROOT / "build/release/coterie")).resolve()


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "reference").is_dir():
        pytest.skip("../shared is not there")
    return folder


@pytest.fixture
def run(program, tmp_path):
    """Runs coterie in the test's own folder and checks its exit status."""

    def run(*arguments, status=0, stdin=None):
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True, timeout=900)
        assert done.returncode == status, done.stderr
        return done

    return run
