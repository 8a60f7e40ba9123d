"""Each finished game adds a row to results.csv, or to the file that TALESPIN_RESULTS names."""

import csv
import os
import re
from datetime import datetime
from pathlib import Path

from talespin.hooks import GameInfo, GameResult, Table, hookimpl

HEADER = "finished,ruleset,house rules,options,seed,seats,turns,winners,scores,reason"


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return re.sub(r'(^|;)(?=[\s"]*[=+@-])', r"\1'", cell)


def _lacks_last_line_end(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() not in b"\r\n"


@hookimpl
def on_game_end(table: Table, game: GameInfo, result: GameResult) -> None:
    row = [
        datetime.now().astimezone().isoformat(" ", "seconds"),
        _as_text(game.name),
        _as_text(" ".join(name for name in game.house_rules if name != "results-log")),
        _as_text(", ".join(f"{name}={value}" for name, value in game.changed_options.items())),
        game.seed,
        _as_text(", ".join(f"{seat.name}: {seat} ({who})" for seat, who in game.seats.items())),
        table.turn_number,
        " ".join(seat.name for seat in result.winners),
        ", ".join(f"{seat.name}: {score}" for seat, score in result.scores.items()),
        _as_text(result.reason),
    ]
    path = Path(os.environ.get("TALESPIN_RESULTS") or "results.csv")
    with path.open("a+", encoding="utf-8", newline="") as file:
        file.seek(0)
        first = file.readline()
        file.seek(0, os.SEEK_END)
        if not first:
            file.write(f"{HEADER}\r\n")
        elif not first.lstrip("\ufeff").startswith("finished"):
            raise ValueError(f"{path} is not a log of results; move it, or set TALESPIN_RESULTS")
        elif _lacks_last_line_end(path):  # as an editor may leave it
            file.write("\r\n")
        csv.writer(file).writerow(row)
