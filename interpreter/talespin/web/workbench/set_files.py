"""A set as one file: a script, a spreadsheet, or a ZIP of a script and its pictures."""

from __future__ import annotations

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from talespin import limits
from talespin.errors import Diagnostic, ScriptError, SetupError, Source
from talespin.loading import Game, files
from talespin.printing import pictures
from talespin.web.compiling import COMPILING, with_source
from talespin.web.workbench import drafts, sets
from talespin.web.workbench.sets import CardSet, SetStore

# Folders and a file whose names are safe on every system. None starts with a dot.
_PICTURE_PATH = re.compile(r"(\w[\w .()'-]{0,99}/){0,4}\w[\w .()'-]{0,99}")


class Upload(NamedTuple):
    script: str
    pictures: Mapping[str, bytes]
    notes: list[str]  # what was left out or could not be understood
    ruleset: str | None = None
    name: str | None = None


def read(store: SetStore, file_name: str, content: bytes, base: Game) -> Upload:
    """`base` gives a spreadsheet's columns their types."""
    suffix = PurePosixPath(file_name).suffix.lower()
    if suffix == ".zip":
        return _unpacked(store, file_name, content)
    if suffix not in (files.SCRIPT_SUFFIX, ".txt", *files.SHEET_SUFFIXES):
        kinds = "a .tale script, a .csv, .tsv or .xlsx spreadsheet, or a set's .zip"
        raise SetupError(f"`{file_name}` cannot be opened as a set; upload {kinds}")
    with store.scratch_folder() as folder, COMPILING:
        path = folder / f"upload{suffix}"
        try:
            source = _source(path, content, base)
            faults = _faults_by_cell(base, source) if files.is_sheet(path) else []
        except (ScriptError, SetupError) as error:
            raise SetupError(str(error).replace(str(path), file_name)) from None
    notes = [str(each).replace(str(path), file_name) for each in faults]
    return Upload(drafts.tidy(source.text), {}, notes)


def _source(path: Path, content: bytes, base: Game | None = None) -> Source:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise SetupError(f"cannot keep `{path}`: {error.strerror}") from None
    layers = base.symbols.layers[1:] if base else []
    return files.read_script(path, [script for layer in layers for script in layer.scripts])


def _faults_by_cell(base: Game, sheet: Source) -> list[Diagnostic]:
    """Once a sheet is a script, nothing else can say which cell was wrong or was left out."""
    try:
        with_source(base, sheet)
    except ScriptError as error:
        return [*files.warnings_of(sheet), *error.diagnostics]
    return files.warnings_of(sheet)


def _unpacked(store: SetStore, file_name: str, content: bytes) -> Upload:
    members = _members(file_name, content)
    scripts = [each for each in members if each.suffix == files.SCRIPT_SUFFIX]
    if len(scripts) != 1:
        raise SetupError(f"`{file_name}` must hold one .tale script, and it has {len(scripts)}")
    with store.scratch_folder() as folder:
        path = folder / "upload.tale"
        try:
            script = drafts.tidy(_source(path, members.pop(scripts[0])).text)
        except (ScriptError, SetupError) as error:
            raise SetupError(str(error).replace(str(path), str(scripts[0]))) from None
    root, kept, notes = scripts[0].parent, {}, []
    about = _about(members.pop(root / sets.ABOUT, b"{}"))
    for member, data in members.items():
        name = str(member.relative_to(root)) if member.is_relative_to(root) else ""
        if member.suffix.lower() in sets.PICTURE_SUFFIXES and _PICTURE_PATH.fullmatch(name):
            kept[name] = pictures.decoded(data, Path(name))
            sets.check_picture_bytes(sum(map(len, kept.values())))
        else:
            notes.append(f"`{member}` was left out: it is not a picture in the script's folder.")
    return Upload(script, kept, notes, about.get("ruleset"), about.get("name"))


def _members(file_name: str, content: bytes) -> dict[PurePosixPath, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = [
                each
                for each in archive.infolist()
                if not (each.is_dir() or PurePosixPath(each.filename).name.startswith("."))
            ]
            size = sum(each.file_size for each in listed)
            if len(listed) > limits.UPLOADED_FILES or size > limits.UNPACKED_BYTES:
                limit = f"{limits.UPLOADED_FILES:,} files and {limits.UNPACKED_BYTES // 2**20} MB"
                raise SetupError(f"`{file_name}` unpacks to more than the limit of {limit}")
            if any(
                x.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for x in listed
            ):
                raise zipfile.BadZipFile  # the other methods unpack with no bound on memory
            return {
                PurePosixPath(x.filename): archive.open(x).read(x.file_size + 1) for x in listed
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise SetupError(f"`{file_name}` is damaged, or is not an ordinary ZIP file") from None


def _about(content: bytes) -> dict[str, str]:
    try:
        return {key: each for key, each in json.loads(content).items() if isinstance(each, str)}
    except (ValueError, AttributeError, RecursionError):
        return {}


def packed(store: SetStore, card_set: CardSet) -> tuple[str, bytes]:
    """A file's name and content: the script alone, unless it has pictures."""
    script = f"{card_set.file_stem}{files.SCRIPT_SUFFIX}", f"{card_set.script.rstrip()}\n".encode()
    if not (used := store.pictures_in(card_set.id, card_set.script)):
        return script
    about = json.dumps({"name": card_set.name, "ruleset": card_set.ruleset}).encode()
    return f"{card_set.file_stem}.zip", zipped({script[0]: script[1], sets.ABOUT: about, **used})


def zipped(contents: Mapping[str, bytes]) -> bytes:
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return written.getvalue()
