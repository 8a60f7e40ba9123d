import sys

# OpenSpiel has no wheel for these versions, so pyproject.toml leaves it out.
if sys.version_info >= (3, 15):
    collect_ignore = [
        f"test_{game}.py" for game in ("gin_rummy", "goofspiel", "hearts", "liars_dice", "poker")
    ]
