"""Runs the generic game test at length: `python -m support.soak RULESET PLAYERS GAMES [FIRST]`.

It prints one digest of all the games, which must not depend on PYTHONHASHSEED.
"""

import hashlib
import sys

import talespin
from support.invariants import check_game

LOG_EVERY = 200  # a view holds the whole log, which makes a narrated game several times slower


def checked_games(game, seeds, **how):
    for seed in seeds:
        try:
            yield check_game(game, seed, log=seed % LOG_EVERY == 0, **how)
        except Exception as error:
            error.add_note(f"in {game.name}, for {len(game.players)} players, with seed {seed}")
            raise


def soak(game, seeds):
    digest, steps = hashlib.sha256(), 0
    for checked in checked_games(game, seeds):
        digest.update(checked.digest.encode())
        steps += checked.steps
    return steps, digest.hexdigest()


if __name__ == "__main__":
    ruleset, players, games, first = [*sys.argv[1:], 0][:4]
    seeds = range(int(first), int(first) + int(games))
    print(*soak(talespin.load(ruleset, int(players)), seeds))
