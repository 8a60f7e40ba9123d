"""Where random play spends its time: `python benchmarks/profile_play.py RULESET`."""

from __future__ import annotations

import cProfile
import sys
from collections import Counter
from pathlib import Path

import workloads

import talespin


def main(ruleset: str) -> None:
    work = workloads.decisions(talespin.load(ruleset), games=40)
    work()  # so that generating the code is not counted
    profile = cProfile.Profile(builtins=False)
    decisions = profile.runcall(work)
    seconds: dict[str, float] = {}
    calls: Counter[str] = Counter()
    for entry in profile.getstats():
        file = Path(getattr(entry.code, "co_filename", "")).name
        seconds[file] = seconds.get(file, 0) + entry.inlinetime
        calls[file] += entry.callcount
    print("| file | time | calls a decision |\n|---|--:|--:|")
    for file in sorted(seconds, key=seconds.__getitem__, reverse=True)[:12]:
        share = seconds[file] / sum(seconds.values())
        print(f"| `{file}` | {share:.0%} | {calls[file] / decisions:.1f} |")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "standard")
