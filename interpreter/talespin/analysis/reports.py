"""Turns the totals of one set-up into its report, which is plain data ready for JSON.

`studies.simulate` lists the keys. A card's ability counts as used if it ran, a `modify` changed a
value, a `forbid` applied or an `offer` was taken. A card's flags are:

strong, weak        Its edge is beyond chance.
never played        It was drawn and never played, though other cards of its kind were.
cannot be played    Cards of its kind are played, but the ruleset bars this one.
never drawn         Cards of its kind are played, but no seat drew this one. A card that stays in
                    the box has no flag.
ability never used  It has an ability, and none took effect in any game.
"""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from talespin.analysis import statistics
from talespin.analysis.setups import LoadedSetup
from talespin.analysis.statistics import Interval, clamped, mean, share
from talespin.analysis.totals import GAMES, GROUPS, NO_SEARCH, Key, Moments, Totals
from talespin.explain import useless_cards
from talespin.loading.customisations import list_changes

Report = dict[str, Any]

_FIRST_TALLIES = ("drawn", "played")  # the two whose meaning reports rely on


def report(loaded: LoadedSetup, totals: Totals, with_abilities: Collection[str]) -> Report:
    game, moments = loaded.game, totals.moments
    sums, players = moments.sums, len(game.players)
    bots = names(moments, "bot") if len(set(loaded.bots)) > 1 else []
    is_scored = has_scores(moments)
    return {
        "name": loaded.name,
        "ruleset": game.name,
        "in_force": list_changes(game, loaded.table),
        "seats": dict(zip(game.players, loaded.bots, strict=True)),
        "games": totals.finished + totals.fault_counts.total(),
        "wins": {seat: sums["wins", seat] for seat in game.seats},
        "draws": sums["draws",],
        "errors": totals.fault_counts.total(),
        "decisions_without_search": sums[NO_SEARCH],
        "win_rates": {
            "seat": {seat: share(moments, ("wins", seat)) for seat in game.seats},
            "bot": _win_rates(moments, "bot") if bots else {},
            "character": _win_rates(moments, "character"),
        },
        "draw_rate": share(moments, ("draws",)),
        "first_player_advantage": _advantage(loaded, moments),
        "scores": {seat: mean(moments, ("score", seat)) for seat in game.seats if is_scored},
        "bot_scores": {
            bot: mean(moments, ("bot score", bot), ("bot", bot)) for bot in bots if is_scored
        },
        "length": {
            "mean": mean(moments, ("turns",)),
            "median": statistics.median(totals.lengths),
            "median_per_seat": statistics.median(totals.lengths, players),
            "games_by_turns": {str(n): totals.lengths[n] for n in sorted(totals.lengths)},
        },
        "endings": {
            ending_name(name): share(moments, ("ending", name))
            for name in sorted(names(moments, "ending"), key=lambda each: -sums["ending", each])
        },
        "counts": {name: _count(moments, name) for name in count_names(moments)},
        "cards": _cards(loaded, totals, with_abilities),
        "faults": [
            {
                "games": totals.fault_counts[fault.site],
                "seed": fault.seed,
                "choice": fault.failed,
                "message": fault.message,
                "save": None,
            }
            for fault in sorted(totals.faults.values(), key=lambda each: each.number)
        ],
    }


def names(moments: Moments, what: str) -> list[str]:
    return sorted({key[1] for key in moments.sums if key[0] == what})


def ending_name(reason: str) -> str:
    return reason or "no reason given"


def share_name(part: str, whole: str) -> str:
    return f"share of {part}" if part.startswith(whole) else f"{part}, as a share of {whole}"


def has_scores(moments: Moments) -> bool:
    """Whether a score says more than who won."""
    return any(
        table["score", seat] != table["wins", seat]
        for seat in names(moments, "score")
        for table in (moments.sums, moments.squares)
    )


def whole_of(moments: Moments, part: Key) -> Key | None:
    return min((whole for each, whole in moments.products if each == part), default=None)


def count_names(moments: Moments) -> list[str]:
    """In order of name, with each share after the count that it is a share of."""

    def lineage(name: str) -> list[str]:
        line = [name]
        while (whole := whole_of(moments, ("count", line[0]))) and whole[1] not in line:
            line.insert(0, whole[1])
        return line

    return sorted(names(moments, "count"), key=lineage)


def _win_rates(moments: Moments, what: str) -> dict[str, Interval | None]:
    return {
        name: share(moments, (f"{what} wins", name), (what, name)) for name in names(moments, what)
    }


def _advantage(loaded: LoadedSetup, moments: Moments) -> Interval | None:
    """The first seat's win rate less the average player's, or None if they never differ."""
    players = loaded.game.players
    if len(players) < 2 or not moments.squares["first",]:
        return None
    found, most = mean(moments, ("first",), per=len(players)), 1 - 1 / len(players)
    return found and clamped(found, -most, most)


def _rate(moments: Moments, key: Key) -> Interval | None:
    """A mean of things that are counted, which cannot be below zero."""
    found = mean(moments, key)
    return clamped(found, 0) if found and found["value"] >= 0 else found


def _count(moments: Moments, name: str) -> Report:
    key = ("count", name)
    whole = whole_of(moments, key)
    return {
        "total": moments.sums[key],
        "per_game": _rate(moments, key),
        "among": whole and whole[1],
        "share": whole and share(moments, key, whole),
    }


def _added(rows: Iterable[list[int]]) -> list[int]:
    return [sum(column) for column in zip([0] * 2 * GROUPS, *rows, strict=True)]


def _cards(
    loaded: LoadedSetup, totals: Totals, with_abilities: Collection[str]
) -> dict[str, Report]:
    moments, sums = totals.moments, totals.moments.sums
    seen = {key[2] for key in sums if key[0] == "card"}
    tallies = [each for each in _FIRST_TALLIES if each in seen]
    tallies += sorted(seen - set(tallies))
    if not (sums[GAMES] and (tallies or with_abilities)):
        return {}
    levels: defaultdict[str, list[int]] = defaultdict(list)
    for name, level in sorted(totals.draws):
        levels[name].append(level)
    everyone = _added(totals.draws["", level] for level in levels[""])

    cards: dict[str, Report] = {}
    edges, absent = {}, useless_cards.absent(loaded.game)
    for face in sorted(loaded.game.program.faces[1:], key=lambda each: each.name):
        name = face.name
        is_counted = sums["card used", name] or any(sums["card", name, each] for each in tallies)
        if name in absent and not is_counted:
            continue
        if not face.fields["copies"] and not any(sums["card", name, each] for each in tallies):
            continue
        strata = [(totals.draws[name, n], totals.draws["", n]) for n in levels[name]]
        drew = _added(cells for cells, _ in strata)
        if found := statistics.edge(strata):
            edges[name] = found
        others = list(map(operator.sub, everyone, drew))
        cards[name] = {
            "kind": face.kind,
            "totals": {each: sums["card", name, each] for each in tallies},
            "per_game": {each: _rate(moments, ("card", name, each)) for each in tallies},
            "ability_used": share(moments, ("card used", name)) if name in with_abilities else None,
            "win_rate_drawn": statistics.grouped_share(drew),
            "win_rate_not_drawn": statistics.grouped_share(others) if strata else None,
            "edge": found and found.interval(),
            "flags": [],
        }

    unplayable = useless_cards.unplayable(loaded.game)
    _flag(cards, edges, with_abilities, sums, unplayable)
    return cards


def _flag(
    cards: dict[str, Report],
    edges: Mapping[str, statistics.Estimate],
    with_abilities: Collection[str],
    sums: Counter[Key],
    unplayable: Collection[str],
) -> None:
    played = {name: card["kind"] for name, card in cards.items() if card["totals"].get("played")}
    # A card with no ability counts as playable only if another such card of its kind was played.
    played_bare = {kind for name, kind in played.items() if name not in with_abilities}
    played_kinds = set(played.values())
    for name, card in cards.items():
        flags = card["flags"]
        if name in edges and abs(edges[name].value) > edges[name].margin(len(edges)):
            flags.append("strong" if edges[name].value > 0 else "weak")
        is_playable = card["kind"] in (played_kinds if name in with_abilities else played_bare)
        is_drawn = card["totals"].get("drawn", 1)
        if not is_drawn and sums["card left out", name] == sums[GAMES]:
            continue
        if is_playable and name in unplayable:
            flags.append("cannot be played")
        elif is_playable and not card["totals"]["played"]:
            flags.append("never played" if is_drawn else "never drawn")
        elif name in with_abilities and not sums["card used", name]:
            flags.append("ability never used")
