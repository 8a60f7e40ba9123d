cards: fillers.tale
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Wiley Pole draws 2
    given: {p1: {hand: [Wiley Pole]}}
    steps:
      - p1: play Wiley Pole
      - p1: attack p2
      - p2: concede
      - expect: {p1: {hand: [S1, S2]}}

  - name: Whistlestop Jackson adds 3 SHIPPING for the turn
    given: {p1: {hand: [Whistlestop Jackson]}}
    steps:
      - p1: play Whistlestop Jackson
      - p1: attack p2
      - p2: concede
      - expect: {p1: {shipping: 6}, p2: {shipping: 3}}
      - p1: done
      - expect: {turn: p2, p1: {shipping: 3}}

  - name: Ace London allows a second dogfight, and no third
    given: {p1: {hand: [Ace London]}}
    steps:
      - p1: play Ace London
      - p1: attack p2
      - p2: concede
      - p1: attack p2
      - p2: concede
      - expect: {asks: p1, not_offers: [attack p2]}

  - name: Joe Magee opens 2 of the defender's cargo
    given: {p1: {hand: [Joe Magee], hold: [(S7)]}, p2: {hold: [(S8), (Box)]}}
    steps:
      - p1: play Joe Magee
      - p1: attack p2
      - p2: concede
      - expect: {choices: [open p2.hold.1, open p2.hold.2]}
      - p1: open p2.hold.2
      - p1: open p2.hold.1
      - expect: {p2: {hold: [Box]}}

  - name: Plane Jane takes back a discarded Cargo
    given: {p1: {hand: [Plane Jane]}, discards: [S9, Box]}
    steps:
      - p1: play Plane Jane
      - p1: attack p2
      - p2: concede
      - expect: {choices: [take Box]}
      - p1: take Box
      - expect: {p1: {hand: [Box]}}

  - name: Aunt Louise searches for a blue Passenger
    given: {p1: {hand: [Aunt Louise]}, deck: [Gunner, Red Extra, Blue Extra]}
    steps:
      - p1: play Aunt Louise
      - p1: attack p2
      - p2: concede
      - expect: {choices: [take Blue Extra]}
      - p1: take Blue Extra
      - expect: {p1: {hand: [Blue Extra]}}

  - name: Mad Dog takes a random card from the defender
    given: {p1: {hand: [Mad Dog]}, p2: {hand: [S8, S9]}, picks: [S9]}
    steps:
      - p1: play Mad Dog
      - p1: attack p2
      - p2: concede
      - expect: {p1: {hand: [S9]}, p2: {hand: [S8]}}

  - name: Mad Dog takes nothing from an empty hand
    given: {p1: {hand: [Mad Dog]}}
    steps:
      - p1: play Mad Dog
      - p1: attack p2
      - p2: concede
      - expect: {asks: p1, p1: {hand: []}}

  - name: Khan's Panther wrecks a cargo, even a packed one
    given: {p1: {hand: [Khan's Panther]}, p2: {hold: [(Box)]}}
    steps:
      - p1: play Khan's Panther
      - p1: attack p2
      - p2: concede
      - p1: wreck p2.hold.1
      - expect: {p2: {hold: []}}

  - name: Daring Dan Dawson makes the defender miss a turn
    given: {p1: {hand: [Daring Dan Dawson]}}
    steps:
      - p1: play Daring Dan Dawson
      - p1: attack p2
      - p2: concede
      - p1: done
      - expect: {turn: p1, phase: play, log: [misses a turn]}

  - name: Baron von Bruinwald steals a cargo as it lies
    given: {p1: {hand: [Baron von Bruinwald]}, p2: {hold: [(S9)]}}
    steps:
      - p1: play Baron von Bruinwald
      - p1: attack p2
      - p2: concede
      - p1: steal p2.hold.1
      - expect: {p1: {hold: [(S9)]}, p2: {hold: []}}

  - name: Baron von Bruinwald flies only for a seat that is behind
    given: {p1: {hand: [Baron von Bruinwald], hold: [Box]}, p2: {hold: [Box]}}
    steps:
      - expect: {not_offers: [play Baron von Bruinwald]}
