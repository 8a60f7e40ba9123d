cards: [zone-rules.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: a modifier works from the hand, for each copy, and nowhere else
    given: {p1: {hand: [Lucky Charm, Lucky Charm]}, p2: {hold: [(Lucky Charm)]}}
    steps:
      - expect: {p1: {pilot: 4}, p2: {pilot: 0}}

  - name: a rule in another zone can be switched off, and can switch off
    given: {discards: [Hex], p1: {hand: [Lucky Charm]}}
    steps:
      - expect: {p1: {pilot: 0}}

  - name: a card in another zone that is off switches nothing off
    given: {discards: [Hex], p1: {hand: [Lucky Charm], chain: [Ward]}}
    steps:
      - expect: {p1: {pilot: 2}}

  - name: a card in the hand forbids a choice
    given: {p1: {character: Hauler, hand: [Lucky Charm, Box]}}
    steps:
      - p1: done
      - expect: {choices: [pack Box]}

  - name: a rule that works anywhere follows its card
    given: {p2: {hand: [Night Flier, S2]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block Night Flier, concede]}
      - p2: block Night Flier
      - expect: {log: ["blocks with Night Flier, strength 13"]}

  - name: on the table, `you` is the seat that played the card
    given: {p2: {hand: [Trophy]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block Trophy
      - expect: {p1: {hand: []}, p2: {hand: [S1]}}

  - name: a card hears the action that takes it out of the zone
    given: {p1: {hand: [Toss]}, p2: {hand: [Hot Potato]}}
    steps:
      - p1: play Toss
      - p2: discard Hot Potato
      - expect: {p1: {hand: []}, p2: {hand: [S1]}}

  - name: a card hears the action that brings it, and none that was over by then
    given: {deck: [Alarm, Alarm, S1, S2], p1: {hand: [Top Up]}}
    steps:
      - p1: play Top Up
      - expect: {deck: [S2]}

  - name: an offer from the hand goes to its own seat alone, once for all its copies
    given: {p2: {hand: [Loaded Die, Loaded Die]}, rolls: [1, 5]}
    steps:
      - p1: done
      - expect: {asks: p2, choices: [use Loaded Die, pass]}
      - p2: use Loaded Die
      - expect: {die: 5, p2: {hand: [Loaded Die]}}

  - name: a card that moves itself hears an event once
    given: {discards: [Wanderer], deck: [S1, S2, S3, S4, S5, S6]}
    steps:
      - p1: done
      - expect: {deck: [S6, Wanderer], discards: []}

  - name: to prevent an action is to act
    given: {p1: {hand: [Toss]}, p2: {hand: [Stubborn]}}
    steps:
      - p1: play Toss
      - expect: {asks: p1, seen_by: {p1: {p2: {hand: [Stubborn]}}}}

  - name: an amendment leaves a rule that works in another zone
    given: {discards: [Tip], p1: {hand: [Tip]}}
    steps:
      - p1: done
      - expect: {p1: {hand: [Tip, S1, S2, S3]}}
