"""The files that `talespin new` writes, filled in from `templates` and tested first."""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import shlex
import tempfile
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from string import Template

from talespin import scenarios
from talespin.errors import SetupError, did_you_mean, printable
from talespin.language.syntax import keywords
from talespin.loading import Game, files, load, plugins

_NAME_BYTES = 200  # a file's name may take 255
_UNFIT_FOR_A_FILE = re.compile(r'[\\/:*?"<>|]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_YAML_WORDS = ("true", "false", "yes", "no", "on", "off", "null")


@dataclass(frozen=True)
class Scaffold:
    name: str
    files: Mapping[Path, str]  # the scenario last
    next_steps: Mapping[str, str]  # commands, by what they are for

    def write(self) -> None:
        """Write all of the files or none, and never overwrite one."""
        for path in self.files:
            if os.path.lexists(path):
                raise SetupError(f"`{path}` is already there; move it, or pick another name")
        with tempfile.TemporaryDirectory() as folder:
            self._test_in(Path(folder))
        self._write_into(Path())

    def _test_in(self, folder: Path) -> None:
        self._write_into(folder)
        for result in scenarios.Runner(trust=True).run_file(folder / list(self.files)[-1]):
            for fault in result.faults:
                raise SetupError(f"`{self.name}` will not do as a name: {fault.message}")

    def _write_into(self, folder: Path) -> None:
        written = []
        for name, text in self.files.items():
            path = folder / name
            try:
                path.parent.mkdir(exist_ok=True)
                with path.open("x", encoding="utf-8") as file:
                    written.append(path)
                    file.write(text)
            except OSError as error:
                for each in written:
                    each.unlink()
                raise SetupError(f"cannot write `{name}`: {error.strerror}") from None


def card(typed: str, kind: str) -> Scaffold:
    name, game = _name(typed, ".tale"), _standard()
    kinds = {each.name.lower(): each.name for each in game.symbols.kinds if not each.abstract}
    if kind.lower() not in kinds:
        hint = did_you_mean(kind, kinds.values()) or f"; choose from {', '.join(kinds.values())}"
        raise SetupError(f"there is no kind `{kind}`{hint}")
    quoted = f'"{keywords.quoted(name)}"'
    if name in game.symbols.cards:
        advice = f"pick another name or, to change that card, write `amend card {quoted}:`"
        raise SetupError(f"the shipped set already has a card `{name}`; {advice}")
    kind, stem = kind.lower(), _stem(name)
    script, cargo = f"{stem}.tale", _some_cargo(game)
    ruleset = ["solitaire"] if kind == "solitaire" else []
    in_deck = "DeckCard" in game.symbols.kinds[kinds[kind]].lineage
    dealt = ["--start-with", name] if in_deck else []
    commands = {
        "test": _command("test", f"{stem}.yaml"),
        "play": _command("play", *ruleset, *dealt, "--cards", script),
    }
    in_yaml = {
        "name": name,
        "script": script,
        "cargo": cargo,
        "facedown": f"({name})",
        "packed_cargo": f"({cargo})",
        "play_it": f"play {name}",
        "fly_to_it": f"fly {name}",
        "pack_cargo": f"pack {cargo}",
        "discard_cargo": f"discard {cargo}",
    }
    texts = {
        Path(script): _fill(f"card-{kind}.tale", name=quoted, file=_argument(script), **commands),
        Path(f"{stem}.yaml"): _scenario(f"card-{kind}", commands["test"], **in_yaml),
    }
    return Scaffold(name, texts, commands)


def ruleset(typed: str) -> Scaffold:
    name = _name(typed, ".tale")
    stem, slug = _stem(name), re.sub(r"[^\w-]+", "-", name).strip("-") or "variant"
    if slug in files.shipped("rulesets"):
        raise SetupError(f"there is already a shipped ruleset `{slug}`; pick another name")
    script = f"{stem}.tale"
    commands = {"test": _command("test", f"{stem}.yaml"), "play": _command("play", script)}
    cargo = _some_cargo(_standard())
    texts = {
        Path(script): _fill("ruleset.tale", slug=slug, **commands),
        Path(f"{stem}.yaml"): _scenario("ruleset", commands["test"], script=script, cargo=cargo),
    }
    return Scaffold(name, texts, commands)


def plugin(typed: str, package: bool) -> Scaffold:
    name = _name(typed, ".py")
    stem = _stem(name)
    folder, script, given = Path(), f"{stem}.py", f"{stem}.py"
    texts, install = {}, {}
    if package:
        given = _package_name(name)
        folder, module = Path(stem), f"talespin_{given.replace('-', '_')}"
        script = f"{module}.py"
        texts[folder / "pyproject.toml"] = _fill("pyproject.toml", slug=given, module=module)
        install = {"install": f"pip install {_argument(f'./{stem}')}"}
    scenario = folder / f"{stem}.yaml"
    test = _command("test", scenario.as_posix(), "--trust")
    play = _command("play", "--plugin", given)
    here = _command("test", scenario.name, "--trust")
    texts[folder / script] = _fill("plugin.py", play=play)
    texts[scenario] = _scenario("plugin", here, script=script, cargo=_some_cargo(_standard()))
    return Scaffold(name, texts, {"test": test, **install, "play": play})


def _name(typed: str, suffix: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    name = name[: -len(suffix)].strip() if name.lower().endswith(suffix) else name
    if not name:
        raise SetupError("the name is empty")
    if printable(name) != name or any(unicodedata.category(each) == "Cs" for each in name):
        raise SetupError("the name has characters that cannot be shown")
    if len(name.encode()) > _NAME_BYTES:
        raise SetupError(f"the name is past the limit of {_NAME_BYTES} bytes")
    return name


def _stem(name: str) -> str:
    """The name as a file's stem, without what a file system or a shell would misread."""
    stem = _UNFIT_FOR_A_FILE.sub("-", name).lstrip(".-~ ").rstrip(".- ") or "unnamed"
    return f"_{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def _package_name(name: str) -> str:
    """The name as a package's, in lower-case ASCII letters, digits and hyphens."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", plain))
    if slug in plugins.shipped():
        raise SetupError(f"there is already a shipped plugin `{slug}`; pick another name")
    return slug or f"rule-{hashlib.sha256(name.encode()).hexdigest()[:6]}"


@functools.cache
def _standard() -> Game:
    return load()


def _some_cargo(game: Game) -> str:
    """A card that does nothing, to fill a scenario's deck."""
    cards = game.symbols.cards.values()
    return min((c.name for c in cards if c.kind.name == "Cargo" and not c.lines), key=len)


def _argument(text: str) -> str:
    """Quote a shell argument. Double quotes are preferred, since every shell takes them."""
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return shlex.quote(text) if re.search(r'[$`!"\\]', text) else f'"{text}"'


def _command(*arguments: str) -> str:
    return " ".join(["talespin", *map(_argument, arguments)])


def _scenario(template: str, test: str, **texts: str) -> str:
    return _fill(f"{template}.yaml", test=test, **{k: _yaml(text) for k, text in texts.items()})


def _yaml(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z(][\w ().'-]*", text) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _fill(template: str, /, **values: str) -> str:
    path = resources.files("talespin.cli") / "templates" / f"{template}.template"
    return Template(path.read_text(encoding="utf-8")).substitute(values)
