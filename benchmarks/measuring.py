"""Measuring CPU time and memory."""

from __future__ import annotations

import gc
import resource
import subprocess
import time
import tracemalloc
from collections.abc import Callable, Sequence

from workloads import Work


def best_rates(works: Sequence[Work], rounds: int) -> list[float]:
    """The best units per CPU second of each. Rounds alternate, so noise affects all alike."""
    best = [0.0] * len(works)
    for work in works:
        work()
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.process_time()
            units = work()
            best[index] = max(best[index], units / (time.process_time() - start))
    return best


def best_process_seconds(commands: Sequence[Sequence[str]], rounds: int) -> list[float]:
    best = [float("inf")] * len(commands)
    for _ in range(rounds + 1):
        for index, command in enumerate(commands):
            start = _children_seconds()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            best[index] = min(best[index], _children_seconds() - start)
    return best


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bytes_held(make: Callable[[], object], copies: int = 50) -> float:
    """The memory that each object keeps alive, beyond what they share."""
    make()
    gc.collect()
    tracemalloc.start()
    held = [make() for _ in range(copies)]
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(held)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
