# Moth has no roll effects, so only its Passengers act on the die.
ruleset: standard
base: ../../conformance/cards.tale
cards: [probes.tale]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8]
  discards: []
  rolls: [1, 1, 1]
  p1: {character: Moth, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Moth, position: 12, hand: [], chain: [], hold: []}
scenarios:
  - name: every seat reads which card was played, and only the drawer what was drawn
    given: {p1: {hand: [Loader, Tailwind]}}
    steps:
      - p1: play Loader
      - p1: play Tailwind
      - expect:
          seen_by:
            p1: {log: [Moth draws M1.]}
            p2: {log: [Moth plays Loader., Moth plays Tailwind., Moth draws a card.], p1: {hand: [unseen]}}

  - name: a card moved to a full hand is discarded
    given: {p1: {hand: [Gift]}, p2: {hand: [M9, M9, M9, M9, M9, M9, M9, M9, M9, M9]}}
    steps:
      - p1: play Gift
      - expect: {discards: [M1, Gift], log: ["has a full hand, so M1 is discarded"]}

  - name: a full hand does not draw, and so does not reshuffle
    given: {phase: draw, deck: [], discards: [M1], p1: {hand: [M9, M9, M9, M9, M9, M9, M9, M9, M9, M9]}}
    steps:
      - expect: {deck: [], discards: [M1]}

  - name: the reshuffle comes in mid-draw, and nobody can follow it
    given: {phase: draw, deck: [M1], discards: [M2, M3, M4, M5, M6], shuffles: [[M6, M5, M4, M3, M2]]}
    steps:
      - expect: {p1: {hand: [M1, M6, M5, M4, M3]}, discards: [], seen_by: {p1: {deck: [unseen]}}}

  - name: a Passenger moved into a full chain pushes one out
    given: {discards: [Wingman], p1: {hand: [Press Gang], chain: [Loader, Loader, Lookout, Clerk]}}
    steps:
      - p1: play Press Gang
      - expect: {choices: [discard Loader, discard Lookout, discard Clerk]}
      - p1: discard p1.chain.2
      - expect: {p1: {chain: [Loader, Lookout, Clerk, Wingman]}}

  - name: stats never fall below 0
    given: {p1: {character: Baloo, chain: [Ballast]}}
    steps:
      - expect: {p1: {range: 0, pilot: 0, shipping: 0}, offers: [attack p2]}

  - name: a search offers each name once, shows the find, and shuffles
    given: {deck: [M1, Crate, M2, Crate], shuffles: [[Crate, M2, M1]], p1: {hand: [Rummage]}}
    steps:
      - p1: play Rummage
      - expect: {choices: [take Crate]}
      - p1: take Crate
      - expect:
          deck: [Crate, M2, M1]
          seen_by: {p1: {deck: [unseen, unseen, unseen]}, p2: {p1: {hand: [Crate]}}}

  - name: a search that finds nothing still shuffles
    given: {deck: [M1, M2], shuffles: [[M2, M1]], p1: {hand: [Rummage]}}
    steps:
      - p1: play Rummage
      - expect: {deck: [M2, M1], p1: {hand: []}}

  - name: an ask that picks from the deck is a search too
    given: {phase: roll, deck: [M1, Crate, M2, Crate], p1: {chain: [Scrounger]}, p2: {hand: [M9, M9, M9, M9, M9]}}
    steps:
      - p1: take Crate
      - expect: {p1: {hand: [Crate]}, seen_by: {p1: {deck: [unseen, unseen]}}}

  - name: a roll does as much as it can
    given: {phase: roll, p1: {chain: [Spendthrift], hand: [M9]}}
    steps:
      - p1: discard M9
      - expect: {turn: p2, p1: {hand: []}}

  - name: tiki is counted by seat, and resets each turn
    given: {p1: {hand: [Tailwind, Tailwind]}, p2: {hand: [Tailwind, M9, M9, M9, M9]}}
    steps:
      - p1: play Tailwind
      - p1: done
      - p2: play Tailwind
      - p2: done
      - expect: {asks: p1, offers: [play Tailwind]}

  - name: a cancelled tiki card has still been played
    given: {p1: {hand: [Tailwind, Tailwind]}, p2: {hand: [Veto]}}
    steps:
      - p1: play Tailwind
      - p2: play Veto
      - expect: {asks: p1, not_offers: [play Tailwind], p1: {hand: [Tailwind]}}

  - name: any seat may have the die rolled again before it takes effect
    given: {phase: roll, rolls: [1, 5], p1: {chain: [Mascot]}, p2: {hand: [Again]}}
    steps:
      - expect: {asks: p2, die: 1}
      - p2: play Again
      - expect: {p1: {hand: [M1]}, log: ["rolled again: a 5"]}

  - name: the die stays within 1 to 6
    given: {phase: roll, rolls: [5], p1: {character: Baloo, hand: [Nudge]}}
    steps:
      - p1: play Nudge
      - expect: {turn: p2, p1: {hand: [M1], position: 12}}

  - name: a Passenger that joins during the roll is checked too
    given: {phase: roll, rolls: [4], discards: [Mascot], p1: {chain: [Recruiter]}}
    steps:
      - expect: {p1: {chain: [Recruiter, Mascot], hand: [M1]}}

  - name: a Passenger that leaves during the roll does not make the next one miss it
    given: {phase: roll, rolls: [4], p1: {chain: [Quitter, Mascot]}}
    steps:
      - expect: {p1: {chain: [Mascot], hand: [M1, M2]}}

  - name: a token is moved on round the ring past 12
    given: {p1: {hand: [Gale]}, p2: {position: 11}}
    steps:
      - p1: play Gale
      - expect: {p2: {position: 2}}

  - name: the play phase ends when there is nothing left to choose
    given: {p1: {chain: [Grounded]}, p2: {position: 6}}
    steps:
      - expect: {turn: p2}

  - name: a seat can win on another's turn, after the discards
    given:
      phase: end
      p2: {hand: [M9, M9, M9, M9, M9, M9, M9, M9], hold: [Crate, Gyro, (M9), (M9), Crate]}
    steps:
      - expect: {over: false}
      - p2: discard M9
      - expect: {winners: [p2]}

  - name: of two seats with the cargo, the first from the active one wins
    players: 4
    given:
      turn: p3
      phase: end
      p2: {hold: [Crate, Crate, Crate, Crate, Crate]}
      p4: {hold: [Crate, Crate, Crate, Crate, Crate]}
    steps:
      - expect: {winners: [p4]}

  - name: a game with no winner at the turn limit is drawn
    options: {turn_limit: 2}
    steps:
      - p1: done
      - p2: done
      - expect: {over: true, winner: nobody}

  - name: a win on the last turn is a win
    options: {turn_limit: 2}
    given: {turn_number: 1, p1: {hold: [Crate, Crate, Crate, Crate, Crate]}}
    steps:
      - p1: done
      - expect: {winner: p1}

  - name: two seats may each play the same tiki card in one turn
    given: {phase: roll, p1: {hand: [Charm]}, p2: {hand: [Charm]}}
    steps:
      - p1: play Charm
      - p2: play Charm
      - expect: {discards: [Charm, Charm]}

  - name: a card that moves within a full hand is not discarded
    given: {phase: roll, p1: {chain: [Tidier], hand: [M9, M9, M9, M9, M9, M9, M9, M9, M9, M9]}}
    steps:
      - expect: {phase: end, discards: []}
