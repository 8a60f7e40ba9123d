"""The pages of docs/reference are what `make docs` writes."""

import runpy

from support import ROOT
from talespin import limits

FOLDER = ROOT / "docs" / "reference"


def test_the_pages_are_current():
    pages = runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]()
    written = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    stale = [name for name in pages | written if pages.get(name) != written.get(name)]
    assert not stale, "run `make docs`"


def test_every_limit_is_listed_and_explained():
    page = (FOLDER / "limits.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in page for name in vars(limits) if name.isupper())
    assert "|  |" not in page
