"""The workbench's card sets, each in a folder of its own.

`ID/ID.tale` is the script, and `--cards` can load it. Beside it are its pictures, `set.json` with
its name and ruleset, and `ratings.json`. An ID comes from the set's first name, and never changes.

Nothing that a script or an upload names is read or written outside its set's folder, and an
uploaded picture is encoded anew, without its metadata.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import os
import posixpath
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pathvalidate import is_valid_filename, sanitize_filename

from talespin import limits
from talespin.errors import SetupError, printable
from talespin.loading import files, outputs
from talespin.loading.setup import Setup
from talespin.web.http import RequestError

Data = dict[str, Any]

ABOUT = "set.json"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")

_RATINGS, _DELETED, _EXPORTS = "ratings.json", ".deleted", "exports"
_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")


@dataclass(frozen=True)
class CardSet:
    id: str
    name: str
    ruleset: str
    script: str

    @property
    def revision(self) -> str:
        """Differs whenever the script or the ruleset does, even after an edit outside the page."""
        return digest(f"{self.ruleset}\n{self.script}".encode())

    @property
    def file_stem(self) -> str:
        """The name, as a downloaded file may have it."""
        return sanitize_filename(self.name.lstrip(".- "), "_", max_len=120) or self.id


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class SetStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._lock = threading.RLock()

    def script_path(self, set_id: str) -> Path:
        """Every use of an ID from a request goes through here."""
        path = self.folder / set_id / f"{set_id}{files.SCRIPT_SUFFIX}"
        if not (_ID.fullmatch(set_id) and path.is_file()):
            raise RequestError(404, "There is no such set. It may have been deleted.")
        return path

    def folder_of(self, set_id: str) -> Path:
        return self.script_path(set_id).parent

    def id_of(self, script: str) -> str | None:
        """The set whose script a game was loaded from, wherever the server's folder was then."""
        path = Path(script)
        return path.stem if path.parts[-3:-1] == (self.folder.name, path.stem) else None

    def listing(self, deleted: bool = False) -> list[Data]:
        """The sets, the last changed first."""
        with self._lock:
            found = [
                {"id": each.stem, **_about(each.parent), "changed": each.stat().st_mtime}
                for each in (self.folder / (_DELETED * deleted)).glob(f"*/*{files.SCRIPT_SUFFIX}")
                if each.stem == each.parent.name and _ID.fullmatch(each.stem) and each.is_file()
            ]
        return sorted(found, key=lambda each: -each["changed"])

    def read(self, set_id: str) -> CardSet:
        with self._lock:
            path = self.script_path(set_id)
            return CardSet(set_id, **_about(path.parent), script=files.read_source(path).text)

    def create(
        self, name: str, ruleset: str, script: str, pictures: Mapping[str, bytes] | None = None
    ) -> CardSet:
        """A name that is taken gets a number. The set appears whole or not at all."""
        with self._writing():
            self._check_room()
            name = self._free_name(_checked(name))
            set_id = self._free_id(name)
            with self.scratch_folder() as scratch:
                folder = scratch / set_id
                for path, content in (pictures or {}).items():
                    _write(folder / path, content)
                _write(folder / f"{set_id}{files.SCRIPT_SUFFIX}", script.encode())
                _write_json(folder / ABOUT, {"name": name, "ruleset": ruleset})
                folder.rename(self.folder / set_id)
            return self.read(set_id)

    @contextlib.contextmanager
    def scratch_folder(self) -> Iterator[Path]:
        """Where a set is put together."""
        with self._writing():
            self.folder.mkdir(exist_ok=True)
            scratch = tempfile.TemporaryDirectory(prefix=".new-", dir=self.folder)
        with scratch as folder:
            yield Path(folder)

    def save(self, set_id: str, revision: str, ruleset: str, script: str) -> CardSet:
        """Refused unless the set is still at the `revision` that the edit began from."""
        with self._writing():
            old, path = self.read(set_id), self.script_path(set_id)
            new = CardSet(set_id, old.name, ruleset, script)
            if old.revision not in (revision, new.revision):
                raise RequestError(409, "This set was changed somewhere else.")
            if script != old.script:
                _write(path, script.encode())
            if ruleset != old.ruleset:
                _write_json(path.with_name(ABOUT), {"name": old.name, "ruleset": ruleset})
            return new

    def rename(self, set_id: str, name: str) -> CardSet:
        with self._writing():
            old, name = self.read(set_id), _checked(name)
            if name.casefold() != old.name.casefold() and name != self._free_name(name):
                raise RequestError(409, f"There is already a set called {name}.")
            _write_json(self.folder_of(set_id) / ABOUT, {"name": name, "ruleset": old.ruleset})
            return self.read(set_id)

    def delete(self, set_id: str) -> None:
        """Move a set to where `restore` finds it. The oldest there go for good."""
        with self._writing():
            folder, kept = self.folder_of(set_id), self.folder / _DELETED
            kept.mkdir(exist_ok=True)
            self.script_path(set_id).touch()
            folder.rename(kept / set_id)
            for each in self.listing(deleted=True)[limits.DELETED_SETS :]:
                shutil.rmtree(kept / each["id"])

    def restore(self, set_id: str) -> CardSet:
        with self._writing():
            names = {each["id"]: each["name"] for each in self.listing(deleted=True)}
            if set_id not in names:
                return self.read(set_id)  # another tab may have restored it
            self._check_room()
            name = self._free_name(names[set_id])
            (self.folder / _DELETED / set_id).rename(self.folder / set_id)
            return self.rename(set_id, name)

    def pictures(self, set_id: str) -> dict[str, Path]:
        """By the path that a script would write. A picture is found only by its being here."""
        folder = self.folder_of(set_id)
        return {
            path.relative_to(folder).as_posix(): path
            for parent, _, names in os.walk(folder)
            if Path(parent) != folder / _EXPORTS
            for path in (Path(parent, name) for name in names)
            if path.suffix.lower() in PICTURE_SUFFIXES and path.is_file() and not path.is_symlink()
        }

    def pictures_in(self, set_id: str, script: str) -> dict[str, bytes]:
        """The content of the pictures that a script mentions."""
        found = self.pictures(set_id).items()
        return {name: files.read_bytes(path) for name, path in found if Path(name).name in script}

    def add_picture(self, set_id: str, content: bytes) -> str:
        """The path to write in a script. Unused pictures stay, for an undo, until room is short."""
        name = f"images/{digest(content)}{'.png' if content[1:4] == b'PNG' else '.jpg'}"
        with self._writing():
            if self._picture_bytes(set_id) + len(content) > limits.SET_PICTURE_BYTES:
                script = self.read(set_id).script
                for path in self.pictures(set_id).values():
                    if re.fullmatch(r"[0-9a-f]{16}", path.stem) and path.name not in script:
                        path.unlink()
            check_picture_bytes(self._picture_bytes(set_id) + len(content))
            _write(self.folder_of(set_id) / name, content)
        return name

    def _picture_bytes(self, set_id: str) -> int:
        return sum(each.stat().st_size for each in self.pictures(set_id).values())

    def ratings(self, set_id: str) -> list[Data]:
        """The newest first."""
        found = _read_json(self.folder_of(set_id) / _RATINGS)
        listed = found if isinstance(found, list) else []
        return [each for each in listed if isinstance(each, dict) and "id" in each]

    def keep_rating(self, set_id: str, result: Data) -> None:
        with self._writing():
            others = [each for each in self.ratings(set_id) if each["id"] != result["id"]]
            _write_json(self.folder_of(set_id) / _RATINGS, [result, *others][: limits.KEPT_RATINGS])

    def export_folder(self, set_id: str) -> Path:
        return self.folder_of(set_id) / _EXPORTS

    def exports(self, set_id: str) -> dict[str, Path]:
        return {each.name: each for each in self.export_folder(set_id).glob("*")}

    def keep_export(self, set_id: str, name: str, content: bytes) -> None:
        with self._writing():
            _write(self.export_folder(set_id) / name, content)

    def _check_room(self) -> None:
        if len(self.listing()) >= limits.SERVED_SETS:
            limit = f"the limit of {limits.SERVED_SETS} sets"
            raise RequestError(409, f"This server is at {limit}. Delete one to make room.")

    def _free_name(self, name: str) -> str:
        taken = {each["name"].casefold() for each in self.listing()}
        numbered = (f"{name[: limits.SET_NAME_LENGTH - 4]} {n}" for n in itertools.count(2))
        return next(x for x in itertools.chain([name], numbered) if x.casefold() not in taken)

    def _free_id(self, name: str) -> str:
        stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:50] or "set"
        return next(
            each
            for each in itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
            if is_valid_filename(each)
            and not any((self.folder / place / each).exists() for place in ("", _DELETED))
        )

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise SetupError(f"cannot write to `{self.folder}`: {error.strerror}") from None


def picture_key(written: str) -> str:
    """The key in `SetStore.pictures` for a card's `image`."""
    return posixpath.normpath(written.replace("\\", "/"))


def check_picture_bytes(total: int) -> None:
    if total > limits.SET_PICTURE_BYTES:
        limit = f"the limit of {limits.SET_PICTURE_BYTES // 2**20} MB"
        raise RequestError(413, f"This would take the set's pictures past {limit}.")


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= limits.SET_NAME_LENGTH or name != printable(name):
        most = limits.SET_NAME_LENGTH
        raise RequestError(400, f"A set's name must be from 1 to {most} ordinary characters.")
    return name


def _about(folder: Path) -> dict[str, str]:
    """A set's name and ruleset. A script that was put there by hand has the defaults."""
    found, defaults = _read_json(folder / ABOUT), {"name": folder.name, "ruleset": Setup().ruleset}
    given = found if isinstance(found, dict) else {}
    return {k: given[k] if isinstance(given.get(k), str) else v for k, v in defaults.items()}


def _read_json(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None


def _write_json(path: Path, data: object) -> None:
    _write(path, json.dumps(data).encode())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    outputs.write(path, content, is_edit=True)
