"""An Inspect AI task over the items in this folder. It asks as `tangram run` does, and `tangram` scores the replies.

inspect eval tangram_inspect.py -T config=full -T split=test --model PROVIDER/MODEL
"""

# A type checker may not have these packages.
# mypy: disable-error-code="import-not-found, import-untyped"
# mypy: allow-untyped-decorators

import base64
from pathlib import Path

import anyio.to_thread
import pyarrow.parquet
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    ModelOutput,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate
from tangram_reward import Row, score

_DATA = Path(__file__).resolve().parent / "data"
# With these, `tangram predictions` knows each sample's item and how it was asked.
_METADATA = ("figure", "task", "edition", "frame", "form", "image_size", "guides", "category")
_STOPS = {"max_tokens": "truncated", "model_length": "truncated", "content_filter": "refused"}


def _rows(config: str | None, split: str) -> list[Row]:
    shards: dict[tuple[str, str], list[Path]] = {}
    for path in sorted(_DATA.glob("*/*.parquet")):
        if not path.parent.name.endswith("-demonstrations"):
            shards.setdefault((path.parent.name, path.stem.rpartition("-")[0]), []).append(path)

    chosen = [paths for key, paths in shards.items() if key == (config or key[0], split)]
    if len(chosen) != 1:
        choices = "; ".join("-T config={} -T split={}".format(*key) for key in shards)
        raise ValueError(f"choose one of: {choices}" if shards else f"there are no items in {_DATA}")
    return [row for path in chosen[0] for row in pyarrow.parquet.read_table(path).to_pylist()]


def _picture(file: bytes) -> ContentImage:
    kind = "png" if file.startswith(b"\x89PNG") else "jpeg"
    return ContentImage(image=f"data:image/{kind};base64,{base64.b64encode(file).decode()}")


def _sample(row: Row, split: str) -> Sample:
    pictures = iter(row["images"])
    content: list[Content] = [
        _picture(next(pictures)["bytes"]) if part["type"] == "image" else ContentText(text=part["text"])
        for part in row["content"]
    ]
    metadata = {key: row[key] for key in _METADATA} | {"split": split}
    return Sample(id=row["id"], input=[ChatMessageUser(content=content)], target=row["truth"], metadata=metadata)


def _has_reply(output: ModelOutput) -> bool:
    """Inspect also makes an output of some requests that a server turns down, and those are failed calls."""
    if not output.choices:
        return False
    return output.stop_reason not in ("model_length", "content_filter") or bool(output.usage or output.response_id)


def _stop(output: ModelOutput) -> str | None:
    """Return the outcome of an unreadable reply, if the provider has signalled one."""
    is_refusal = any(isinstance(part, ContentText) and part.refusal for part in output.message.content)
    return "refused" if is_refusal else _STOPS.get(output.stop_reason)


@scorer(metrics=[mean(), stderr(cluster="figure")])
def tangram_score() -> Scorer:
    """The IoU of a placement, or 1 for the right answer to a question. A reply that cannot be read gets 0."""

    async def judge(state: TaskState, target: Target) -> Score:
        if not _has_reply(state.output):
            raise RuntimeError("the call gave no reply")

        row = {**state.metadata, "truth": target.text}
        [scores] = await anyio.to_thread.run_sync(score, [row], [state.output.completion])
        outcome = scores["outcome"]
        if outcome != "answered":
            outcome = _stop(state.output) or outcome

        numbers = {name: value for name, value in scores.items() if isinstance(value, int | float)}
        return Score(
            value=float(scores["iou"] if "iou" in scores else scores["correct"]),
            explanation="; ".join([outcome, *scores.get("notes", [])]),
            metadata={**numbers, "outcome": outcome},
        )

    return judge


@task
def tangram(config: str | None = None, split: str = "test") -> Task:
    """One split of one of the folder's tasks. `config` names the task, and is needed if the folder has several."""
    rows = _rows(config, str(split))
    score(rows[:1], [""])  # a missing scorer is found before any call is paid for

    # As in `tangram run`, no temperature or limit is sent unless it is given, and a failed call is in no mean.
    return Task(
        dataset=MemoryDataset([_sample(row, str(split)) for row in rows], name=f"{rows[0]['task']}/{split}"),
        solver=generate(),
        scorer=tangram_score(),
        fail_on_error=False,
    )
