import json
import re
from pathlib import Path

import pytest

from talespin.language.syntax.keywords import DECLARATIONS, STATEMENTS

EDITORS = Path(__file__).parents[2] / "editors"


def test_the_extension_names_files_that_exist():
    folder = EDITORS / "vscode"
    manifest = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    (language,), (grammar,) = (manifest["contributes"][key] for key in ("languages", "grammars"))
    assert (folder / manifest["main"]).is_file()
    assert json.loads((folder / language["configuration"]).read_bytes())["comments"]
    assert json.loads((folder / grammar["path"]).read_bytes())["scopeName"] == grammar["scopeName"]


@pytest.mark.parametrize("file", ["vscode/tale.tmLanguage.json", "neovim/syntax/tale.vim"])
def test_every_word_that_starts_a_line_is_coloured(file):
    words = set(re.findall(r"[a-z]+", (EDITORS / file).read_text(encoding="utf-8")))
    assert words >= {*DECLARATIONS, *STATEMENTS}
