"""The shipped cards' ratings, which `benchmarks/rate_shipped.py` measures ahead of time.

They give each kind's average, but cannot tell its cards apart. So a card's place among them is read
from a normal curve about that average.
"""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist, fmean, variance

from talespin.analysis.setups import LoadedSetup
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.loading import files
from talespin.loading.setup import COPIES_LAYER
from talespin.rating.evidence import Points

_FEWEST_CARDS = 3
_LEAST_SPREAD = 2.0  # in points


@dataclass(frozen=True)
class Peers:
    """The shipped cards of one kind. `spread` is their standard deviation, less that of chance."""

    cards: int
    mean: float
    error: float  # of the mean
    spread: float
    points: tuple[float, ...] = ()  # of each card

    def share_below(self, points: Points) -> float:
        """The share of them that a card is expected to beat, given the doubt about all figures."""
        doubt = self.spread**2 + self.error**2 + points.error**2
        return NormalDist(self.mean, doubt**0.5).cdf(points.value)


@dataclass(frozen=True)
class Reference:
    kinds: dict[str, Peers]
    why_none: str | None = None


def path() -> Path:
    return files.shipped_folder("rulesets") / "ratings.json"


def for_setup(loaded: LoadedSetup) -> Reference:
    game, shipped = loaded.game, files.shipped_script_prefixes()
    measured = json.loads(path().read_text(encoding="utf-8")).get(game.name)
    rules = [part for part in game.parts if part.role != "cards"]
    sets = [part for part in game.parts if part.role == "cards"]
    is_own = any(not x.path.startswith(shipped) for y in rules for x in y.sources if not y.python)
    if not measured or (is_own and not game.house_rules):
        return Reference({}, "No shipped cards have been rated in this ruleset.")
    differences = {
        "number of players": len(game.players) != measured["players"],
        "bots": set(loaded.bots) != {DEFAULT_OPPONENT},
        "house rules": bool(game.house_rules),
        "options": bool(game.given_options),
        "characters": bool(loaded.table.characters),
        "card set": not measured["cards"].keys() <= game.symbols.cards.keys()
        or bool(loaded.table.setup.base)
        or any(part.name == COPIES_LAYER for part in sets),
    }
    if found := [what for what, differs in differences.items() if differs]:
        why = f"The shipped cards' figures do not apply, because of your {' and '.join(found)}."
        return Reference({}, why)
    by_kind = defaultdict(list)
    for kind, points, error in measured["cards"].values():
        by_kind[kind].append((points, error))
    return Reference({k: _peers(each) for k, each in by_kind.items() if len(each) >= _FEWEST_CARDS})


def _peers(figures: list[tuple[float, float]]) -> Peers:
    values = [points for points, _ in figures]
    count, chance = len(values), fmean(error**2 for _, error in figures)
    # Chance may also have spread them a standard error more than it usually does.
    beyond_chance = variance(values) - chance * (1 + (2 / (count - 1)) ** 0.5)
    spread = max(beyond_chance, _LEAST_SPREAD**2) ** 0.5
    return Peers(count, fmean(values), (chance / count) ** 0.5, spread, tuple(values))
