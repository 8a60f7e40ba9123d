ruleset: toy.tale
cards: [probes.tale]
scenarios:
  - name: cards that leave together each trigger, and read as they last were
    given:
      p1: {hand: [Sweep], field: [{card: Martyr, fuel: 3}]}
      p2: {field: [{card: Martyr, fuel: 4}]}
    steps:
      - p1: cast Sweep
      - expect: {trail: [51, 52, 3, 4], bin: [{card: Martyr, fuel: 0}, Martyr, Sweep]}

  - name: a card that leaves and returns is new to an earlier effect
    given: {p1: {hand: [Bless, Blink], field: [{card: Pebble, fuel: 2}]}}
    steps:
      - p1: cast Bless
      - p1: pass
      - p1: bless Pebble
      - expect: {p1: {power: 4}}
      - p1: cast Blink
      - expect: {p1: {power: 1, field: [{card: Pebble, fuel: 0}]}}

  - name: a move within a zone keeps the card's effects and counters
    given: {p1: {hand: [Bless, Shift], field: [{card: Pebble, fuel: 2}, Rock]}}
    steps:
      - p1: cast Bless
      - p1: bless Pebble
      - p1: cast Shift
      - expect: {p1: {power: 8, field: [Rock, {card: Pebble, fuel: 2}]}}

  - name: a card that returns may use its once a turn again
    given: {p1: {hand: [Earn, Blink, Earn], field: [Once]}}
    steps:
      - p1: cast Earn
      - p1: pass
      - p1: cast Blink
      - p1: cast Earn
      - expect: {trail: [7, 7]}

  - name: names bound in a cost are known when the card resolves
    given: {p1: {hand: [Aim]}, p2: {field: [Rock]}}
    steps:
      - p1: cast Aim
      - p1: aim Rock
      - expect: {trail: [6], bin: [Rock, Aim]}

  - name: a target that has left and returned is gone, though its face still reads
    given: {p1: {hand: [Aim]}, p2: {hand: [Blink], field: [Rock]}}
    steps:
      - p1: cast Aim
      - p1: aim Rock
      - p2: cast Blink
      - expect: {trail: [6], p2: {field: [Rock]}}

  - name: a card is still this to its own effect after it has left the stack
    given: {p1: {hand: [Boomerang]}}
    steps:
      - p1: cast Boomerang
      - expect: {bin: [Boomerang]}
      - p1: done
      - expect: {bin: [], p1: {hand: [Boomerang]}}

  - name: a created card belongs to the seat of its zone
    given: {p1: {hand: [Forge]}}
    steps:
      - p1: cast Forge
      - expect: {p1: {field: [{card: Rock, fuel: 2, owner: p1}]}, log: [Rock appears in p1's field]}

  - name: a card that leaves and returns is no longer in an effect's list
    given: {p1: {hand: [Doom, Blink], field: [Rock, Pebble]}}
    steps:
      - p1: cast Doom
      - p1: pass
      - p1: cast Blink
      - p1: done
      - expect: {p1: {field: [Rock]}, bin: [Doom, Blink, Pebble]}
