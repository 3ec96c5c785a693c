"""Whatever a release offered is still there. tests/install/released.cpp does the same for C++."""

from pathlib import Path

import surface

# What a release offered and a later one took away. The changelog gives the upgrade step for each.
WITHDRAWN = {
    f"code {code}"
    for code in (
        "column_absent",
        "conflicting_options",
        "few_rows_per_cluster",
        "inapplicable_option",
        "label_lengths_differ",
        "member_lengths_differ",
        "no_finite_distance",
        "no_such_column",
        "option_not_applicable",
        "selected_members",
        "unstable_k",
        "unstable_partition",
        "wrong_number_of_weights",
    )
} | {
    f"option search --{option} VALUE"
    for option in ("feature-chances", "groups", "item-chances", "prototype-size", "relevance")
}


def released(is_python):
    facts = {line for path in Path(__file__).parent.glob("*.txt") for line in path.read_text().splitlines()}
    facts = {fact for fact in facts if fact.startswith("python ") == is_python}
    assert len(facts) > 200
    return facts - WITHDRAWN


def test_the_command_line_keeps_its_commands_options_outputs_and_codes(program, tmp_path):
    present = {*surface.command_line(program, tmp_path), *surface.diagnostic_codes()}
    assert sorted(released(is_python=False) - present) == []


def test_the_python_package_keeps_its_names_and_signatures():
    assert sorted(released(is_python=True) - set(surface.python_package())) == []
