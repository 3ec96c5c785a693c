"""The rules of docs/architecture.md."""

import re
import subprocess

LAYERS = ["base", "kernels", "numeric", "data", "cluster", "ensemble", "validate", "consensus", "pipeline"]
LAYERS += ["store", "report"]
MIDDLE = ["plan", "result", "methods", "select_k", "diagnostics", "model", "config", "search", "distributed"]


def sources(root):
    library = root / "src/coterie"
    files = [path for path in library.glob("*/**/*") if path.suffix in (".h", ".cpp")]
    assert len(files) > 100
    return [(path.relative_to(library).parts[0], path) for path in files]


def test_includes_point_one_way(root):
    for folder, path in sources(root):
        layer = "pipeline" if folder in MIDDLE else folder
        allowed = ["base", "data", "io"] if folder == "io" else LAYERS[: LAYERS.index(layer) + 1]
        allowed += MIDDLE if "pipeline" in allowed else []
        assert set(re.findall(r'#include "coterie/(\w+)/', path.read_text())) <= set(allowed), path


def test_only_the_kernels_name_an_instruction_set(root):
    for folder, path in sources(root):
        assert folder == "kernels" or not re.search(r"immintrin|__AVX|\b_mm\d*_|vector_size", path.read_text()), path


def test_the_library_never_prints_or_exits(root):
    for folder, path in sources(root):
        assert folder == "io" or not re.search(r"std::(cout|cerr|exit|abort)|\bf?printf\(", path.read_text()), path


def test_wide_instructions_cannot_leak_into_shared_functions(root):
    """The linker keeps any one copy of an inline function, so a kernel file must leave none behind."""
    for path in root.glob("build/release/CMakeFiles/coterie_avx*.dir/**/*.o"):
        symbols = subprocess.run(["nm", "-C", path], capture_output=True, text=True, check=True).stdout
        assert [line for line in re.findall(r" W (.*)", symbols) if "::kernels::avx" not in line] == [], path
