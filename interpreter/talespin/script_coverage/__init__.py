"""A coverage.py plugin for `.tale` scripts: `plugins = ["talespin.script_coverage"]`.

With it, one run covers both Python and scripts. Set `core = "ctrace"` beside that line, under
`[tool.coverage.run]`, and start measuring before the game is loaded.

coverage.py imports this before it starts to measure, and would count as missed the top level of
every module imported by then. So the rest of talespin is imported only once it is needed.
"""

from __future__ import annotations

from typing import Any


def coverage_init(registry: Any, options: object = None) -> None:
    """What coverage.py calls to load a plugin."""
    from talespin.script_coverage.plugin import ScriptPlugin

    registry.add_file_tracer(ScriptPlugin())
