cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: Armor Plating attaches to a Passenger and adds PILOT
    given: {p1: {hand: [Armor Plating], chain: [Blue Extra, Red Extra]}}
    steps:
      - p1: play Armor Plating
      - p1: attach Red Extra
      - expect:
          discards: []
          p1: {attached: [{card: Armor Plating, host: Red Extra}], pilot: 1}
          p2: {pilot: 0}

  - name: Armor Plating needs a Passenger
    given: {p1: {hand: [Armor Plating]}}
    steps:
      - expect: {not_offers: [play Armor Plating]}

  - name: Armor Plating is discarded when its own host leaves
    given:
      p1:
        hand: [Red Extra, Kid Extra]
        chain: [Blue Extra, Blue Extra, Blue Extra, Blue Extra]
        attached: [{card: Armor Plating, host: p1.chain.2}]
    steps:
      - p1: play Red Extra
      - p1: discard p1.chain.1
      - expect: {p1: {attached: [Armor Plating], pilot: 1}}
      - p1: play Kid Extra
      - p1: discard p1.chain.1
      - expect: {discards: [Blue Extra, Blue Extra, Armor Plating], p1: {attached: [], pilot: 0}}

  - name: Stowaway Crate makes two Decoys, which vanish instead of being discarded
    given: {p1: {hand: [Stowaway Crate, S1, S1, S1, S1, S1, S1, S1]}}
    steps:
      - p1: play Stowaway Crate
      - p1: done
      - p1: discard Decoy Crate
      - p1: discard S1
      - expect:
          discards: [Stowaway Crate, S1]
          log: [Decoy Crate vanishes]
          p1: {hand: [Decoy Crate, S1, S1, S1, S1, S1, S1]}

  - name: Swiss Account keeps a card unseen until its seat's next turn
    given: {p1: {hand: [Swiss Account, Box, S9, S9, S9, S9]}, p2: {hand: [S8, S8, S8, S8]}}
    steps:
      - p1: play Swiss Account
      - p1: bank Box
      - expect:
          p1: {aside: [{card: (Box), aside_with: Swiss Account, aside_from: p1.hand}]}
          seen_by: {p1: {p1: {aside: [(Box)]}}, p2: {p1: {aside: [(unseen)]}}}
      - p1: done
      - expect: {p1: {aside: [(Box)]}}
      - p2: done
      - expect: {p1: {aside: [], hand: [Box, S9, S9, S9, S9, S2, S3, S4]}}

  - name: Swiss Account pays out even after it has been shuffled into the deck
    given: {deck: [], p1: {hand: [Swiss Account, Box]}}
    steps:
      - p1: play Swiss Account
      - p1: bank Box
      - p1: done
      - expect: {p2: {hand: [Swiss Account]}}
      - p2: done
      - expect: {p1: {aside: [], hand: [Box]}}
