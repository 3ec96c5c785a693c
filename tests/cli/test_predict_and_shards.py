import json

import pytest


@pytest.fixture
def table(run):
    run("generate", "blobs", "--rows", 120, "--features", 4, "--spread", 4, "-o", "table.csv")
    return "table.csv"


def test_a_model_keeps_the_training_tables_types_and_preprocessing(run, tmp_path):
    rows = [f"p{i},{'07' if i < 10 else '8'},{(1 if i < 10 else 1000) + i},5" for i in range(20)]
    (tmp_path / "old.csv").write_text("\n".join(["id,ward,count,flat", *rows]))
    options = ("--types", "ward=categorical", "--log", "--top-features", 1)
    run("cluster", "old.csv", "-k", 2, *options, "--model", "m.model")
    new = "note,count,id,ward\nx,1012,a,8\ny,4,b,07\nz,1e12,c,99\n"
    lines = run("predict", "m.model", "-", stdin=new).stdout.splitlines()
    assert lines[0] == "id,cluster,confidence,novel"
    assert [(line[:3], line[-1]) for line in lines[1:3]] == [("a,2", "0"), ("b,1", "0")]
    assert json.loads(run("predict", "m.model", "-", "--json", "-", stdin=new).stdout)["novel"] == [False, False, True]
    assert "count" in run("predict", "m.model", "-", stdin="id,ward\na,8\n", status=2).stderr
    assert "old.csv: this is not a coterie model" in run("predict", "old.csv", "-", stdin=new, status=2).stderr


@pytest.mark.parametrize("preset", ["auto", "hadjitodorov", "pelka", "monti"])
def test_shards_join_into_the_answer_of_one_run(run, table, preset):
    job = ("cluster", table, "-k", 4, "--preset", preset, "--seed", 9, "--truth", "class")
    for part in (1, 2, 3):
        assert run(*job, "--shard", f"{part}/3", "--save-members", f"{part}.shard").stdout == ""
    joined = run("combine", "3.shard", "1.shard", "2.shard")
    assert joined.stdout == run(*job).stdout
    assert "adjusted Rand" in joined.stderr


def test_a_missing_repeated_or_foreign_shard_is_refused(run, table):
    run("generate", "blobs", "--rows", 120, "--features", 4, "-o", "other.csv")
    for name, source, part, seed in [("a", table, 1, 0), ("b", table, 2, 1), ("c", "other.csv", 2, 0)]:
        run("cluster", source, "-k", 3, "--seed", seed, "--shard", f"{part}/2", "--save-members", name)
    assert "shard 2/2 is missing" in run("combine", "a", status=2).stderr
    assert "are both shard 1/2" in run("combine", "a", "a", status=2).stderr
    assert "b was fitted with another recipe or seed" in run("combine", "a", "b", status=2).stderr
    assert "c was fitted on other data" in run("combine", "a", "c", status=2).stderr
    assert "-k" in run("cluster", table, "--shard", "1/2", "--save-members", "d", status=2).stderr
    assert "--save-members" in run("cluster", table, "-k", 2, "--shard", "1/2", status=2).stderr
