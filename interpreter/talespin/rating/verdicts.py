"""Turns the evidence about a card into a verdict, and into advice.

The top of the fair range rises to two standard deviations above the shipped cards of the kind, and
neither end passes half of what there is to gain or lose.

The first verdict that applies is given, in the order `faulty`, `too strong` or `too weak`,
`unused`, `fair` and `unsure`. A card is `faulty` if a game stopped in its lines, or in no card's
after it acted. It is `unused` if it was played or acted in under 2% of at least 20 games, or takes
no part in the set-up. A card that is its own blank gets exactly 0 points.
"""

from __future__ import annotations

import math
from typing import Literal, NamedTuple, TypedDict

from talespin.kernel.narration import listing
from talespin.rating.evidence import LOOKS, Evidence, Points
from talespin.rating.plans import Subject
from talespin.rating.reference import Peers
from talespin.rating.trials import Trial

Verdict = Literal["too strong", "too weak", "fair", "unused", "faulty", "unsure"]

# In points.
_FAIR_AGAINST_A_BLANK, _FAIR_AGAINST_CHARACTERS = (-2, 10), (-5, 5)
_LEEWAY = 3  # by which a fair card's interval may reach outside that range
_SETTLED_MARGIN = 2

_RARE = 0.02  # the share of games below which a card is unused
_LOPSIDED = 0.15  # a win rate that leaves a card little room to show
_GAMES_FOR_UNUSED, _TRIALS_TO_SETTLE_UNUSED = 20, 64


class Shipped(TypedDict):
    cards: int
    mean: float
    standard_error: float
    stronger_than: float | None


class FaultAt(TypedDict):
    message: str
    path: str | None
    line: int | None


class Rating(TypedDict):
    """What is known of one card. Shares are from 0 to 1, or None if they do not apply.

    `talespin rate --json` adds the key `interrupted` if the run was cut short.
    """

    name: str
    kind: str
    verdict: Verdict
    advice: str
    points: float
    low: float  # the interval, which is -100 to 100 if nothing is known
    high: float
    standard_error: float
    against: Literal["blank", "characters"]
    baseline: float | None  # the win rate without the card
    fair_range: list[float]
    shipped: Shipped | None  # the shipped cards of its kind
    playable: float | None  # this and the next two are shares of the games in which a seat had it
    played: float | None
    acted: float | None  # an ability or a rule of it took effect
    trials: int
    games: int
    settled: bool  # whether it needs no more trials
    fault: FaultAt | None  # unless it is `faulty`, this arose elsewhere and cost those trials
    seed: int


class Judge(NamedTuple):
    subject: Subject
    evidence: Evidence
    peers: Peers | None

    def add(self, trial: Trial) -> None:
        self.evidence.receive(trial)
        while self.evidence.take_next():
            self.evidence.is_settled = self._is_settled()

    def _is_settled(self) -> bool:
        evidence = self.evidence
        if evidence.fault and evidence.fault.is_the_cards:
            return True
        if evidence.taken not in LOOKS:
            return False
        if not evidence.trials or evidence.taken == LOOKS[-1]:
            return True
        points = evidence.points(at_a_look=True)
        verdict = self._verdict(points)
        if self.subject.is_plain:
            return verdict != "unsure"
        if verdict == "unused":
            return evidence.trials >= _TRIALS_TO_SETTLE_UNUSED and not evidence.uses["used"]
        if verdict == "fair":
            return points.high - points.low <= 2 * _SETTLED_MARGIN
        return verdict != "unsure"

    def rating(self, seed: int) -> Rating:
        subject, evidence, peers, fault = *self, self.evidence.fault
        points = evidence.points(at_a_look=evidence.is_settled)
        if subject.absence or subject.is_plain:
            points = Points(0, 0, 0, 0)
        elif fault and fault.is_the_cards:
            points = Points(0, -100, 100)
        verdict, games = self._verdict(points), evidence.uses["games"]
        shipped: Shipped | None = None
        if peers:
            is_ranked = verdict not in ("unused", "faulty") and points.error < 100
            share = round(peers.share_below(points), 2) if is_ranked else None
            shipped = {
                "cards": peers.cards,
                "mean": round(peers.mean, 1),
                "standard_error": round(peers.error, 1),
                "stronger_than": share,
            }

        def share_of(use: str, applies: bool) -> float | None:
            is_known = games and (applies or evidence.uses[use])
            return round(evidence.uses[use] / games, 3) if is_known else None

        return {
            "name": subject.name,
            "kind": subject.kind,
            "verdict": verdict,
            "advice": " ".join(filter(None, [self._advice(verdict, points), *self._cautions()])),
            "points": round(points.value, 2) + 0.0,
            "low": round(points.low, 2) + 0.0,
            "high": round(points.high, 2) + 0.0,
            "standard_error": round(points.error, 2),
            "against": "characters" if self._has_no_blank() else "blank",
            "baseline": evidence.baseline and round(evidence.baseline, 3),
            "fair_range": list(self._fair_range()),
            "shipped": shipped,
            "playable": share_of("playable", subject.is_of_playable_kind),
            "played": share_of("played", subject.is_of_playable_kind),
            "acted": share_of("acted", subject.has_abilities),
            "trials": evidence.trials,
            "games": evidence.games,
            "settled": evidence.is_settled,
            "fault": FaultAt(message=fault.message, path=fault.path, line=fault.line)
            if fault
            else None,
            "seed": seed,
        }

    def _has_no_blank(self) -> bool:
        return self.subject.blank is None and not self.subject.absence

    def _fair_range(self) -> tuple[float, float]:
        least, most = _FAIR_AGAINST_CHARACTERS if self._has_no_blank() else _FAIR_AGAINST_A_BLANK
        if self.peers and not self._has_no_blank():
            most = max(most, round(self.peers.mean + 2 * self.peers.spread))
        if (baseline := self.evidence.baseline) is None:
            return least, most
        # No card can gain more than the games that its side would otherwise lose.
        return max(least, -math.ceil(50 * baseline)), min(most, math.ceil(50 * (1 - baseline)))

    def _verdict(self, points: Points) -> Verdict:
        evidence, (least, most) = self.evidence, self._fair_range()
        if self.subject.absence:
            return "unused"
        if evidence.fault and evidence.fault.is_the_cards:
            return "faulty"
        if points.low > most:
            return "too strong"
        if points.high < least:
            return "too weak"
        if self._is_rarely_used():
            return "unused" if evidence.uses["games"] >= _GAMES_FOR_UNUSED else "unsure"
        is_within = least - _LEEWAY <= points.low and points.high <= most + _LEEWAY
        is_fair = self.subject.is_plain or (is_within and least <= points.value <= most)
        return "fair" if is_fair else "unsure"

    def _is_rarely_used(self) -> bool:
        """A card that has only numbers is used if it is played, or changes any game's result."""
        subject, uses = self.subject, self.evidence.uses
        if uses["used"] and uses["used"] >= _RARE * uses["games"]:
            return False
        is_never_played = subject.is_of_playable_kind and not self.evidence.has_differed
        return subject.has_abilities or is_never_played

    def _advice(self, verdict: Verdict, points: Points) -> str:
        subject, evidence, most = self.subject, self.evidence, self._fair_range()[1]
        other = "the other characters" if self._has_no_blank() else "a blank"
        if subject.absence:
            return f"It takes no part: {subject.absence}."
        if verdict == "faulty":
            return "A game stopped with an error. Fix that, and rate it again."
        if verdict == "unused":
            return self._why_unused()
        if subject.is_plain:
            shared = (
                f" A blank has the same {listing(subject.blank_fields)}."
                if subject.blank_fields
                else ""
            )
            return f"It has nothing that a blank of its kind lacks.{shared}"
        if verdict == "too strong":
            return (
                f"It gains at least {points.low:.0f} points over {other}, and the limit is "
                f"{most:.0f}. Weaken it, or give it a cost or a condition."
            )
        if verdict == "too weak":
            return (
                f"It does at least {-points.high:.0f} points worse than {other}. "
                "Strengthen it, or lighten its drawback."
            )
        if verdict == "fair":
            if points.low > 0 or points.high < 0:
                how = "better" if points.low > 0 else "worse"
                return f"It does {how} than {other}, within the fair range."
            return f"It is within the fair range, and may be no better than {other}."
        if points.error >= 100 or self._is_rarely_used():
            return "" if evidence.fault else "Too few games finished. Give it more time."
        return f"{self._what_is_open(points, other)} Four times as long halves the interval."

    def _what_is_open(self, points: Points, other: str) -> str:
        least, most = self._fair_range()
        if points.low > 0:
            lean = "too strong, but may be fair" if points.value > most else "fair, but may not be"
            return f"It does better than {other}. It looks {lean}."
        if points.high < 0:
            lean = "too weak, but may be fair" if points.value < least else "fair, but may not be"
            return f"It does worse than {other}. It looks {lean}."
        doubts = ["too weak"] * (points.low < least) + ["too strong"] * (points.high > most)
        return f"It may be {', '.join(doubts)} or fair."

    def _why_unused(self) -> str:
        subject, uses = self.subject, self.evidence.uses
        games, never = f"of {uses['games']:,} games", "almost never" if uses["used"] else "never"
        if subject.is_plain or not subject.has_abilities:
            return f"It has no abilities, and was played in {uses['played'] or 'none'} {games}."
        if uses["playable"] > uses["played"]:
            return (
                f"It could be played in {uses['playable']:,} {games}, but the bots {never} chose "
                "to. Its cost may outweigh it, or their evaluation may not see what it gains."
            )
        if subject.is_of_playable_kind:
            return (
                f"It could be played in {uses['playable'] or 'none'} {games}. "
                "Check its conditions, and that this ruleset lets such a card be played."
            )
        return f"Its abilities acted in {uses['acted'] or 'none'} {games}. Check their conditions."

    def _cautions(self) -> list[str]:
        evidence, uses, found = self.evidence, self.evidence.uses, []
        if self.subject.is_plain or (evidence.fault and evidence.fault.is_the_cards):
            return []
        if self.subject.has_abilities and uses["played"] >= _GAMES_FOR_UNUSED and not uses["acted"]:
            found.append("It was played, but none of its abilities ever took effect.")
        if evidence.fault:
            lost = f"{evidence.taken - evidence.trials:,} of {evidence.taken:,} trials"
            found.append(f"{lost} were lost to an error elsewhere in the game.")
        if evidence.baseline is not None and not _LOPSIDED < evidence.baseline < 1 - _LOPSIDED:
            found.append(f"Without it, its side wins {evidence.baseline:.0%} of these games.")
        if evidence.unsearched > evidence.games:
            found.append("The bots often had to choose without looking ahead.")
        return found
