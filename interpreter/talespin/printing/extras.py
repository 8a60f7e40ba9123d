"""The cards with no `copies` that a game on paper still needs, and the mark that each one bears.

Token           It has `token = true`, or a script takes it from `named` or `printed_cards where`.
                Each copy of a card that creates it adds as many as it makes in one use.
Second face of  It has `back_of`, and there are as many as of the front. It is a card of its own,
                to swap in, so that the front keeps the common back.
Optional        An option can choose it. There is one.
Starting card   Setting up creates it. There are enough for the players.

Any other card with no copies is left out, and named.
"""

from __future__ import annotations

import contextlib
import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talespin import limits
from talespin.errors import TalespinError
from talespin.kernel import api
from talespin.kernel.state import State
from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.loading import Game
from talespin.text.english import words

TOKEN = "Token"


class Extra(NamedTuple):
    copies: int
    mark: str


def extras(game: Game, tokens: int | None = None) -> dict[str, Extra]:
    """Each such card by name. `tokens` is the number of each token, in place of an estimate."""
    cards = game.symbols.cards
    spare = {name: card for name, card in cards.items() if not card.fields["copies"]}
    if not spare:
        return {}
    found = {name: Extra(n, "Starting card") for name, n in at_start(game).items() if name in spare}
    for option in (each for each in game.symbols.options if each.names_cards):
        chosen = Extra(1, f"Optional {words(option.name)}")
        found |= {name: chosen for name in option.choices or () if name in spare}
    scripts = _Scripts(game)
    made = scripts.made_by(scripts.of_no_card, 1)
    made.update({name: 0 for name, card in spare.items() if _is_token(card)})
    backs = {x.fields["back_of"]: name for name, x in spare.items() if _is_back(x)}
    waiting = {name: card.fields["copies"] for name, card in cards.items() if name not in spare}
    waiting |= {name: each.copies for name, each in found.items()}
    while True:  # an extra card may itself make a card, or have a back
        new = {}
        for name, count in waiting.items():
            made.update(scripts.made_by(game.compiled.typed.cards[name], count))
            if name in backs:
                new[backs[name]] = Extra(count, f"Second face of {name}")
        for name in made.keys() & spare.keys() - {*backs.values()}:
            new[name] = Extra(tokens or min(max(1, made[name]), limits.COPIES), TOKEN)
        waiting = {name: each.copies for name, each in new.items() if name not in found}
        found = new | found
        if not waiting:
            return found


def marks(game: Game) -> dict[str, str]:
    """What each card that is not an ordinary one of the set says about itself."""
    tokens = {name: TOKEN for name, card in game.symbols.cards.items() if _is_token(card)}
    return tokens | {name: each.mark for name, each in extras(game).items()}


@functools.lru_cache(maxsize=2)
def at_start(game: Game) -> Counter[str]:
    """How many of each card are out of the box once a game is set up."""
    try:
        state = game.start(seed=0, log=False)
    except TalespinError:  # a set that cannot be played yet can still be printed
        return Counter()
    box = set(api.cards_in(state, game.symbols.zones["box"].spec.slot))
    cards = (api.Card(state, each) for each in api.all_cards(state) if each not in box)
    return Counter(each.face.name for each in cards if each.zone)


def _is_back(card: sym.Card) -> bool:
    return isinstance(card.fields.get("back_of"), str)


def _is_token(card: sym.Card) -> bool:
    return card.fields.get("token") is True


class _Scripts:
    """Finds the cards that scripts take from `named`, or from a filter on `printed_cards`."""

    def __init__(self, game: Game) -> None:
        self.game, tree = game, game.compiled.typed
        self.names = {card.face: name for name, card in game.symbols.cards.items()}
        self.state = State(game.program, seed=0, log=False)
        self.of_no_card: list[trees.Node] = [*tree.actions.values(), *tree.rules]
        self.of_no_card += (each for versions in tree.values.values() for each in versions)
        self.makers = {"create", "transform"}
        while more := {
            action.name
            for action, body in tree.actions.items()
            if action.name not in self.makers and self._makes(body)
        }:
            self.makers |= more

    def made_by(self, lines: Sequence[trees.Node], copies: int) -> Counter[str]:
        """How many of each card these lines make if each of so many `copies` runs them once."""
        made = Counter[str]()
        for line in lines:
            for face, times in self._mentions(line, copies, self._makes(line)):
                made[self.names[face]] += times
        return made

    def _makes(self, line: trees.Node) -> bool:
        calls = (each for each in trees.walk([line]) if isinstance(each, typed.ActionCall))
        return any(each.symbol.name in self.makers for each in calls)

    def _mentions(self, node: trees.Node, times: int, makes: bool) -> Iterator[tuple[int, int]]:
        match node:
            case typed.Constant(data=face) if node.type is CARD and face:
                yield face, times * makes
            case typed.Repeat(times=typed.Constant(data=count)):
                times *= max(count, 1)
            case typed.For():
                times *= len(self.game.players)
            case typed.Call() if makes and (faces := self._filtered(node)) is not None:
                yield from ((face, times) for face in faces)
                return
        for child in trees.children(node):
            yield from self._mentions(child, times, makes)

    def _filtered(self, call: typed.Call) -> Sequence[int] | None:
        """The cards in `printed_cards where ...`, if that can be worked out before a game."""
        source, tests = typed.unfiltered(call)
        if tests and getattr(source, "symbol", None) is builtins.NAMES["printed_cards"]:
            function, needed = self.game.compiled.code.function_of(call)
            with contextlib.suppress(TalespinError):
                return None if needed else list(api.call(self.state, function))
        return None
