"""Names the cards that cannot be played in a game, and the abilities that can never act there.

This is for a ruleset that extends another, and so takes cards that were written for other rules.
`language.reachability` finds them, and `causes` says why.

The cards, options and house rules in force all count. Nothing is named when in doubt: the search
does not count cards or follow what is true only at some times, and an ability that does part of
its work is alive. With a Python plugin's rules it finds only the cards that a `forbid` bars. It
gives up on a very large game, or one whose triggers wait on a stack, and `why_incomplete` says so.
"""

from __future__ import annotations

import functools
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from talespin import gc_pause, text
from talespin.errors import Position, TalespinError
from talespin.explain.causes import Causes
from talespin.kernel.links import RENAMED
from talespin.kernel.types import NUMBER
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import TypedGame
from talespin.language.reachability.outcome import Outcome
from talespin.language.reachability.rules import Line
from talespin.language.reachability.solver import Unfollowable
from talespin.loading import Game, loader
from talespin.text.english import series, words

_LONGEST_QUOTE = 60
_MOST_TRIED = 12  # other settings of the options, for an ability that cannot act with these
_READS_THE_TABLE = {builtins.CARDS_OF, builtins.CARD_OF}
_READS_THE_TABLE |= {builtins.MEMBERS[x][y] for x in builtins.MEMBERS for y in builtins.MEMBERS[x]
                     if y in ("zone", "faceup", "controller", "place")}  # fmt: skip


class Finding(NamedTuple):
    card: str
    position: Position
    subject: str  # the ability or the field, or nothing if it is about the whole card
    verdict: str  # such as `cannot be played in solitaire: ...`
    lines: Sequence[Line] = ()  # that it finds can never act

    @property
    def about_it(self) -> str:
        return f"{self.subject or 'It'} {self.verdict}"

    @property
    def by_name(self) -> str:
        subject = f"on {self.card}, {self.subject}" if self.subject else self.card
        return f"{subject} {self.verdict}"


def applies_to(game: Game) -> bool:
    """Only one number of players is analysed, so the ruleset must allow no other."""
    is_variant = sum(layer.role == "ruleset" for layer in game.symbols.layers) > 1
    return is_variant and len(game.ruleset.players) == 1


def why_incomplete(game: Game) -> str:
    """Why some useless cards may go unnamed, if there is a reason that the user can act on."""
    found = _outcome(game) if applies_to(game) else ""
    if isinstance(found, str):
        return found
    return "a Python plugin can do anything" if _has_python(game) else ""


@gc_pause.paused()
def findings(game: Game, names: Iterable[str], thorough: bool = True) -> list[Finding]:
    """If `thorough`, the cards that an option can bring in are tried too, by loading it so."""
    found = []
    for name in names if applies_to(game) else ():
        option = next((x for x in _card_options(game) if name in (x.choices or ())), None)
        own = _of_card(game, name)
        if option and name in absent(game):
            other = _with_option(game, option.name, name) if thorough else None
            own = _of_card(other, name) if other else []
        found += [_with_remedy(game, each) for each in own] if thorough else own
    return found


def useless_lines(game: Game, name: str) -> list[Line]:
    if not game.compiled.typed.cards[name]:
        return []
    return [line for each in findings(game, [name], thorough=False) for line in each.lines]


def absent(game: Game) -> set[str]:
    """The cards that take no part, since an option names another of their kind."""
    names = {str(name) for option in _card_options(game) for name in option.choices or ()}
    outcome = _outcome(game) if names and applies_to(game) else ""
    if isinstance(outcome, str):
        return set()
    cards = game.symbols.cards
    kinds = {cards[name].kind for name in names}
    return {x for x, card in cards.items() if card.kind in kinds and not outcome.takes_part(card)}


def unplayable(game: Game) -> set[str]:
    outcome = _outcome(game) if applies_to(game) else ""
    if isinstance(outcome, str):
        return set()
    never = outcome.playable & ~outcome.played
    if _has_python(game):
        return {x.card for x in findings(game, game.symbols.cards, thorough=False)}
    return {name for name, card in game.symbols.cards.items() if outcome.copies(card) & never}


def _card_options(game: Game) -> list[sym.Option]:
    return [option for option in game.symbols.options if option.names_cards]


def _has_python(game: Game) -> bool:
    typed_game = game.compiled.typed
    functions = (x.result is None for versions in typed_game.values.values() for x in versions)
    return any(rule.syntax.native for rule in typed_game.rules) or any(functions)


def _outcome(game: Game) -> Outcome | str:
    return _analysed(game.compiled.typed)


@functools.lru_cache(maxsize=_MOST_TRIED + 1)
@gc_pause.paused()
def _analysed(game: TypedGame) -> Outcome | str:
    try:
        return Outcome(game)
    except Unfollowable as reason:
        return str(reason)


@functools.lru_cache(maxsize=_MOST_TRIED)
def _with_option(game: Game, option: str, value: str) -> Game | None:
    if game.options[option] == value:
        return game
    try:
        return loader.with_options(game, {option: value})
    except TalespinError:
        return None


def _with_remedy(game: Game, finding: Finding) -> Finding:
    """Add the settings with which a line that cannot act can after all."""
    if not (finding.lines and finding.subject) or _has_python(game):
        return finding
    own = {x for x in _card_options(game) if finding.card in (x.choices or ())}
    with_card = next((_with_option(game, x.name, finding.card) for x in own), None) or game
    settings = [
        (option.name, str(value))
        for option in _card_options(game)
        if option not in own
        for value in option.choices or ()
        if value != option.value and _may_matter(game, str(value))
    ]
    working = [
        f'`--option {option.removeprefix(RENAMED)}="{value}"`'
        for option, value in settings[:_MOST_TRIED]
        if (other := _with_option(with_card, option, value))
        and not isinstance(_outcome(other), str)
        and str(finding.position)
        not in {str(x.position) for x in useless_lines(other, finding.card)}
    ]
    remedy = f" It may with {series(working, 'or')}." if working else ""
    return finding._replace(verdict=finding.verdict + remedy)


def _may_matter(game: Game, name: str) -> bool:
    """Whether a card has a trigger or a replacement, and so can make something new happen."""
    lines = game.compiled.typed.cards[name]
    rules = [each for each in lines if isinstance(each, typed.Rule) and each.body]
    return any(isinstance(x, typed.ActionCall) for x in trees.walk(rules))


def _of_card(game: Game, name: str) -> list[Finding]:
    outcome = _outcome(game)
    if isinstance(outcome, str):
        return []
    card = game.symbols.cards[name]
    find = _findings_with_python if _has_python(game) else _findings_without_python
    return [*find(game, outcome, card)]


def _sentence(claim: str, game: Game, reason: str) -> str:
    return f"{claim} in {game.name}: {reason}{'' if reason.endswith('.”') else '.'}"


def _findings_with_python(game: Game, outcome: Outcome, card: sym.Card) -> Iterator[Finding]:
    """Only a `forbid` that reads nothing but what is printed still settles anything."""
    copies = outcome.copies(card)
    for rule, cards in outcome.forbidden.items():
        read = outcome.interpreter.mentions(rule)
        is_fixed = not any(isinstance(x, sym.Variable) or x in _READS_THE_TABLE for x in read)
        if (
            is_fixed
            and not copies & ~cards
            and copies & outcome.playable
            and outcome.takes_part(card)
        ):
            reason = Causes(game, outcome).not_played(card, [])
            yield Finding(card.name, card.position, "", _sentence("cannot be played", game, reason))
            return


def _findings_without_python(game: Game, outcome: Outcome, card: sym.Card) -> Iterator[Finding]:
    causes, copies = Causes(game, outcome), outcome.copies(card)
    lines = [x for x in game.compiled.typed.cards[card.name] if causes.can_judge(x)]
    dead = [line for line in lines if not outcome.can_act(line)]

    def whole(claim: str, reason: str, lines: Sequence[Line]) -> Finding:
        return Finding(card.name, card.position, "", _sentence(claim, game, reason), lines)

    if not outcome.takes_part(card):
        if card.fields["copies"] and dead == lines:
            yield whole("takes no part", causes.in_the_box(card), dead)
        return
    if copies & outcome.playable and not copies & outcome.played:
        unreached = [x for x in dead if not outcome.about("in force", x) and not outcome.runs(x)]
        # A card that acts without being played was written for this game, so name its faulty rules.
        acts = dead != lines and all(isinstance(line, typed.Rule) for line in unreached)
        if not acts and (unreached or not lines):
            yield whole("cannot be played", causes.not_played(card, unreached), unreached)
            dead = [line for line in dead if line not in unreached]
    else:
        for name, at in card.given.items():
            field = game.symbols.fields[name]
            is_unread = (
                field.type is NUMBER and card.fields[name] and not outcome.has("read", field)
            )
            if field.layer and is_unread and (cause := causes.unused(field)):
                verdict = _sentence("makes no difference", game, f"nothing reads it, since {cause}")
                yield Finding(card.name, at, f"`{words(name)} {card.fields[name]}`", verdict)
    texts = text.line_texts(game, card.name) if dead else {}
    for line in dead:
        worded = texts.get(line.position) or line.title.rpartition(", ")[2]
        quote = textwrap.shorten(worded.rstrip("."), _LONGEST_QUOTE, placeholder=" ...")
        verdict = _sentence("can never act", game, causes.never_acts(line))
        yield Finding(card.name, line.position, f"“{quote}”", verdict, [line])
