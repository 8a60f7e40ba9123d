cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: Treasure Map wins with three open Artifacts
    given: {p1: {hold: [Treasure Map, Trinket, Trinket]}}
    steps:
      - p1: done
      - expect: {winner: p1}

  - name: Treasure Map does not count a packed Artifact
    given: {p1: {hold: [Treasure Map, Trinket, (Trinket)]}}
    steps:
      - p1: done
      - expect: {over: false, turn: p2}

  - name: New Regulations raises the goal for everyone
    given:
      p1: {hand: [New Regulations], hold: [Box, Box, Box, Box, Box]}
      p2: {hold: [Box, Box, Box, Box]}
    steps:
      - expect: {p2: {on_last_cargo: true}}
      - p1: play New Regulations
      - p1: done
      - expect: {over: false, p1: {cargo_needed: 6}, p2: {cargo_needed: 6, on_last_cargo: false}}

  - name: Mercenary Ace steals a cargo
    given: {p1: {hand: [Mercenary Ace]}, p2: {hold: [Box]}}
    steps:
      - p1: play Mercenary Ace
      - p1: attack p2
      - p2: concede
      - expect: {choices: [steal Box, draw]}
      - p1: steal Box
      - expect: {p1: {hold: [Box]}, p2: {hold: []}}

  - name: Mercenary Ace draws 3
    given: {p1: {hand: [Mercenary Ace]}}
    steps:
      - p1: play Mercenary Ace
      - p1: attack p2
      - p2: concede
      - p1: draw
      - expect: {p1: {hand: [S1, S2, S3]}}

  - name: Mercenary Ace makes the defender discard a Passenger
    given: {p1: {hand: [Mercenary Ace]}, p2: {chain: [Blue Extra, Red Extra]}}
    steps:
      - p1: play Mercenary Ace
      - p1: attack p2
      - p2: concede
      - p1: dismiss
      - p2: discard Red Extra
      - expect: {p2: {chain: [Blue Extra]}}

  - name: Time Bomb arrives with 3 fuse counters, and loses one as its holder's turn ends
    given: {p1: {hand: [Time Bomb]}, p2: {hold: [Box]}}
    steps:
      - p1: play Time Bomb
      - p1: replace Box
      - p1: done
      - expect: {p2: {hold: [{card: Time Bomb, fuse: 3}]}}
      - p2: done
      - expect: {p2: {hold: [{card: Time Bomb, fuse: 2}]}}

  - name: Time Bomb is lit when it is opened
    given: {p1: {hand: [Gunner]}, p2: {hold: [(Time Bomb)]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: open Time Bomb
      - expect: {p2: {hold: [{card: Time Bomb, fuse: 3}]}}

  - name: Time Bomb takes another cargo with it
    given: {p1: {hold: [{card: Time Bomb, fuse: 1}, Box, Trinket]}}
    steps:
      - p1: done
      - p1: wreck Box
      - expect: {p1: {hold: [Trinket]}, discards: [Box, Time Bomb]}
