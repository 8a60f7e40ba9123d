base: ../../conformance/cards.tale
scenarios:
  - name: in long-haul the fifth cargo may be a bluff, and does not win
    ruleset: long-haul
    given:
      phase: roll
      p1: {character: Wren, position: 12, hand: [M1], hold: [Crate, Crate, Crate, Crate]}
    steps:
      - p1: fly Port 1
      - p1: pack M1
      - expect: {over: false, p1: {hold: [Crate, Crate, Crate, Crate, (M1)]}}

  - name: in long-haul the seventh is real, and wins
    ruleset: long-haul
    given:
      phase: roll
      p1: {character: Wren, position: 12, hand: [M1, Crate], hold: [Crate, Crate, Crate, Crate, Crate, Crate]}
    steps:
      - p1: fly Port 1
      - expect: {choices: [pack Crate]}
      - p1: pack Crate
      - expect: {winner: p1}

  - name: in solitaire-easy a win with no Damage lifts a cover
    ruleset: solitaire-easy
    given:
      phase: play
      deck: [M1, M1, M1, M1]
      covers: [Raider, Red Hand]
      p1: {character: Moth, hand: [M1, M2]}
    steps:
      - p1: attack khan
      - p1: maneuver M1
      - p1: maneuver M2
      - expect: {covers: [Raider], choices: [done]}

  - name: in solitaire-easy Khan needs seven, and the deck's last card is no loss
    ruleset: solitaire-easy
    given:
      phase: end
      deck: [M1, M2]
      p1: {character: Moth, hand: []}
      khan: {hold: [Crate, Crate, Crate, Crate, Crate, Crate]}
    steps:
      - expect: {over: false, deck: []}
      - p1: done
      - expect: {winner: khan, log: [his hold is full]}

  - name: in solitaire-hard Khan wins a tied dogfight
    ruleset: solitaire-hard
    given: {phase: play, deck: [M7, M1, M1, M1], p1: {character: Moth, hand: [M1, M2]}}
    steps:
      - p1: attack khan
      - p1: maneuver M1
      - p1: maneuver M2
      - expect: {p1: {won_dogfight: false}}

  - name: in solitaire-hard a stronger maneuver still wins
    ruleset: solitaire-hard
    given: {phase: play, deck: [M7, M1, M1, M1], p1: {character: Moth, hand: [M1, M8]}}
    steps:
      - p1: attack khan
      - p1: maneuver M1
      - p1: maneuver M8
      - expect: {p1: {won_dogfight: true}}

  - name: in solitaire-hard Khan wins a dead heat
    ruleset: solitaire-hard
    given:
      phase: end
      p1: {hold: [Crate, Crate, Crate, Crate, Crate]}
      khan: {hold: [Crate, Crate, Crate, Crate, Crate]}
    steps:
      - expect: {winners: [khan]}

  - name: in solitaire-hard you win by finishing first
    ruleset: solitaire-hard
    given: {phase: end, p1: {hold: [Crate, Crate, Crate, Crate, Crate]}}
    steps:
      - expect: {winners: [p1]}

  - name: in co-op Baloo's ally is blue, and both start at Higher for Hire
    ruleset: co-op
    given: {phase: set_up}
    steps:
      - expect: {asks: p2, choices: [pick Wren, pick Moth]}
      - p2: pick Wren
      - expect: {p1: {character: Baloo, position: 12, opponents: [khan]}, p2: {position: 12}, khan: {opponents: [p1, p2]}}

  - name: in co-op the allies attack only Khan, who loads on each of their turns
    ruleset: co-op
    given:
      deck: [M1, M2, Raider, M4, M5, M6, M7]
      covers: []
      p1: {character: Moth, hand: []}
      p2: {character: Moth, hand: []}
    steps:
      - expect: {choices: [attack khan, done]}
      - p1: done
      - expect: {asks: p2, choices: [attack khan, done], covers: [Raider], khan: {hold: [(M2), (M4)]}}
      - p2: done
      - expect: {asks: p1}

  - name: in co-op the fifth cargo between you is real, and wins for both, even in a dead heat
    ruleset: co-op
    given:
      turn: p2
      phase: roll
      covers: []
      p1: {hold: [(M1), (M1)]}
      p2: {character: Wren, hand: [M1, Crate], hold: [(M1), (M1)], won_dogfight: true}
      khan: {hold: [Crate, Crate, Crate, Crate, Crate, Crate]}
    steps:
      - p2: fly Port 1
      - expect: {choices: [pack Crate]}
      - p2: pack Crate
      - expect: {winners: [p1, p2], scores: {p1: 1, p2: 1, khan: 0}}

  - name: in co-op Khan wins alone, with five
    ruleset: co-op
    given: {phase: end, p1: {character: Moth}, p2: {character: Moth}, khan: {hold: [Crate, Crate, Crate, Crate]}}
    steps:
      - expect: {over: false}
      - p2: done
      - expect: {winners: [khan]}
