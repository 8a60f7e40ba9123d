"""Works out the game in which each script is meant to be loaded.

A file with a `ruleset` line is a ruleset, and so is a folder with a `ruleset.tale`. Card files
in one folder load together: in place of the ruleset's set if they make a whole one, and else on
top of it. A script with neither is a house rule.
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from talespin.checking.contents import ContentsCache, find, scripts_under
from talespin.loading import files
from talespin.loading.folders import in_order
from talespin.loading.setup import Setup

_RULESET_FILE = "ruleset.tale"
_MOST_NEIGHBOURS = 3  # rulesets that an editor tries a faulty file against


@dataclass(frozen=True)
class Plan:
    """One game to load. `role` completes the words "checked as"."""

    paths: tuple[Path, ...]
    role: str
    setup: Setup
    fallbacks: tuple[Plan, ...] = ()  # other games, tried only if this one has errors


class Planner:
    """`flags` is the set-up on the command line. `pinned` means that it names a ruleset."""

    def __init__(self, flags: Setup, pinned: bool = False) -> None:
        self.flags, self.pinned, self.contents = flags, pinned, ContentsCache()
        self.rulesets: list[Path] = []  # those among the files to check

    def plans(self, scripts: Sequence[Path], folders: Sequence[Path] = ()) -> list[Plan]:
        """A plan for each group of scripts. `folders` are those named on the command line."""
        roots = {script: self.ruleset_of(script) for script in scripts}
        self.rulesets = list(dict.fromkeys(filter(None, roots.values())))
        plans = [self.as_ruleset(root) for root in self.rulesets]
        ungrouped = []
        for script in (each for each in scripts if not roots[each]):
            if plan := self.as_flagged(script) or self.as_named_set(script):
                plans.append(plan)
            else:
                ungrouped.append(script)
        for group in _groups(ungrouped, folders):
            plans += self.as_group(group)
        return list(dict.fromkeys(plans))

    def plan_in_its_folder(self, script: Path) -> Plan:
        """The plan for a file in an editor, which may depend on other files in its folder."""
        (plan, *_), siblings = self.plans([script]), self.siblings(script)
        if self.rulesets or not plan.paths[0].is_file():
            return plan
        neighbours = in_order({*script.parent.glob(f"*{files.SCRIPT_SUFFIX}")} - {*siblings})
        self.rulesets = neighbours[:_MOST_NEIGHBOURS]
        plan = next(self.as_group([script]), plan)
        together = [self.as_cards(siblings, self.is_whole(siblings))] if len(siblings) > 1 else []
        return replace(plan, fallbacks=(*together, *plan.fallbacks))

    def ruleset_of(self, script: Path) -> Path | None:
        """The ruleset that this file is, or is a part of."""
        own = self.contents.of([script]).rulesets
        if own and script.name != _RULESET_FILE and own != [script.resolve().parent.name]:
            return script
        for folder in _folders_above(script)[: 1 if own else 3]:
            mains = [folder / _RULESET_FILE, folder / f"{folder.resolve().name}.tale"]
            if self.contents.of(filter(os.path.isfile, mains)).rulesets:
                if len(self.contents.of([folder]).rulesets) == 1:
                    return folder
                break
        return script if own else None

    def as_ruleset(self, root: Path) -> Plan:
        return Plan((root,), "a ruleset", replace(self.flags, ruleset=_as_argument(root)))

    def as_flagged(self, script: Path) -> Plan | None:
        """The plan for a file that --base, --cards or --plugin names."""
        flags = self.flags
        for role, package, names in (
            ("a whole card set", "cards", [flags.base] if flags.base else []),
            ("more cards", "cards", flags.cards),
            ("a house rule", "plugins", flags.plugins),
        ):
            for path in filter(None, (find(name, package) for name in names)):
                if script.resolve().is_relative_to(path.resolve()):
                    return Plan((path,), f"{role} for {_ruleset_name(flags)}", flags)
        return None

    def as_named_set(self, script: Path) -> Plan | None:
        """The plan for a file in a ruleset's own card set, or in a copy of a shipped set."""
        places = [script, *_folders_above(script)]
        shipped = [each for each in places if each.resolve().parent.name == "cards"]
        owners = [(self.ruleset, self.flags)] if self.ruleset else []
        others = [*self.rulesets, *(files.shipped("rulesets").values() if shipped else ())]
        owners += [(each, self.as_ruleset(each).setup) for each in others if not self.pinned]
        for owner, setup in owners:
            for named, place in itertools.product(self.contents.card_sets(owner), places):
                role = f"a whole card set for {_ruleset_name(setup)}"
                if _same(place, named) and not setup.base:
                    # The same game may be loaded anyway, by another path.
                    same_games = (
                        self.as_ruleset(x).setup for x in self.rulesets if _same(x, owner)
                    )
                    return Plan((place,), role, next(same_games, setup))
                if place in shipped and self.is_copy(place, named):
                    return Plan((place,), role, replace(setup, base=_as_argument(place)))
        return None

    def is_copy(self, place: Path, original: Path) -> bool:
        """Whether a set has the original's name, and at least half of its cards."""
        if place.resolve().name != original.name:
            return False
        ours, theirs = (self.contents.of([each]).kinds.keys() for each in (place, original))
        return 2 * len(ours & theirs) >= len(theirs)

    def as_group(self, group: list[Path]) -> Iterator[Plan]:
        whole = [script for script in group if self.is_whole([script])]
        if len(whole) > 1:
            yield from (self.as_cards([script], whole=True) for script in whole)
            group = [script for script in group if script not in whole]
        if not self.contents.of(group).has_cards:
            yield from map(self.as_house_rule, group)
        elif self.is_whole(group):
            yield self.as_cards(group, whole=True)
        elif self.clashes(group) and (larger := self.split_set(group[0])):
            yield self.as_cards(larger, whole=True)
        else:
            yield self.as_cards(group, whole=False)

    def split_set(self, script: Path) -> list[Path]:
        """The files in this one's folder, if together they make a whole set and none does alone."""
        siblings = self.siblings(script)
        split = self.is_whole(siblings) and not any(self.is_whole([each]) for each in siblings)
        return siblings if split else []

    def siblings(self, script: Path) -> list[Path]:
        found = in_order(script.parent.glob(f"*{files.SCRIPT_SUFFIX}"))
        found = list(dict.fromkeys([*found, script]))
        return [each for each in found if not self.contents.of([each]).rulesets]

    def as_cards(self, group: Sequence[Path], whole: bool) -> Plan:
        paths, flags = _folder_or_files(group), self.flags
        names = tuple(map(_as_argument, paths))
        if whole:
            setup = replace(flags, base=names[0], cards=(*names[1:], *flags.cards))
            return self.in_any_ruleset(paths, "a whole card set", setup)
        setup = replace(flags, cards=(*flags.cards, *names))
        return self.in_any_ruleset(paths, "more cards", setup)

    def as_house_rule(self, script: Path) -> Plan:
        setup = replace(self.flags, plugins=(*self.flags.plugins, _as_argument(script)))
        return self.in_any_ruleset((script,), "a house rule", setup)

    def in_any_ruleset(self, paths: tuple[Path, ...], role: str, setup: Setup) -> Plan:
        """A plan whose fallbacks try these files with each ruleset checked in the same run."""
        others = [
            replace(setup, ruleset=_as_argument(each)) for each in self.rulesets if not self.pinned
        ]
        fallbacks = tuple(Plan(paths, f"{role} for {_ruleset_name(each)}", each) for each in others)
        return Plan(paths, f"{role} for {_ruleset_name(setup)}", setup, fallbacks)

    @property
    def ruleset(self) -> Path | None:
        return find(self.flags.ruleset, "rulesets")

    def default_set(self) -> dict[str, str]:
        sets = self.contents.card_sets(self.ruleset) if self.ruleset else []
        return self.contents.of(sets).kinds

    def clashes(self, group: Sequence[Path]) -> bool:
        """Whether these define a card that the ruleset's usual set also has."""
        return not self.contents.of(group).kinds.keys().isdisjoint(self.default_set())

    def is_whole(self, group: Sequence[Path]) -> bool:
        """Whether these have most of the cards that the ruleset's `check`s look for.

        Only most, so that a set with one missing is told so. Sharing names with the usual set
        is further evidence, since such cards could not be added to it.
        """
        if self.flags.base or not self.ruleset:
            return False
        ours, default = list(self.contents.of(group).kinds.values()), self.default_set().values()
        needed = self.contents.of(self.contents.lineage(self.ruleset)).checked_kinds & {*default}
        needed = needed or {*default}
        if not needed or not needed <= {*ours}:
            return False
        share = sum(kind in needed for kind in ours) / sum(kind in needed for kind in default)
        return share >= (1 / 2 if self.clashes(group) else 3 / 4)


def _groups(scripts: Sequence[Path], folders: Sequence[Path]) -> list[list[Path]]:
    """Group scripts by folder. Within `folders`, a subfolder joins the scripts above it."""
    parents = {script.parent for script in scripts}
    groups: dict[Path, list[Path]] = {}
    for script in scripts:
        above = [
            each
            for each in script.parents
            if each in parents and any(each.is_relative_to(folder) for folder in folders)
        ]
        groups.setdefault(above[-1] if above else script.parent, []).append(script)
    return list(groups.values())


def _folder_or_files(group: Sequence[Path]) -> tuple[Path, ...]:
    """The scripts' folder if it holds no others, else the scripts themselves."""
    folder = min((script.parent for script in group), key=lambda each: len(each.parts))
    return (folder,) if len(group) > 1 and {*scripts_under(folder)} == {*group} else tuple(group)


def _folders_above(script: Path) -> list[Path]:
    """The script's parent folders, nearest first, and relative if its path is."""
    real = Path(os.path.abspath(script)).parents  # noqa: PTH100 (`resolve` would follow links)
    return [each if script.is_absolute() else Path(os.path.relpath(each)) for each in real]


def _same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()


def _as_argument(path: Path) -> str:
    """The path as `load` takes it, so that a folder `standard` is not read as a shipped name."""
    return str(path) if path.suffix or len(path.parts) != 1 else f".{os.sep}{path}"


def _ruleset_name(setup: Setup) -> str:
    return Path(setup.ruleset).resolve().stem
