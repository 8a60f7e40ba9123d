"""The package list is explicit, so only a built wheel shows whether it is complete."""

import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from support import ROOT

FOLDERS = {"interpreter/talespin": "talespin"} | {
    name: f"talespin/{name}" for name in ("cards", "grammar", "plugins", "rulesets")
}
GAMES = [
    ["solitaire", "--seats", "random", "--seed", "1"],
    ["standard", "--players", "4", "--seats", "random,random,random,random"],
]


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A clean copy, since setuptools would pack whatever an earlier build left behind."""
    copy = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_under_one_name(source, wheel):
    expected = {
        f"{package}/{file.relative_to(source / folder).as_posix()}"
        for folder, package in FOLDERS.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == expected


@pytest.mark.long
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_plays_whole_games(origin, wheel, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    call(scripts / "pip", "install", wheel if origin == "wheel" else f"git+{ROOT.as_uri()}")
    for arguments in GAMES:
        told = call(scripts / "talespin", "play", *arguments, cwd=tmp_path)
        assert " wins" in told[-500:] or " drawn" in told[-500:]
