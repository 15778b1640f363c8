"""Reads the one Inspect log in a folder, with Inspect's own reader.

summarise FOLDER      prints its metrics and its outcomes
record FOLDER STEM    writes it in both forms, without what tells of this machine
"""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
import math
import statistics
import sys
from collections import Counter, defaultdict

from inspect_ai.log import (
    EvalError,
    EvalLog,
    list_eval_logs,
    read_eval_log,
    write_eval_log,
)


def clustered_error(values: dict[tuple[str, str], list[float]]) -> float:
    """Return the standard error of the mean of the items' means, given their epochs' values by figure and item."""
    means = {key: statistics.mean(epochs) for key, epochs in values.items()}
    mean = statistics.mean(means.values())

    deviations: dict[str, float] = defaultdict(float)
    for (figure, _), value in means.items():
        deviations[figure] += value - mean
    figures = len(deviations)
    return math.sqrt(sum(d * d for d in deviations.values()) * figures / (figures - 1)) / len(means)


def summarise(log: EvalLog) -> None:
    assert log.status == "success" and log.results and log.samples, log.error
    outcomes: Counter[str] = Counter()
    values: dict[tuple[str, str], list[float]] = defaultdict(list)
    for sample in log.samples:
        if not sample.scores:
            outcomes["failed"] += 1
            continue
        score = sample.scores["tangram_score"]
        assert score.metadata
        outcomes[score.metadata["outcome"]] += 1
        values[sample.metadata["figure"], str(sample.id)].append(score.as_float())

    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    print(json.dumps({**metrics, "clustered": clustered_error(values), "outcomes": outcomes}))


def record(log: EvalLog, stem: str) -> None:
    assert log.samples
    log.reductions = None
    for sample in log.samples:
        sample.events = []  # they have tracebacks, and are most of the size
        sample.timelines = None
        sample.messages = []
        sample.attachments = {}
        if sample.error:
            sample.error = EvalError(message=sample.error.message.splitlines()[-1], traceback="", traceback_ansi="")

    write_eval_log(log, stem + ".eval")
    write_eval_log(log, stem + ".json")


if __name__ == "__main__":
    [found] = list_eval_logs(sys.argv[2])
    if sys.argv[1] == "record":
        record(read_eval_log(found), sys.argv[3])
    else:
        summarise(read_eval_log(found))
