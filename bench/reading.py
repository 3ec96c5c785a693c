"""Reading tables: `coterie inspect`, start-up included, beside the call to polars.read_csv alone, on two cores.

With --as-is it only reads and describes the columns. Otherwise it also looks for codes and faulty rows, as a run would.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from harness import COTERIE, blobs, measure, measure_python, print_table

SHAPES = [
    *(
        (rows, columns, options)
        for rows, columns in [(1_000_000, 16), (10_000_000, 2)]
        for options in ([], ["--as-is"])
    ),
    (5_000, 500, ["--transpose"]),
]
BLOCK = 20_000


def write_csv(path: Path, rows: int, columns: int) -> None:
    """One block of rows over and over, since writing is slower than reading."""
    values, _ = blobs(min(rows, BLOCK), columns)
    np.savetxt(path, values, fmt="%.6f", delimiter=",")
    block = path.read_bytes()
    with path.open("wb") as file:
        file.write(",".join(f"x{j + 1}" for j in range(columns)).encode() + b"\n")
        file.writelines([block] * max(1, rows // BLOCK))


def time_polars(path: Path) -> None:
    start = time.perf_counter()
    pl.read_csv(path)
    print(time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--polars", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.polars:
        time_polars(arguments.polars)
        sys.exit()

    lines = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, columns, options in SHAPES:
            write_csv(path, rows, columns)
            size = path.stat().st_size / 1e6
            ours = measure(COTERIE, "inspect", path, *options, cores=2, repeats=arguments.repeats)
            peers = [measure_python(__file__, "--polars", path, cores=2) for _ in range(arguments.repeats)]
            peer = min(peers, key=lambda run: float(run.output))
            name = " ".join([f"{rows:,} x {columns}", *options])
            peer_speed = size / float(peer.output)
            speed = size / ours.seconds
            lines.append([name, size, speed, peer_speed, speed / peer_speed, ours.megabytes, peer.megabytes])
    header = ["Table", "MB", "coterie MB/s", "polars MB/s", "Ratio", "coterie peak MB", "polars peak MB"]
    print_table("Reading numeric CSV", header, lines)


if __name__ == "__main__":
    main()
