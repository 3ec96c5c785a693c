import csv
import io
import json
import os
import pty
import shlex
import subprocess

import pytest


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def blobs(run):
    run("generate", "blobs", "--rows", 90, "--features", 5, "--spread", 0.5, "-o", "blobs.csv")
    return "blobs.csv"


def test_prints_a_row_for_each_object_and_a_summary(run, blobs):
    done = run("cluster", blobs, "-k", 3, "--truth", "class")
    assert done.stdout.startswith("id,cluster,confidence\n1,1,")
    assert [row["cluster"] for row in rows(done.stdout)] == ["1"] * 30 + ["2"] * 30 + ["3"] * 30
    assert "3 clusters in 90 objects" in done.stderr
    assert "adjusted Rand 1.000" in done.stderr
    assert run("cluster", blobs, "-k", 3, "--quiet").stderr == ""


def test_the_papers_preset_on_its_respiratory_data(run, shared):
    table = shared / "data/numeric/respiratory.csv"
    arguments = ("cluster", table, "-k", 2, "--truth", "class", "--preset", "hadjitodorov", "--json", "-")
    purities = [json.loads(run(*arguments, "--seed", seed).stdout)["scores"]["purity"] for seed in range(10)]
    assert sum(purities) / 10 > 0.88


@pytest.mark.parametrize("preset", ["auto", "hadjitodorov"])
def test_the_same_bytes_on_any_number_of_threads(run, preset):
    run("generate", "blobs", "--rows", 6000, "--spread", 4, "-o", "many.csv")
    arguments = ("cluster", "many.csv", "-k", 4, "--preset", preset, "--members", 20, "--json", "-")
    assert len({run(*arguments, "--threads", threads).stdout for threads in (1, 2, 5)}) == 1
    assert run(*arguments, "--seed", 1).stdout != run(*arguments).stdout


def test_json_has_the_keys_that_programs_rely_on_and_replays(run, blobs, tmp_path):
    first = run("cluster", blobs, "--truth", "class", "--seed", 7, "--json", "result.json")
    result = json.loads((tmp_path / "result.json").read_text())
    assert {"format_version", "k", "recipe", "warnings", "scores"} <= result.keys()
    assert {"found", "p_value"} <= result["structure"].keys()
    assert result["clusters"] == [int(row["cluster"]) for row in rows(first.stdout)]
    assert run("cluster", blobs, "--recipe", "result.json").stdout == first.stdout
    assert json.loads(run("cluster", blobs, "--recipe", "result.json", "-k", 2, "--json", "-").stdout)["k"] == 2


def test_a_range_from_one_gives_one_cluster_without_structure(run, blobs):
    run("generate", "blobs", "--rows", 100, "--clusters", 1, "-o", "cloud.csv")
    found = [json.loads(run("cluster", name, "-k", "1:5", "--json", "-").stdout)["k"] for name in ("cloud.csv", blobs)]
    assert found == [1, 3]


def test_saved_members_combine_to_the_same_answer(run, blobs):
    method = ("-k", 4, "--consensus", "rows-kmeans", "--seed", 3)
    whole = run("cluster", blobs, "--preset", "hadjitodorov", *method, "--save-members", "members.csv")
    assert run("combine", "members.csv", *method).stdout == whole.stdout


def test_combine_takes_text_labels_unequal_k_and_blanks(run):
    labels = "id,one,two,three\na,x,red,1\nb,x,red,\nc,x,green,1\nd,y,blue,2\ne,,blue,2\nf,y,blue,3\n"
    found = rows(run("combine", "-", "-k", 2, stdin=labels).stdout)
    assert [(row["id"], row["cluster"]) for row in found] == list(zip("abcdef", "111222", strict=True))


def test_combine_agrees_with_r(run, shared):
    folder = shared / "reference/consensus"
    for case in json.loads((folder / "expected.json").read_text())["ensembles"]:
        for cut in case["average_linkage"]:
            found = [row["cluster"] for row in rows(run("combine", folder / case["labels"], "-k", cut["k"]).stdout)]
            assert len(set(zip(found, cut["labels"], strict=True))) == len(set(found)) == cut["k"]


def test_append_keeps_the_inputs_columns(run):
    table = "name,cluster,x\nann,7,1.0\nbob,7,1.10\ncy,7,9\ndi,7,9.2\n"
    done = run("cluster", "-", "-k", 2, "--columns", "x", "--append", stdin=table)
    assert done.stdout.startswith("name,cluster,x,coterie_cluster,confidence\nann,7,1.0,1,")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("-k", 91), "cannot form 91 clusters from 90 distinct rows"),
        (("-k", "two"), "-k needs a number"),
        (("--truth", "kind"), "kind"),
        (("--consensus", "mean"), "unknown --consensus 'mean'"),
        (("--heuristics", "weak,none"), "none alone"),
        (("--membres", 5), "--membres"),
        (("--recipe", "blobs.csv"), "blobs.csv: this is not a JSON object"),
        (("-o", "blobs.csv"), "blobs.csv"),
    ],
)
def test_an_impossible_request_exits_2_and_names_the_cause(run, blobs, arguments, words):
    done = run("cluster", blobs, *arguments, status=2)
    assert words in done.stderr
    assert done.stdout == ""


def test_an_empty_or_absent_file_is_named(run, tmp_path):
    (tmp_path / "empty.csv").touch()
    assert "empty.csv" in run("cluster", "empty.csv", status=2).stderr
    assert "absent.csv" in run("cluster", "absent.csv", status=2).stderr


def test_every_command_has_help_with_examples(run):
    listing = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines() if not line.startswith("   ")]
    assert {"cluster", "combine", "compare", "search", "generate"} <= set(commands)
    for command in commands:
        assert f"coterie {command}" in run(command, "--help").stdout.split("Examples:")[1]
    assert len(run("cluster", "-h").stdout.splitlines()) < 35


def test_a_terminal_gets_a_progress_bar(program, blobs, tmp_path):
    reader, terminal = pty.openpty()
    endless = [program, "search", blobs, "--truth", "class", "--generations", "1000000"]
    with subprocess.Popen(endless, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=terminal) as running:
        os.close(terminal)
        frame = os.read(reader, 4096).decode()
        running.kill()
    os.close(reader)
    assert "generations" in frame
    assert "/1000002" in frame


def test_search_shows_both_figures_and_a_command_that_repeats_it(run, tmp_path):
    run("generate", "four-gauss", "-o", "four gauss.csv")
    done = run("search", "four gauss.csv", "--truth", "class", "--generations", 2, "--runs", 2, "--json", "s.json")
    found = json.loads((tmp_path / "s.json").read_text())
    assert [len(population) for population in found["generations"]] == [10, 10, 10]
    assert f"{found['best']['fitness']:.3f}" in done.stderr
    assert f"{found['best']['fresh']:.3f}" in done.stderr
    command = next(line for line in done.stderr.splitlines() if line.startswith("  coterie cluster"))
    assert run(*shlex.split(command)[1:]).stdout == done.stdout
    assert run("cluster", "four gauss.csv", "--recipe", "s.json").stdout == done.stdout

    pool = json.loads(run("pool", "s.json", "s.json", "--json", "-").stdout)
    assert (pool["last_populations"]["chromosomes"], pool["all_populations"]["chromosomes"]) == (20, 40)
    assert "chi-squared" in run("pool", "s.json").stdout


def test_search_without_a_truth_says_what_its_fitness_means(run, blobs):
    done = run("search", blobs, "-k", 3, "--generations", 1, "--runs", 1)
    assert "not accuracy" in done.stderr
    assert [row["cluster"] for row in rows(done.stdout)] == ["1"] * 30 + ["2"] * 30 + ["3"] * 30


def test_rows_that_are_formatted_in_parallel_keep_their_order(run):
    table = "".join(f"{3 * i}.5\n" for i in range(800))  # Its matrix takes two batches of blocks.
    lines = run("distances", "-", "--no-header", stdin=table).stdout.splitlines()[1:]
    assert [line.split(",", 2)[:2] for line in lines] == [[str(i + 1), str(3 * i)] for i in range(800)]
