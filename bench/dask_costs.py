"""Clusters a Parquet table of twice the workers' memory, and from its costs estimates a far larger job.

Costs are processor time, so they hold on a busy machine. Linux only; it writes 2 GB to the temporary folder.
"""

import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster
from harness import BUILD, print_table

sys.path.insert(0, str(BUILD / "python"))
from coterie import ClusterEnsemble, _blocks

WORKERS, MEMORY_LIMIT = 2, 700_000_000
FEATURES, CLUSTERS, BLOCK_ROWS = 16, 10, 250_000
BLOCKS = -(-2 * WORKERS * MEMORY_LIMIT // (BLOCK_ROWS * FEATURES * 8))
MANY_WORKERS, MANY_ROWS = 100, 10**9


@dataclass
class Cost:
    workers: float = 0
    client: float = 0  # With the scheduler, which shares its process.
    elapsed: float = 0


@contextmanager
def measured(client: Client) -> Iterator[Cost]:
    def clocks() -> np.ndarray:
        return np.array([sum(client.run(time.process_time).values()), time.process_time(), time.perf_counter()])

    cost, before = Cost(), clocks()
    yield cost
    cost.workers, cost.client, cost.elapsed = (clocks() - before).tolist()


def peak_bytes() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def write_table(folder: Path) -> None:
    random = np.random.default_rng(0)
    centres = random.uniform(-10, 10, (CLUSTERS, FEATURES))
    for block in range(BLOCKS):
        classes = random.integers(CLUSTERS, size=BLOCK_ROWS)
        frame = pd.DataFrame(centres[classes] + 3 * random.standard_normal((BLOCK_ROWS, FEATURES))).add_prefix("x")
        frame.assign(kind=classes).to_parquet(folder / f"{block}.parquet", compression=None, use_dictionary=False)


def accuracy(table: dd.DataFrame, labels: dd.Series, client: Client) -> float:
    """The share of the rows that are of their cluster's commonest class."""
    counts = client.compute(table[["kind"]].assign(cluster=labels).groupby(["cluster", "kind"]).size()).result()
    return float(counts.groupby("cluster").max().sum() / counts.sum())


def main() -> None:
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(n_workers=WORKERS, threads_per_worker=1, memory_limit=MEMORY_LIMIT, **options) as cluster,
        Client(cluster) as client,
    ):
        write_table(Path(folder))
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        table = dd.read_parquet(folder)
        workers = set(client.nthreads())
        ClusterEnsemble(2).fit(np.eye(20), client=client)  # The workers' imports are no part of the costs.
        with measured(client) as sampling:
            _, sample = _blocks.Sample.draw(table.drop(columns="kind"), None, 0, client)
        with measured(client) as fitting:
            model = ClusterEnsemble(CLUSTERS, n_jobs=1).fit(sample)
        with measured(client) as labelling:
            purity = accuracy(table, model.predict(table), client)
        peak = max(client.run(peak_bytes).values())
        if set(client.nthreads()) != workers:
            sys.exit("a worker was restarted")
        model.save(Path(folder, "model"))
        model_size = Path(folder, "model").stat().st_size

    rows = BLOCKS * BLOCK_ROWS
    print_table(
        f"{rows:,} x {FEATURES} in {BLOCKS} blocks, on {WORKERS} workers of {MEMORY_LIMIT / 1e6:.0f} MB",
        ["Parquet (MB)", "Greatest worker (MB)", "Model (MB)", "Purity"],
        [[size / 1e6, peak / 1e6, model_size / 1e6, f"{purity:.4f}"]],
    )
    growth = MANY_ROWS / rows
    steps = [("Count and sample", sampling, growth), ("Fit", fitting, 1), ("Label", labelling, growth)]
    print_table(
        f"Seconds, and an estimate for {MANY_ROWS:,} rows on {MANY_WORKERS} workers of one core",
        [
            "Step",
            "Elapsed",
            "Workers",
            "Client and scheduler",
            "Estimate: each worker",
            "Estimate: client and scheduler",
        ],
        [
            [name, cost.elapsed, cost.workers, cost.client, cost.workers * times / MANY_WORKERS, cost.client * times]
            for name, cost, times in steps
        ],
    )


if __name__ == "__main__":
    main()
