"""Makes a set's PDF, pictures or virtual deck, and keeps it in the set's folder."""

from __future__ import annotations

from typing import Any

from talespin.loading import Game
from talespin.loading.setup import Setup
from talespin.web.compiling import COMPILING
from talespin.web.http import field
from talespin.web.workbench import set_files
from talespin.web.workbench.sets import CardSet, SetStore

Data = dict[str, Any]


def make(
    store: SetStore, card_set: CardSet, setup: Setup, game: Game, base: Game, data: Data
) -> Data:
    """`game` is `base` with the set on top."""
    from talespin.printing import export, tabletop  # which are slow to import

    kind, address = field(data, "format", str), field(data, "address", str, "")
    if is_played_here := kind == "tts" and not address:
        address = tabletop.local_address(store.export_folder(card_set.id))
    options = export.Options(
        format=kind,
        only=field(data, "only", bool, True),
        names=tuple(field(data, "names", list, [])),
        paper=field(data, "paper", str, "a4"),
        backs=field(data, "backs", bool, False),
        bleed=field(data, "bleed", float, 0.0),
        dpi=field(data, "dpi", int, 300),
        address=address,
        title=card_set.name,
    )
    with COMPILING:
        draw = export.prepare(game, setup, options, store.folder_of(card_set.id), base)
    done = draw()
    name, content = next(iter(done.files.items()))
    if len(done.files) > 1:
        name, content = f"{card_set.file_stem}-{kind}.zip", set_files.zipped(done.files)
    for each, kept in {**(done.files if is_played_here else {}), name: content}.items():
        store.keep_export(card_set.id, each, kept)
    warnings = [each.message for each in done.warnings]
    return {"name": name, "summary": done.summary, "advice": done.advice, "warnings": warnings}
