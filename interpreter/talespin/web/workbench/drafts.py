"""What the workbench shows of a script: its faults, and the cards that it adds or changes."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from talespin import limits, text
from talespin.checking import useless
from talespin.checking.plans import Plan
from talespin.errors import Diagnostic, ScriptError, SetupError, Source
from talespin.language.syntax import nodes, parser
from talespin.loading import Game, files
from talespin.loading.setup import Setup
from talespin.lsp import tokens
from talespin.presentation.starters import starter_cards
from talespin.printing.faces import faces
from talespin.web.compiling import COMPILING, SCRIPT_NAME, with_script
from talespin.web.workbench.sets import picture_key


def tidy(script: str) -> str:
    """The text as it would be read from a file."""
    if len(script) > limits.TEXT_LENGTH:
        raise SetupError(f"the script is past the limit of {limits.TEXT_LENGTH:,} characters")
    return files.normalised(Source(SCRIPT_NAME, script)).text


def examine(base: Game, script: str, pictures: Collection[str] | None = None) -> dict[str, Any]:
    """The script's faults and cards. `cards` is None if the script does not compile.

    `pictures` are those of the script's set, if it belongs to one.
    """
    starters = starter_cards(base)
    try:
        game = with_script(base, script)
        if faults := text.check_phrases(game):
            raise ScriptError(*faults)
    except ScriptError as error:
        return {"faults": _faults(error.diagnostics), "cards": None, "starters": starters}
    designs, cards, warnings = faces(game), [], list(game.warnings)
    for name, line in cards_in(script).items():
        if name in designs:
            words = text.card_text(game, name)
            warnings += text.check_text(game, [name])
            fields, image = game.symbols.cards[name].fields, ""
            at = game.symbols.cards[name].given.get("image")
            if at and at.source.path == SCRIPT_NAME and fields["image"]:
                if pictures is None:
                    advice = "the workbench opens no files; the image will show in `talespin print`"
                    warnings.append(at.warning(advice))
                elif picture_key(fields["image"]) in pictures:
                    image = fields["image"]
                else:
                    missing = (
                        f"the set has no picture `{fields['image']}`; upload one for this card"
                    )
                    warnings.append(at.warning(missing))
            face = {**designs[name], "image": bool(image)}
            card = {"line": line, "face": face, "text": words}
            cards.append({**card, "image": image, "copies": fields["copies"]})
    warnings += useless.warnings(game, Plan((), "", Setup()), warnings)
    return {"faults": _faults(warnings), "cards": cards, "starters": starters}


def cards_in(script: str) -> dict[str, int]:
    """The line on which each card is defined or amended."""
    with COMPILING:
        declarations = parser.parse(Source(SCRIPT_NAME, script)).declarations
    found = (nodes.without_amend(x) for x in declarations)
    return {each.name.text: each.position.line for each in found if isinstance(each, nodes.Card)}


def _faults(diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    """Every error, even in another file, and the script's own warnings."""
    return [
        {
            "file": None if each.path == SCRIPT_NAME else Path(each.path).name,
            "line": each.line,
            "column": each.column,
            "end": tokens.underlined(each.excerpt, each.column).stop,
            "fixes": [fix._asdict() for fix in each.fixes if each.path == SCRIPT_NAME],
            "severity": each.severity,
            "message": "\n".join([each.message, *each.notes]),
        }
        for each in diagnostics
        if each.path == SCRIPT_NAME or each.severity == "error"
    ]
