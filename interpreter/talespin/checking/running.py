"""Finds the files to check, checks each in its game, and collects the faults without repeats."""

from __future__ import annotations

import difflib
import functools
import itertools
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from talespin.checking import useless
from talespin.checking.contents import CARD_SUFFIXES, scripts_under
from talespin.checking.games import Loaded, load, load_best
from talespin.checking.plans import Plan, Planner
from talespin.errors import Diagnostic, TalespinError
from talespin.loading import files, folders, plugin_files, plugins
from talespin.loading.setup import KEYS, Setup

_GAMES_CACHED = 32
_KEYS_COMPARED = 100
_DOCUMENT_SUFFIXES = (".yaml", ".yml")
_SUFFIXES = (*CARD_SUFFIXES, *_DOCUMENT_SUFFIXES, ".py")
_HOOK = re.compile(r"^[ \t]*@(talespin\.)?hookimpl", re.M)
_TOP_KEY = re.compile(r"""^["']?(\w{1,40})["']?\s*:""", re.M)
_GAME_KEYS = ("scenarios", "seats", "characters", *KEYS)
_STEPS = re.compile(r"^[ \t-]*(?:expect|given)\s*:", re.M)
_UNTRUSTED = "Python runs only if it is named by itself, or with --trust"


@dataclass
class Outcome:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    checked: list[tuple[str, str]] = field(default_factory=list)  # each path, and as what
    skipped: list[tuple[str, str]] = field(default_factory=list)  # each path, and why

    def count(self, severity: str) -> int:
        return sum(each.severity == severity for each in self.diagnostics)


def check_paths(
    paths: Sequence[Path], flags: Setup, pinned: bool = False, trust: bool = False
) -> Outcome:
    """Check these files and folders or, with none, the game that the flags describe."""
    run = _Run(paths, trust)
    found = list(dict.fromkeys(file for path in paths for file in run.files_in(path)))
    planner = Planner(flags, pinned)
    pythons = [file for file in found if plugins.is_python(file)]
    scripts = [x for x in found if x not in pythons and x.suffix.lower() not in _DOCUMENT_SUFFIXES]
    for package in filter(Path.is_dir, pythons):  # the scripts that it adds are checked with it
        plan = planner.as_flagged(package) or planner.as_house_rule(package)
        has_run = run.load(plan.setup, package).recording.symbols
        added = {Path(each).resolve() for each in run.scripts_read}
        inside = (x for x in scripts if x.is_relative_to(package))
        covered = {x for x in inside if x.resolve() in added or not has_run}
        scripts = [x for x in scripts if x not in covered]
    for plan in planner.plans(scripts, [path for path in paths if path.is_dir()]):
        run.check_plan(plan)
    for file in found:
        if file in pythons:
            run.check_plan(planner.as_flagged(file) or planner.as_house_rule(file))
        elif file.suffix.lower() in _DOCUMENT_SUFFIXES:
            run.document(file)
    if not paths:
        parts = ", ".join(filter(None, [flags.base, *flags.cards, *flags.plugins]))
        role = f"a whole game, with {parts}" if parts else "a whole game"
        run.check_plan(Plan((Path(flags.ruleset),), role, flags))
    run.outcome.diagnostics = _deduplicated(run.outcome.diagnostics, run.scripts_read)
    return run.outcome


class _Run:
    def __init__(self, named: Sequence[Path], trust: bool) -> None:
        self.named, self.trust, self.outcome = set(named), trust, Outcome()
        self.games: dict[Setup, Loaded] = {}
        self.scripts_read: set[str] = set()

    def files_in(self, path: Path) -> list[Path]:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            if os.path.exists(path):  # noqa: PTH110
                return [path]
            self.outcome.diagnostics.append(files.start_of(path).error(files.missing(path)))
            return []
        under, passed_over = folders.listing(path, _SUFFIXES)
        self.outcome.diagnostics += passed_over
        parents = (file.parent for file in under if file.name == plugin_files.INIT)
        packages = [each for each in parents if plugin_files.is_package(each)]

        def whole(file: Path) -> Path:
            """The modules of a package are checked as one plugin."""
            around = (x for x in packages if file.is_relative_to(x) and file.suffix == ".py")
            return min(around, key=lambda each: len(each.parts), default=file)

        found = [file for file in dict.fromkeys(map(whole, under)) if self.is_game_file(file)]
        if not found and not any(why == _UNTRUSTED for _, why in self.outcome.skipped):
            fault = f"there are no scripts, spreadsheets or scenarios in `{path}`"
            self.outcome.diagnostics.append(files.start_of(path).error(fault))
        return found

    def is_game_file(self, file: Path) -> bool:
        """Whether to check a file found in a folder, which may hold unrelated YAML or Python."""
        if file.suffix.lower() in CARD_SUFFIXES:
            return True
        if file.suffix.lower() in _DOCUMENT_SUFFIXES:
            if not (is_ours := _is_about_a_game(file)):
                self.outcome.skipped.append((str(file), "it is neither scenarios nor a table"))
            return is_ours
        is_plugin = file.is_dir() or bool(_HOOK.search(_text_of(file)))
        is_shipped = file.resolve().parent == files.shipped_folder("plugins").resolve()
        trusted = self.trust or is_shipped or file in self.named
        if is_plugin and not trusted:
            self.outcome.skipped.append((str(file), _UNTRUSTED))
        return is_plugin and trusted

    def load(self, setup: Setup, checked: Path | None = None) -> Loaded:
        if setup not in self.games:
            if len(self.games) >= _GAMES_CACHED:
                del self.games[next(iter(self.games))]
            self.games[setup] = load(setup, checked)
            if symbols := self.games[setup].recording.symbols:
                self.scripts_read.update(x.source.path for y in symbols.layers for x in y.scripts)
        return self.games[setup]

    def check_plan(self, plan: Plan) -> None:
        plan, best = load_best(plan, self.load)
        self.outcome.diagnostics += best.diagnostics
        if best.game:
            self.outcome.diagnostics += useless.warnings(best.game, plan, best.diagnostics)
        self.outcome.checked += [
            (str(each), plan.role) for path in plan.paths for each in self.paths_to_report(path)
        ]

    def paths_to_report(self, path: Path) -> list[Path]:
        """The path or, for a folder whose files were each named by the user, those files."""
        inside = scripts_under(path) if path not in self.named else []
        return inside if inside and self.named.issuperset(inside) else [path]

    def document(self, file: Path) -> None:
        from talespin.checking import documents

        role, faults = documents.check(file, self.trust, self.load)
        self.outcome.diagnostics += faults
        self.outcome.checked.append((str(file), role))


def _is_about_a_game(file: Path) -> bool:
    """A misspelt key counts, and so does a file that cannot be read, so that they are reported."""
    try:
        text = files.read_source(file).text
    except TalespinError:
        return True
    keys = itertools.islice(_TOP_KEY.finditer(text), _KEYS_COMPARED)
    near = (difflib.get_close_matches(key[1].lower(), _GAME_KEYS, cutoff=0.85) for key in keys)
    return any(near) or bool(_STEPS.search(text))


def _text_of(file: Path) -> str:
    try:
        return files.read_source(file).text
    except TalespinError:
        return ""


def _deduplicated(diagnostics: Sequence[Diagnostic], scripts: Iterable[str]) -> list[Diagnostic]:
    """Games may reach one file by different paths, so the scripts' folders are not compared."""
    paths = {*scripts, *(each.path for each in diagnostics)}
    parents = sorted({path.removesuffix(Path(path).name) for path in paths}, key=len, reverse=True)
    unique: dict[object, Diagnostic] = {}
    for each in diagnostics:
        place = (os.path.realpath(each.path), each.line, each.column)
        message = functools.reduce(lambda text, part: text.replace(part, ""), parents, each.message)
        unique.setdefault((place, message), each)
    return sorted(unique.values(), key=lambda each: (each.path, each.line, each.column))
