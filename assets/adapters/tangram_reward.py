"""Rewards for TRL and verl. The `tangram` program reads and scores every reply; this file only talks to it.

It needs only the standard library, and `tangram` on the PATH or named by TANGRAM_PROGRAM.
"""

import contextlib
import io
import json
import os
import re
import subprocess
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

Row = Mapping[str, Any]
Completion = str | Sequence[Row]

# The scorer counts a reply of more than 1 MiB as unparseable, so the rest of one need not be sent.
_LONGEST_SENT = (1 << 20) + 8
_ASKED = ("task", "frame", "form", "image_size")


class Scores(TypedDict, total=False):
    """The fields of the scorer's lines that these files use."""

    error: str
    outcome: str
    training_reward: float
    iou: float
    correct: bool
    notes: list[str]


class ScorerError(RuntimeError):
    """There is no score: the program is missing or has ended, or a row's truth or task is faulty."""


class _Scorer:
    """One long-lived `tangram score`, which threads take turns to use."""

    def __init__(self, only: str) -> None:
        self._only = only
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def __reduce__(self) -> tuple[type["_Scorer"], tuple[str]]:
        """A copy that is sent to a worker starts a process of its own."""
        return _Scorer, (self._only,)

    def ask(self, lines: Sequence[bytes]) -> list[Scores]:
        with self._lock:
            if self._process:
                # It may have ended since it was last used, as an interrupt at the terminal ends it too.
                with contextlib.suppress(ScorerError):
                    return self._exchange(self._process, lines)
            return self._exchange(self._start(), lines)

    def _start(self) -> "subprocess.Popen[bytes]":
        program = os.environ.get("TANGRAM_PROGRAM") or "tangram"
        # A release that lacks --form would wait for the input's end. With the flag it stops at once.
        command = [program, "score", "--batch", "-", "--json", "--form", "pose", "--only", self._only]
        try:
            # Standard error is left as ours, so it cannot fill up. Without a buffer, a fork inherits no half line.
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        except OSError as error:
            advice = "install Tangram Workbench, and put tangram on the PATH or set TANGRAM_PROGRAM to its path"
            raise ScorerError(f"cannot start {program}: {error.strerror}; {advice}") from error

        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        self._output = io.BufferedReader(io.FileIO(self._process.stdout.fileno(), closefd=False))
        return self._process

    def _exchange(self, process: "subprocess.Popen[bytes]", lines: Sequence[bytes]) -> list[Scores]:
        # Scores must be read while a batch is still being written, or both pipes fill up.
        writer = threading.Thread(target=self._write, args=(b"".join(lines),), daemon=True)
        try:
            if len(lines) > 1:
                writer.start()
            else:
                writer.run()
            return [self._read(process) for _ in lines]
        except BaseException:  # scores that are still on their way must not go to the next caller
            self._process = None
            process.kill()
            process.wait()
            raise
        finally:
            if writer.is_alive():
                writer.join()

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        with contextlib.suppress(OSError):  # the reader reports that the process has ended
            while rest:
                rest = rest[self._input.write(rest) :]

    def _read(self, process: "subprocess.Popen[bytes]") -> Scores:
        line = self._output.readline()
        if not line.endswith(b"\n"):
            raise ScorerError(f"tangram ended with status {process.wait()}; see its messages on standard error")
        scores: Scores = json.loads(line)
        return scores


# They are kept by process id, since a forked worker must not share its parent's pipes.
_scorers: dict[tuple[int, str], _Scorer] = {}


def _line(row: Row, reply: str) -> bytes:
    sent = reply.encode(errors="replace")[:_LONGEST_SENT].decode(errors="ignore")
    case = {"truth": row["truth"], "answer": sent} | {key: row[key] for key in _ASKED}
    return json.dumps(case, default=int).encode() + b"\n"  # the image's size may be one of NumPy's integers


def score(rows: Iterable[Row], replies: Iterable[str], only: str = "") -> list[Scores]:
    """Score raw replies to rows of the data set. `only` is the flag of `tangram score` that skips other scores."""
    lines = [_line(row, reply) for row, reply in zip(rows, replies, strict=True)]
    key = (os.getpid(), only)
    results = _scorers.setdefault(key, _Scorer(only)).ask(lines)

    for number, scores in enumerate(results):
        if "error" in scores:
            fault = re.sub(r"^line \d+: ", "", scores["error"])
            raise ScorerError(f"row {number} of this batch cannot be scored: {fault}")
    return results


def _text(completion: Completion) -> str:
    """Return a completion's text. In a conversation, that is what the model said last."""
    if isinstance(completion, str):
        return completion

    said = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = said[-1].get("content") if said else None
    if content is None or isinstance(content, str):
        return content or ""
    return "".join(part["text"] for part in content if part["type"] == "text")


def trl_reward(
    prompts: Sequence[Completion], completions: Sequence[Completion], completion_ids: object = None, **columns: Any
) -> list[float]:
    """The reward function for TRL's trainers, which pass each column of the data set by its name."""
    rows = [{key: columns[key][i] for key in ("truth", *_ASKED)} for i in range(len(completions))]
    results = score(rows, map(_text, completions), only="training_reward")
    return [float(scores["training_reward"]) for scores in results]


def compute_score(data_source: str, solution_str: str, ground_truth: str, extra_info: Row, **_: object) -> float:
    """The reward function for verl, for rows that `to_verl` made."""
    [scores] = score([{**extra_info, "truth": ground_truth}], [solution_str], only="training_reward")
    return float(scores["training_reward"])


def to_trl(row: Row) -> dict[str, object]:
    """For `Dataset.map`: makes the prompt a conversation, into which TRL puts the column `images`."""
    return {"prompt": [{"role": "user", "content": row["content"]}]}


def to_verl(row: Row) -> dict[str, object]:
    """For `Dataset.map`: adds the columns that verl reads besides `images`."""
    # verl would take such a mark in a question's own words for one more picture.
    marks = re.compile("<(image|video|audio)>")
    parts = ["<image>" if part["type"] == "image" else marks.sub(r"[\1]", part["text"]) for part in row["content"]]
    return {
        "data_source": f"tangram/{row['task']}",
        "prompt": [{"role": "user", "content": "\n\n".join(parts)}],
        "reward_model": {"style": "rule", "ground_truth": row["truth"]},
        "extra_info": {"index": row["id"]} | {key: row[key] for key in _ASKED},
    }
