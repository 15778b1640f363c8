"""Loads an exported folder with datasets and mlcroissant, and prints what each split of each config holds."""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import datasets
import mlcroissant
from PIL import Image

Row = Mapping[str, Any]


@dataclass
class Loaded:
    config: str
    split: str
    rows: int = 0
    pictures: int = 0
    poses: int = 0
    records: int = 0
    record_pictures: int = 0


def decode(picture: object) -> None:
    assert isinstance(picture, Image.Image), f"not decoded: {picture!r:.100}"
    assert picture.convert("L").getextrema() == (0, 255) or picture.mode != "L", "the picture is blank"


def check_message_parts(row: Row) -> None:
    """A chat template needs one picture for each part that stands for one, and arguments as objects."""
    messages = row.get("messages") or [{"content": row["content"]}]
    parts = [part for message in messages for part in message["content"]]
    assert sum(part["type"] == "image" for part in parts) == len(row["images"])

    offered = {tool["function"]["name"]: tool["function"]["parameters"] for tool in row.get("tools", [])}
    for message in messages:
        for call in message.get("tool_calls", []):
            function = call["function"]
            assert function["arguments"].keys() <= offered[function["name"]]["properties"].keys()


def add_row(loaded: Loaded, row: Row) -> None:
    if "images" in row:
        check_message_parts(row)
    if row.get("image") is not None:
        decode(row["image"])

    pictures = row["images"] if "images" in row else [row["image"]]
    for picture in pictures:
        decode(picture)
    poses = row["pieces"] if "pieces" in row else json.loads(row["truth"]).get("pieces", [])
    assert all(len(pose["pos"]) == 2 and pose["size"] > 0 for pose in poses)

    loaded.rows += 1
    loaded.pictures += len(pictures)
    loaded.poses += len(poses)


def add_records(loaded: Loaded, croissant: Path, ids: list[str]) -> None:
    name = f"{loaded.config}-{loaded.split}"
    records = list(mlcroissant.Dataset(croissant).records(name))  # which raises on any error in the metadata
    assert [record[f"{name}/id"].decode() for record in records] == ids

    loaded.records = len(records)
    for record in records:
        if record.get(f"{name}/image") is not None:
            decode(record[f"{name}/image"])
            loaded.record_pictures += 1


def main(folder: Path) -> None:
    datasets.disable_progress_bars()
    configs = datasets.get_dataset_config_names(str(folder))
    default = datasets.load_dataset(str(folder))
    assert all(split.config_name == configs[0] for split in default.values())

    if (folder / "manifest.json").exists():  # the tables must not hide a data set's folders of pictures
        pictures = datasets.load_dataset("imagefolder", data_dir=str(folder), split="train")
        assert len(pictures) == len(list(folder.glob("*/*.png")))

    found = []
    for config in configs:
        for split, rows in datasets.load_dataset(str(folder), config).items():
            loaded = Loaded(config, str(split))
            for row in rows:
                add_row(loaded, row)
            if "id" in rows.column_names:
                add_records(loaded, folder / "croissant.json", list(rows["id"]))
            found.append(asdict(loaded))
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
