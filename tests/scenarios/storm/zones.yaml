cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: Booby Trap costs the opponent who opens it two cards
    given: {p1: {hand: [Gunner, Box, Box, Trinket]}, p2: {hold: [(Booby Trap)]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: open p2.hold.1
      - p1: discard Box
      - p1: discard Box
      - expect: {p1: {hand: [Trinket]}, log: [Booby Trap takes effect]}

  - name: Booby Trap does nothing when another cargo is opened
    given: {p1: {hand: [Gunner, Box]}, p2: {hold: [(Booby Trap), (Box)]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: open p2.hold.2
      - expect: {p1: {hand: [Box]}, seen_by: {p1: {p2: {hold: [(unseen), Box]}}}}

  - name: Ambush lies unseen until its seat is attacked
    given: {p1: {hand: [Ambush, Ambush]}, rolls: [2]}
    steps:
      - expect: {choices: [attack p2, done, lay Ambush]}
      - p1: lay Ambush
      - expect: {seen_by: {p2: {p1: {hand: [unseen], traps: [(unseen)]}}}}
      - p1: done
      - expect: {choices: [attack p1, done]}
      - p2: attack p1
      - p2: discard S1
      - expect: {discards: [Ambush, S1], p1: {traps: [], hand: [Ambush, S6, S7]}}

  - name: Ambush stays down when its own seat attacks
    given: {p1: {traps: [(Ambush)]}}
    steps:
      - p1: attack p2
      - expect: {asks: p2, seen_by: {p2: {p1: {traps: [(unseen)]}}}}

  - name: Rubber Raft is discarded in place of a cargo
    given: {p1: {hand: [Gunner]}, p2: {hand: [Rubber Raft], hold: [Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: wreck Box
      - p2: "yes"
      - expect: {p2: {hand: [], hold: [Box]}, discards: [Rubber Raft, Gunner]}

  - name: A Rubber Raft that is kept stays unseen
    given: {p1: {hand: [Gunner]}, p2: {hand: [Rubber Raft], hold: [Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: wreck Box
      - p2: "no"
      - expect: {discards: [Box, Gunner], seen_by: {p1: {p2: {hand: [unseen], hold: []}}}}

  - name: Ghost Plane goes to whoever rolls a 1
    given: {discards: [Ghost Plane], rolls: [2, 1]}
    steps:
      - p1: done
      - p2: done
      - p2: "yes"
      - expect: {discards: [], p2: {hand: [S1, S2, S3, S4, S5, Ghost Plane]}}

  - name: Encore is played from the hand, and then once from the discards
    given: {p1: {hand: [Encore]}}
    steps:
      - expect: {not_offers: [replay Encore]}
      - p1: play Encore
      - p1: replay Encore
      - expect: {discards: [], p1: {hand: [S1, S2, S3, S4]}, choices: [attack p2, done]}

  - name: Barrel Roll Ace draws for the seat that blocks with it
    given: {p2: {hand: [Barrel Roll Ace]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block Barrel Roll Ace
      - expect: {p1: {hand: []}, p2: {hand: [S1, S2]}}

  - name: Hired Gun pays when its side wins
    players: 3
    given: {p1: {hand: [Hired Gun]}, p3: {character: Idler, hand: [Hired Gun]}}
    steps:
      - p1: attack p2
      - p3: play Hired Gun
      - p3: back p1
      - p2: concede
      - expect: {p1: {hand: [Hired Gun, S1, S2]}, p3: {hand: [S3, S4, S5]}}

  - name: Hired Gun pays nothing when its side loses
    players: 3
    given: {p3: {character: Idler, hand: [Hired Gun]}}
    steps:
      - p1: attack p2
      - p3: play Hired Gun
      - p3: back p2
      - p2: concede
      - expect: {p2: {hand: [S1, S2]}, p3: {hand: []}}
