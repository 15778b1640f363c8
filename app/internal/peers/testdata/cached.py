"""Loads a folder through a given cache, and prints whether it got the rows that the folder's files hold now."""

# mypy: disable-error-code="import-not-found, import-untyped"

import sys
from pathlib import Path

import datasets
import pyarrow.parquet


def check(cache: str, folder: Path) -> str:
    for split, rows in datasets.load_dataset(str(folder), cache_dir=cache).items():
        [file] = [*folder.glob(f"data/*/{split}-*.parquet"), *folder.glob(f".tables/{split}.parquet")]
        if rows.data.to_pylist() != pyarrow.parquet.read_table(file).to_pylist():
            return "stale"
    return "fresh"


if __name__ == "__main__":
    datasets.disable_progress_bars()
    print(check(sys.argv[1], Path(sys.argv[2])), end="")
