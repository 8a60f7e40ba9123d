"""Announces each attack, and the result."""

from talespin.hooks import GameInfo, GameResult, StepInfo, Table, hookimpl


@hookimpl
def on_game_start(game: GameInfo) -> None:
    print(f"Game {game.seed} begins.")


@hookimpl
def on_step(table: Table, step: StepInfo) -> None:
    if step.choice.startswith("attack"):
        print(f"Turn {table.turn_number}: {step.seat} attacks.")


@hookimpl
def on_game_end(result: GameResult) -> None:
    print("Winners:", [seat.name for seat in result.winners], result.reason)
