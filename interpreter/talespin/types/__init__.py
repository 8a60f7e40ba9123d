"""The types of the shipped rulesets, for plugins: `from talespin.types.standard import Table`.

`make types` writes a module for each ruleset, and `core` for what all games have.

`Table`, `Seat`, `Card` and `Zone` have the game's names. The `event` of a hook is named for the end
of the hook's name, such as `Dogfight`, `Strength`, `PhaseDraw` or `WindowDieRolled`, and gains
`Event` if that name is taken. `Forbid` is the event of every `forbid_` hook. `Kind`, `Keyword` and
each enum are a `Literal` of their words.

A card, seat, zone or text may be None. The types allow a test for that, but do not demand one. For
a plugin that serves several games, `Table` and `Event` in `talespin.hooks` allow any name.

With an editable install, set `MYPYPATH` to the clone's `interpreter` folder. Before Python 3.14, an
installed plugin that imports these under `if TYPE_CHECKING:` needs `from __future__ import
annotations`.
"""
