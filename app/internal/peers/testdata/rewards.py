"""Calls an export's reward functions as TRL and verl do, in the ways that trainers use them, and prints the values.

The arguments are the export, one of its configs and a folder to write in. The input has a reply for each item's id.
"""

# mypy: disable-error-code="import-not-found, import-untyped"

import asyncio
import functools
import importlib.util
import json
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import datasets
import dill
import numpy

Row = dict[str, Any]

export, config, scratch = sys.argv[1:]


def load_by_path() -> Any:
    """Load the file as verl does: under another name, unknown to sys.modules, and with its folder not on the path."""
    spec = importlib.util.spec_from_file_location("custom_module_1", Path(export, "tangram_reward.py"))
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


adapter = load_by_path()


def as_trl(rows: list[Row], completions: list[Any]) -> list[float]:
    columns = {key: [row[key] for row in rows] for key in rows[0] if key != "prompt"}
    rewards: list[float] = adapter.trl_reward(
        prompts=[row["prompt"] for row in rows],
        completions=completions,
        completion_ids=[[1, 2]] * len(rows),
        trainer_state=object(),
        log_extra=print,
        log_metric=print,
        **columns,
    )
    assert all(type(reward) is float for reward in rewards)
    return rewards


def verl_arguments(row: Row, reply: str) -> Row:
    size = numpy.int64(row["extra_info"]["image_size"])
    return {
        "data_source": row["data_source"],
        "solution_str": reply,
        "ground_truth": row["reward_model"]["ground_truth"],
        "extra_info": {**row["extra_info"], "image_size": size, "num_turns": None, "rollout_reward_scores": {}},
    }


def as_verl(arguments: Row) -> float:
    reward: float = adapter.compute_score(**arguments, reward_router_address="unused")
    return reward


async def in_threads(cases: list[Row]) -> list[float]:
    loop = asyncio.get_running_loop()
    return await asyncio.gather(*(loop.run_in_executor(None, as_verl, case) for case in cases))


def check_prompts(trl_rows: list[Row], verl_rows: list[Row]) -> None:
    """Both trainers insist on one placeholder for each picture."""
    for trl, verl in zip(trl_rows, verl_rows, strict=True):
        [message] = trl["prompt"]
        placeholders = [part for part in message["content"] if part["type"] == "image" and "image" not in part]
        assert len(placeholders) == len(trl["images"]) == 1 and trl["images"][0].size

        [message] = verl["prompt"]
        assert re.findall("<image>|<video>|<audio>", message["content"]) == ["<image>"]
        assert [picture.size for picture in verl["images"]] == [trl["images"][0].size]

    marked = {**trl_rows[0], "content": [{"type": "text", "text": "What is in <image>?"}, {"type": "image"}]}
    assert adapter.to_verl(marked)["prompt"][0]["content"].count("<image>") == 1


def raises(words: str, call: Callable[[], object]) -> None:
    try:
        call()
    except RuntimeError as error:
        assert type(error).__name__ == "ScorerError" and words in str(error), error
    else:
        raise AssertionError(f"no error about {words}")


def check_faults(row: Row) -> None:
    right = row["answer"]
    whole = as_trl([row], [right])
    assert whole[0] > 0.98

    assert as_trl([row] * 3, ["<think>\ud83d \U0001f600</think>" + right, "\0" * 2_000_000 + right, []]) == [
        *whole,
        0,
        0,
    ]
    assert as_trl([row] * 2, ["\U0001f600" * 3_000_000, [{"role": "assistant", "tool_calls": []}]]) == [0, 0]
    assert adapter.trl_reward([], [], []) == []

    # So many faults would fill a pipe for standard error. They must also leave no score behind for the next call.
    raises("row 1 of this batch", lambda: as_trl([row] + [{**row, "truth": "{}"}] * 2000, [right] * 2001))
    raises("unknown task", lambda: as_trl([{**row, "task": "nope"}], [right]))
    raises("truth", lambda: as_trl([{**row, "truth": None}], [right]))
    assert as_trl([row], [right]) == whole

    process = adapter._scorers[os.getpid(), "training_reward"]._process
    assert as_trl([row], [right]) == whole and process.poll() is None
    process.kill()
    assert as_trl([row], [right]) == whole
    check_interrupt(row, whole)

    os.environ["TANGRAM_PROGRAM"] = str(Path(scratch, "absent"))
    raises("set TANGRAM_PROGRAM", lambda: load_by_path().score([row], [right]))
    os.environ["TANGRAM_PROGRAM"] = sys.executable  # which ends at once, since it has no script called "score"
    raises("ended with status 2", lambda: load_by_path().score([row] * 2000, [right] * 2000))


def check_interrupt(row: Row, whole: list[float]) -> None:
    """An interrupt while a batch waits for its scores must not pass them on to the next call."""
    adapter._scorers[os.getpid(), "training_reward"]._process.send_signal(signal.SIGSTOP)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    try:
        as_trl([row] * 300, [""] * 300)
    except KeyboardInterrupt:
        assert as_trl([row], [row["answer"]]) == whole
    else:
        raise AssertionError("a stopped scorer gave scores")


def main() -> None:
    by_id: dict[str, str] = json.load(sys.stdin)
    items = datasets.load_dataset(export, config, split="test")
    replies = [by_id[item] for item in items["id"]]

    trl_rows = list(items.map(adapter.to_trl))
    items.map(adapter.to_verl).to_parquet(Path(scratch, "verl.parquet"))
    verl_rows = list(datasets.load_dataset("parquet", data_files=str(Path(scratch, "verl.parquet")))["train"])
    check_prompts(trl_rows, verl_rows)

    messages = [[{"role": "assistant", "content": reply}] for reply in replies]
    turns = [
        [
            {"role": "assistant", "content": row["answer"]},
            {"role": "assistant", "content": [{"type": "text", "text": text} for text in (reply[:9], reply[9:])]},
            {"role": "tool", "content": row["answer"]},
        ]
        for row, reply in zip(trl_rows, replies, strict=True)
    ]
    cases = [verl_arguments(row, reply) for row, reply in zip(verl_rows, replies, strict=True)]
    copies = 5000 // len(replies)
    values = {
        "TRL, texts": as_trl(trl_rows, replies),
        "TRL, messages": as_trl(trl_rows, messages),
        "TRL, turns with parts": as_trl(trl_rows, turns),
        "TRL, more than a pipe holds": as_trl(trl_rows * copies, replies * copies)[-len(replies) :],
        "verl, in threads": asyncio.run(in_threads(cases)),
    }

    copied = dill.loads(dill.dumps(functools.partial(adapter.compute_score), recurse=True))
    values["verl, pickled while in use"] = [copied(*case.values()) for case in cases]
    for method in ("fork", "spawn"):
        with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as workers:
            values[f"verl, in workers by {method}"] = list(workers.map(as_verl, cases))

    check_faults(trl_rows[0])
    print(json.dumps({way: dict(zip(items["id"], rewards, strict=True)) for way, rewards in values.items()}))


if __name__ == "__main__":
    main()
