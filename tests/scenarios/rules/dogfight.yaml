# Moth leads with a 7 and draws nothing.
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
  - name: an Action stands in for an attack, counts its icons, and is discarded
    given: {p1: {hand: [Stunt]}, p2: {hand: [M7, M8], hold: [Crate]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block M7
      - p1: play Stunt
      - expect: {asks: p2, choices: [concede], attacking: Stunt, discards: [Stunt]}
      - p2: concede
      - p1: wreck Crate
      - expect: {choices: [done], p2: {hand: [M8], hold: []}}

  - name: an Action that stands in for a block closes the window, and is no bounty
    given: {p2: {hand: [Stunt, Dodge]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Stunt
      - expect: {choices: [done], p2: {hand: [Dodge]}, log: [has no maneuver left]}

  - name: a substitute from the deck goes on the table, and may be the bounty
    given: {deck: [M13, M1], p2: {hand: [Wing It]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Wing It
      - expect: {asks: p2, choices: [bounty M13, pass]}
      - p2: pass
      - expect: {discards: [Wing It, M13], table: []}

  - name: a substitute that is too weak lets the attack through
    given: {p2: {hand: [Wing It, M13], hold: [Crate]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Wing It
      - expect: {asks: p1, victor: p1, choices: [wreck Crate, force], log: [it is too weak]}

  - name: there is no substitute from an empty deck
    given: {deck: [], p2: {hand: [Wing It]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [concede]}

  - name: a Player card as a substitute stays with its seat
    given: {p2: {hand: [In Person]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play In Person
      - expect: {choices: [done], p2: {character: Moth}, discards: [In Person]}

  - name: a lucky Action that stands in blocks anything, and still goes to the discards
    given: {p1: {character: Ace}, p2: {hand: [Lucky Stunt]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Lucky Stunt
      - expect: {p1: {hand: []}, discards: [Lucky Stunt], log: [Moth wins the dogfight]}

  - name: conceding after a dodge costs nothing extra
    given: {p1: {hand: [M9]}, p2: {hand: [Dodge], hold: [Crate]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Dodge
      - p1: maneuver M9
      - p2: concede
      - expect: {choices: [done], p2: {hold: [Crate]}}

  - name: a cancelled dodge leaves the window open, and the block still due
    given: {p1: {hand: [Veto]}, p2: {hand: [Dodge, Dodge]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Dodge
      - p1: play Veto
      - expect: {asks: p2, choices: [play Dodge, pass]}
      - p2: pass
      - expect: {choices: [concede]}

  - name: an attacker cannot dodge
    given: {p1: {hand: [Sidestep]}, p2: {hand: [M7]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block M7
      - expect: {choices: [maneuver Sidestep]}

  - name: a Lucky Shot sent to a full hand is discarded, and still blocks
    given:
      p1: {hand: [M1, M1, M1, M1, M1, M1, M1, M1, M1, M1]}
      p2: {hand: [Lucky]}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block Lucky
      - expect: {choices: [maneuver M1], discards: [Lucky]}

  - name: a defender with a full hand is offered no bounty
    given:
      p1: {hand: [Glider]}
      p2: {hand: [M1, M1, M1, M1, M1, M1, M1, M1, M1, M1, Dodge]}
    steps:
      - p1: play Glider
      - p1: attack p2
      - p2: defend
      - p2: play Dodge
      - expect: {asks: p1, choices: [done], discards: [Dodge, Glider]}

  - name: the victor may be changed as the dogfight ends, and a bounty is public
    given:
      p1: {hand: [Glider, Steal the Win]}
      p2: {hand: [M1, M1, M1, M1, M1, M1, M1, M1, M1, Steal the Win], character: Rook}
    steps:
      - p1: play Glider
      - p1: attack p2
      - p2: concede
      - p1: pass
      - p2: play Steal the Win
      - expect: {choices: [bounty Glider, pass]}
      - p2: bounty Glider
      - expect: {seen_by: {p1: {p2: {hand: [Glider, unseen, unseen, unseen, unseen, unseen, unseen, unseen, unseen, unseen]}}}}

  - name: strength never falls below 1, so a 1 still blocks it
    given: {p1: {character: Wren, hold: [Lead Weight]}, p2: {hand: [M1], hold: [Lead Weight]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block M1, concede], log: [Wren attacks Moth., Moth stands and fights.]}

  - name: with the seats swapped, the new attacker leads and collects
    given:
      p1: {hand: [Glider, M9, Head Start], hold: [Crate]}
      p2: {character: Baloo, hand: [Turnabout]}
    steps:
      - p1: play Glider
      - p1: attack p2
      - p1: pass
      - p2: play Turnabout
      - expect: {asks: p1, attacker: p2, attacking: Baloo}
      - p1: concede
      - p2: wreck Crate
      - expect: {asks: p1, choices: [done], discards: [Turnabout, Crate, Glider]}

  - name: a Player card's reward is collected too
    given: {p1: {character: Ace}}
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {p1: {hand: [M1]}, log: [Ace earns a reward.]}

  - name: Damage is lost when all that it could do is forbidden or impossible
    given: {p1: {hand: [Glider]}, p2: {chain: [Watchman], hold: [Crate, (M9)]}}
    steps:
      - p1: play Glider
      - p1: attack p2
      - p2: concede
      - expect: {choices: [done], p2: {hold: [Crate, (M9)]}}

  - name: a forced discard is the defender's own choice
    given: {p1: {hand: [Glider]}, p2: {hand: [M1, M2]}}
    steps:
      - p1: play Glider
      - p1: attack p2
      - p2: concede
      - p1: force
      - expect: {asks: p2, choices: [discard M1, discard M2], log: [forces Moth to discard]}

  - name: a card allows a second dogfight, which starts afresh
    given: {p1: {chain: [Hothead]}, p2: {hold: [Crate, Crate]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: concede
      - p1: wreck p2.hold.1
      - p1: attack p2
      - p2: concede
      - expect: {choices: [done], p2: {hold: [Crate]}}

  - name: a card's own dogfight ignores RANGE, and uses up the turn's
    given: {p1: {hand: [Ambush, Glider]}, p2: {position: 6}}
    steps:
      - p1: play Ambush
      - p2: concede
      - expect: {choices: [done]}

  - name: a seat that may not be attacked is safe from Pilots too
    given: {p1: {hand: [Glider]}, p2: {chain: [Diplomat]}}
    steps:
      - expect: {choices: [done]}

  - name: a dogfight that a card prevents is used up, and its Pilot discarded
    given: {p1: {hand: [Glider]}, p2: {chain: [Fog]}}
    steps:
      - p1: play Glider
      - p1: attack p2
      - expect: {choices: [done], discards: [Glider]}

  - name: with no victor there are no spoils and no bounty
    given: {p1: {hand: [Glider]}, p2: {chain: [Umpire], hold: [Crate]}}
    steps:
      - p1: play Glider
      - p1: attack p2
      - expect: {choices: [done], discards: [Glider], p2: {hold: [Crate]}}

  - name: a defender who may neither defend nor concede has lost
    given: {p1: {hand: [Glider]}, p2: {chain: [Grounded], hold: [Crate]}}
    steps:
      - p1: play Glider
      - p1: attack p2
      - expect: {asks: p1, choices: [wreck Crate]}

  - name: PILOT draws reshuffle the discards, but not the Pilot on the table
    given: {deck: [], discards: [M9], p1: {hand: [Raider]}}
    steps:
      - p1: play Raider
      - p1: attack p2
      - p2: defend
      - expect: {p1: {hand: [M9]}, deck: [], table: [Raider]}

  - name: after the attacker and the defender come the others, in turn order from the active seat
    players: 4
    given:
      turn: p2
      p1: {hand: [Step In]}
      p3: {character: Moth, position: 6, hand: [Step In]}
      p4: {character: Moth, position: 12, hand: [Brace]}
    steps:
      - expect: {choices: [attack p4, attack p1, done]}
      - p2: attack p4
      - p4: pass
      - p3: pass
      - p1: play Step In
      - expect: {asks: p1, defender: p1, choices: [defend, concede]}
