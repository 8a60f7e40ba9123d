"""The tests pass on the oldest libraries that pyproject.toml allows, and on a recent Python.

Each run builds an environment with uv, which needs a package index. uv uses a Python that is on
the PATH, and otherwise downloads one.
"""

import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.long


def python(*arguments, executable=sys.executable):
    done = subprocess.run(
        [executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("version", "resolution"), [("3.11", "lowest-direct"), ("3.14", "highest")]
)
def test_the_tests_pass(version, resolution, tmp_path):
    venv, pins = tmp_path / "venv", tmp_path / "pins.txt"
    python("-m", "uv", "venv", "--python", version, venv)
    install = ["-m", "uv", "pip", "install", "--python", venv, "--compile-bytecode"]
    # The test tools have no lower bounds, so they go in second, held to what is there.
    python(*install, "--resolution", resolution, "--editable", ".[dask,images,lsp,xlsx]")
    pins.write_text(python("-m", "uv", "pip", "freeze", "--python", venv, "--exclude-editable"))
    # Older Starlettes' test clients need httpx.
    python(*install, "--constraint", pins, "--editable", ".[dev]", "httpx")

    report = python("-m", "pytest", "-q", "-n", "auto", executable=venv / "bin" / "python")
    print(report.splitlines()[-1])
    assert " passed" in report
