"""Ensembles of k-means, and the genetic search, beside the same work in scikit-learn, faiss and fastcluster."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import BUILD, COTERIE, blobs, measure, measure_python, print_table

PEERS = Path(__file__).with_name("kmeans_peers.py")


def saved_blobs(folder: Path, rows: int, features: int) -> Path:
    path = folder / f"blobs-{rows}-{features}.npy"
    np.save(path, blobs(rows, features)[0])
    return path


def members(folder: Path) -> None:
    rows, kernel = [], []
    for objects, features, count, repeats in [(200, 12, 500, 20), (100_000, 16, 12, 2)]:
        table = saved_blobs(folder, objects, features)
        run = measure(BUILD / "bench_kmeans_members", table, count, repeats, cores=1)
        (folder / "work.json").write_text(run.output)
        peer_run = measure_python(PEERS, "members", table, folder / "work.json", cores=1)
        ours, peer = run.json(), peer_run.json()
        rounds = sum(member["rounds"] for member in ours["members"])
        size = f"{objects:,} x {features}"
        times = [1e3 * ours["seconds"] / count, 1e3 * peer["seconds"] / count, peer["seconds"] / ours["seconds"]]
        rows.append([size, f"{rounds} / {peer['rounds']}", *times, peer_run.megabytes / run.megabytes])
        speed, peak = ours["kernel_flops"], ours["peak_flops"]
        kernel.append([size, speed / 1e9, peak / 1e9, f"{speed / peak:.0%}"])
    header = ["Data", "Rounds, ours / theirs", "coterie (ms)", "scikit-learn (ms)", "Speed ratio", "Memory ratio"]
    print_table("One random-k member, from the same starts, on one core", header, rows)
    print_table("The k-means kernel, 12 centres", ["Data", "GFLOP/s", "Measured FMA peak", "Share"], kernel)


def beside_faiss(folder: Path) -> None:
    rows = []
    for objects, features in [(100_000, 16), (20_000, 384)]:
        table = saved_blobs(folder, objects, features)
        run = measure(BUILD / "bench_kmeans_members", table, 12, 1, cores=1)
        (folder / "work.json").write_text(run.output)
        ours = run.json()["seconds"]
        peer = measure_python(PEERS, "faiss_members", table, folder / "work.json", cores=1).json()["seconds"]
        rows.append([f"{objects:,} x {features}", ours, peer, peer / ours])
    header = ["Data", "coterie (s)", "faiss (s)", "Speed ratio"]
    print_table("Twelve random-k members, from the same starts and for the same rounds, on one core", header, rows)


def whole_run(folder: Path) -> None:
    table = saved_blobs(folder, 10_000, 16)
    recipe = ["--preset", "hadjitodorov", "--members", "100", "--heuristics", "random-k", "--scale", "none"]
    recipe += ["--null-tables", "0"]  # The peer has no test for structure.
    rows = []
    for cores in (1, 2):
        ours = measure(COTERIE, "cluster", table, "-k", 4, *recipe, "--consensus", "average", cores=cores, repeats=5)
        peer = measure_python(PEERS, "pipeline", table, cores=cores)
        labels = [line.split(",")[1] for line in ours.output.splitlines()[1:]]
        same = len(set(zip(labels, peer.json()["labels"], strict=True))) == 4
        seconds = peer.json()["seconds"]
        memory = [ours.megabytes, peer.megabytes, peer.megabytes / ours.megabytes]
        rows.append([cores, ours.seconds, seconds, seconds / ours.seconds, *memory, "yes" if same else "no"])
    header = ["Cores", "coterie (s)", "Peer (s)", "Speed ratio", "coterie (MB)", "Peer (MB)", "Memory ratio", "Same"]
    print_table("100 members and average linkage at 10,000 x 16, beside scikit-learn and fastcluster", header, rows)


def growth(folder: Path) -> None:
    command = ["cluster", "-k", "4", "--preset", "hadjitodorov", "-o", str(folder / "labels.csv")]
    small, large = saved_blobs(folder, 20_000, 16), saved_blobs(folder, 200_000, 16)
    rows, seconds = [], []
    for cores in (1, 2):
        tenth, whole = (measure(COTERIE, *command, table, cores=cores, repeats=3) for table in (small, large))
        seconds.append(whole.seconds)
        ratios = [whole.seconds / tenth.seconds, whole.megabytes, seconds[0] / whole.seconds]
        rows.append([cores, tenth.seconds, whole.seconds, *ratios])
    header = ["Cores", "20,000 rows (s)", "200,000 rows (s)", "Time ratio", "Memory (MB)", "Gain over one core"]
    print_table("The preset hadjitodorov, 16 features", header, rows)


def search(folder: Path) -> None:
    table = folder / "search.csv"
    measure(COTERIE, "generate", "blobs", "--rows", 200, "--features", 12, "--spread", 9, "-o", table)
    command = ["search", str(table), "--truth", "class", "--restarts", "1", "--json", "-"]
    ours = [measure(COTERIE, *command, cores=cores, repeats=3) for cores in (1, 2)]
    # The peer scores the populations of two of our generations, and its time is scaled to all 31.
    generations = ours[0].json()["generations"]
    (folder / "designs.json").write_text(json.dumps(generations[0] + generations[15]))
    peer = measure_python(PEERS, "search", table, folder / "designs.json", cores=1).json()["seconds"] * 31 / 2
    header = ["coterie (s)", "scikit-learn (s)", "Speed ratio", "coterie on two cores (s)", "Gain over one core"]
    row = [ours[0].seconds, peer, peer / ours[0].seconds, ours[1].seconds, ours[0].seconds / ours[1].seconds]
    print_table("One genetic search at 200 x 12, on one core; the peer's from 2 of its 31 populations", header, [row])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (members, beside_faiss, whole_run, growth, search):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
