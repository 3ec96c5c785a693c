"""What the reader of Matrix Market takes, and what it says of the rest."""

import pytest

BANNER = "%%MatrixMarket matrix coordinate"


def distances(run, text):
    lines = run("distances", "-", "--normalize", "none", stdin=text).stdout.split()[1:]
    return [float(cell) for line in lines for cell in line.split(",")[1:]]


@pytest.mark.parametrize(
    ("body", "table"),
    [
        ("real general\r\n% note\r\n\r\n3 2 4\r\n3 2 -1e1\r\n1\t1  0.5\r\n1 1 2\r\n2 2 3", "2.5,0\n0,3\n0,-10"),
        ("pattern symmetric\n3 3 2\n2 1\n3 3\n", "0,1,0\n1,0,0\n0,0,1"),
        ("INTEGER skew-symmetric\n3 3 2\n2 1 4\n3 1 1\n", "0,-4,-1\n4,0,0\n1,0,0"),
    ],
)
def test_it_equals_the_dense_table(run, body, table):
    assert distances(run, f"{BANNER} {body}") == pytest.approx(distances(run, table), abs=1e-4)


def test_inspect_shows_the_names_that_10x_puts_beside_it(run, tmp_path):
    (tmp_path / "s1_matrix.mtx").write_text(f"{BANNER} integer general\n2 3 2\n1 1 4\n2 3 1\n")
    (tmp_path / "s1_barcodes.tsv").write_text("AAC-1\nAAG-1\nAAT-1\n")
    (tmp_path / "s1_genes.tsv").write_text("ENSG1\tCD4\nENSG2\tCD8A\n")
    done = run("inspect", "s1_matrix.mtx")
    assert "AAC-1, AAG-1" in done.stdout and "CD4 to CD8A" in done.stdout and "3 rows, 2 features" in done.stderr
    (tmp_path / "s1_genes.tsv").write_text("ENSG1\tCD4\n")
    assert "has 1 name, but the matrix has 2 features" in run("inspect", "s1_matrix.mtx", status=2).stderr


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("complex general\n2 2 1\n1 1 1 1\n", "only a coordinate matrix of real numbers"),
        ("real general\n2 2 2\n1 1 1\n", "promises 2 entries, but ends after 1"),
        ("real general\n2 2 1\n1 1 1\n2 2 1\n", "line 4 is beyond the 1 entries"),
        ("real general\n2 2 1\n0 1 1\n", "line 3 needs a row from 1 to 2, not '0'"),
        ("real general\n2 2 1\n1 3 1\n", "line 3 needs a column from 1 to 2"),
        ("real general\n2 2 1\n1 1 nan\n", "line 3 needs a number"),
        ("real symmetric\n2 3 1\n1 1 1\n", "square size"),
        ("real general\n100000000 2 1\n1 1 1\n", "nearly all empty"),
    ],
)
def test_a_fault_is_named_by_its_line(run, body, complaint):
    assert complaint in run("cluster", "-", stdin=f"{BANNER} {body}", status=2).stderr


def test_no_output_replaces_a_file_that_is_read_without_being_named(run, tmp_path):
    files = {
        "matrix.mtx": "%%MatrixMarket matrix coordinate integer general\n2 3 2\n1 1 4\n2 3 5\n",
        "barcodes.tsv": "a\nb\nc\n",
        "genes.tsv": "1\tA\n2\tB\n",
        "t.csv": "x,y\n1,2\n3,4\n5,6\n",
        "names.txt": "x\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for arguments in (
        "cluster matrix.mtx -o barcodes.tsv",
        "cluster --view a=matrix.mtx --view b=t.csv --json genes.tsv",
        "distances matrix.mtx -o ./genes.tsv",
        "cluster t.csv --columns @names.txt -o names.txt",
    ):
        assert "is an input" in run(*arguments.split(), status=2).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
