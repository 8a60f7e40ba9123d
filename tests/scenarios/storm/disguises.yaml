cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: Copycat does what the newest Action in the discards does
    given: {discards: [Stowaway Crate, Top Up, Box], p1: {hand: [Copycat]}}
    steps:
      - p1: play Copycat
      - expect: {discards: [Stowaway Crate, Top Up, Box, Copycat], p1: {hand: [S1]}}

  - name: Copycat is the card that the effect speaks of
    given: {discards: [Swiss Account], p1: {hand: [Copycat, Box]}}
    steps:
      - p1: play Copycat
      - p1: bank Box
      - expect: {p1: {aside: [{card: (Box), aside_with: Copycat}]}}

  - name: Copycat of a Copycat does nothing
    given: {discards: [Top Up, Copycat], p1: {hand: [Copycat]}}
    steps:
      - p1: play Copycat
      - expect: {discards: [Top Up, Copycat, Copycat], p1: {hand: []}}

  - name: a copied cost that cannot be paid hands on an empty list
    given: {discards: [Full Throttle], p1: {hand: [Copycat], position: 3}}
    steps:
      - p1: play Copycat
      - expect: {discards: [Full Throttle, Copycat], not_offers: [fly], p1: {position: 3}}

  - name: Copycat needs an Action to copy
    given: {discards: [Box], p1: {hand: [Copycat]}}
    steps:
      - expect: {not_offers: [play Copycat]}

  - name: Master of Disguise takes a Passenger's stats
    given: {p1: {hand: [Master of Disguise]}, p2: {chain: [Mild-Mannered Clerk]}}
    steps:
      - p1: play Master of Disguise
      - p1: copy Mild-Mannered Clerk
      - expect: {p1: {chain: [{card: Mild-Mannered Clerk, printed: Master of Disguise}], shipping: 4}}

  - name: Master of Disguise takes a Passenger's abilities
    given: {rolls: [6], p1: {hand: [Master of Disguise], chain: [Six Drawer]}}
    steps:
      - p1: play Master of Disguise
      - p1: copy Six Drawer
      - p1: done
      - expect: {p1: {hand: [S1, S2]}}

  - name: Master of Disguise is itself again when it leaves
    given:
      p1:
        hand: [Red Extra]
        chain: [{card: Six Drawer, printed: Master of Disguise}, Kid Extra, Kid Extra, Kid Extra]
    steps:
      - p1: play Red Extra
      - p1: discard Six Drawer
      - expect: {discards: [Master of Disguise]}

  - name: Mild-Mannered Clerk turns over when its seat wins a dogfight
    given: {p1: {chain: [Mild-Mannered Clerk]}, p2: {chain: [Mild-Mannered Clerk]}}
    steps:
      - p1: attack p2
      - p2: concede
      - expect:
          p1: {chain: [{card: Danger Woman, printed: Mild-Mannered Clerk}], shipping: 3, pilot: 2}
          p2: {chain: [Mild-Mannered Clerk], shipping: 4, pilot: 0}
