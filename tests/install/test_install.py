import re
import subprocess
from pathlib import Path


def output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_an_outside_program_builds_against_the_installed_package(root, tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    output("cmake", "--install", root / "build/release", "--prefix", prefix)
    assert output(prefix / "bin/coterie", "--version").startswith("coterie ")
    for header in prefix.glob("include/**/*.h"):
        assert not re.search(r"#include <(fmt|Eigen|nlohmann)/", header.read_text()), header

    output("cmake", "-G", "Ninja", "-S", Path(__file__).parent, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    output("cmake", "--build", build)
    assert output(build / "outside") == "000111"
    assert output(build / "released") == "ok"
