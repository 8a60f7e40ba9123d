cards: fillers.tale
given:
  phase: roll
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Baloo (Passenger) flies and ships on a 6
    given: {rolls: [6], p1: {position: 2, chain: [Baloo (Passenger)], hand: [S9]}}
    steps:
      - expect: {not_offers: [fly Ghafia]}
      - p1: fly Higher for Hire
      - p1: pack S9
      - expect: {p1: {hold: [(S9)]}}

  - name: Don Karnage (Passenger) adds 1 to an attack for each pirate
    given:
      phase: play
      p1: {chain: [Don Karnage (Passenger), Red Extra, Blue Extra]}
      p2: {hand: [S8, S9]}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block S9, concede]}

  - name: Don Karnage (Passenger) adds nothing to a block
    given: {phase: play, p2: {chain: [Don Karnage (Passenger)], hand: [S6, S7]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block S7, concede]}

  - name: Kit Cloudkicker (Passenger) draws for the winner of a dogfight only
    given:
      phase: play
      p1: {chain: [Kit Cloudkicker (Passenger)]}
      p2: {chain: [Kit Cloudkicker (Passenger)]}
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {p1: {hand: [S1]}, p2: {hand: []}}

  - name: Molly Cunningham (Passenger) keeps opponents from opening the newest cargo
    given:
      phase: play
      p1: {hand: [Gunner]}
      p2: {chain: [Molly Cunningham (Passenger)], hold: [(S8), (S9)]}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - expect: {choices: [open p2.hold.1]}

  - name: Molly Cunningham (Passenger) lets her own seat open it
    given:
      phase: play
      p1: {chain: [Molly Cunningham (Passenger)], hand: [Claws for Alarm], hold: [(S8), (S9)]}
    steps:
      - p1: play Claws for Alarm
      - expect: {choices: [open p1.hold.1, open p1.hold.2]}

  - name: Wildcat takes back Cargo or an Artifact on a 5
    given: {rolls: [5], discards: [S9, Box, Trinket], p1: {chain: [Wildcat]}}
    steps:
      - expect: {choices: [take Box, take Trinket]}
      - p1: take Trinket
      - expect: {p1: {hand: [Trinket]}}

  - name: Louie draws on a 4
    given: {rolls: [4], p1: {chain: [Louie]}}
    steps:
      - expect: {p1: {hand: [S1]}}

  - name: Louie does nothing on a 3
    given: {rolls: [3], p1: {chain: [Louie]}}
    steps:
      - expect: {turn: p2, p1: {hand: []}}

  - name: Jungle Aces add SHIPPING for each kid in their own chain
    given:
      phase: play
      p1: {chain: [Jungle Aces, Kid Extra, Blue Extra]}
      p2: {chain: [Kid Extra]}
    steps:
      - expect: {p1: {shipping: 5}, p2: {shipping: 3}}

  - name: Oscar Vandersnoot rerolls for a card
    given: {rolls: [1, 6], p1: {chain: [Oscar Vandersnoot, Six Drawer], hand: [S9]}}
    steps:
      - p1: yes
      - p1: discard S9
      - expect: {turn: p2, p1: {hand: [S1]}}

  - name: Oscar Vandersnoot leaves an opponent's roll alone
    given: {p2: {chain: [Oscar Vandersnoot], hand: [S9]}}
    steps:
      - expect: {turn: p2, phase: play}

  - name: Buzz orders the top 3 cards on a 3
    given: {rolls: [3], p1: {chain: [Buzz]}}
    steps:
      - p1: put S3
      - p1: put S2
      - expect: {deck: [S3, S2, S1, S4, S5, S6, S7, S8, S9]}

  - name: Buzz makes do with a short deck
    given: {rolls: [1], deck: [S1], p1: {chain: [Buzz]}}
    steps:
      - p1: put S1
      - expect: {turn: p2, p2: {hand: [S1]}}

  - name: Katie Dodd searches for an Artifact on a 5
    given: {rolls: [5], deck: [S1, Box, Trinket], p1: {chain: [Katie Dodd]}}
    steps:
      - expect: {choices: [take Trinket]}
      - p1: take Trinket
      - expect: {p1: {hand: [Trinket]}}

  - name: Princess Lotta Lamour draws for the first pack of a turn
    given:
      phase: play
      p1: {character: Hauler, chain: [Princess Lotta Lamour], hand: [Double Check, S7, S8, S9]}
    steps:
      - p1: play Double Check
      - p1: discard S7
      - p1: pack S8
      - expect: {p1: {hand: [S9, S1]}}
      - p1: done
      - p1: pack S9
      - expect: {turn: p2, p1: {hand: [S1]}}

  - name: Myra Foxworthy switches off the Artifacts in other holds
    given:
      phase: play
      p1: {chain: [Myra Foxworthy], hold: [Auto-Aviator]}
      p2: {hold: [Auto-Aviator]}
    steps:
      - expect: {p1: {pilot: 2}, p2: {pilot: 0}}

  - name: Barney O'Turret is discarded in place of a wrecked cargo
    given: {phase: play, p1: {hand: [Gunner]}, p2: {chain: [Barney O'Turret], hold: [Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: wreck Box
      - expect: {p2: {chain: [], hold: [Box]}}

  - name: Barney O'Turret guards no other hold
    given: {phase: play, p1: {hand: [Gunner], chain: [Barney O'Turret]}, p2: {hold: [Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: wreck Box
      - expect: {p1: {chain: [Barney O'Turret]}, p2: {hold: []}}

  - name: Detective Thursday may open a cargo on a 2
    given: {rolls: [2], p1: {chain: [Detective Thursday]}, p2: {hold: [(Box)]}}
    steps:
      - p1: yes
      - p1: open p2.hold.1
      - expect: {p2: {hold: [Box]}}

  - name: Broadcast Sally runs another Passenger's 6 on a 2
    given: {rolls: [2], p1: {chain: [Broadcast Sally, Blue Extra, Six Drawer]}}
    steps:
      - expect: {choices: [cue Six Drawer]}
      - p1: cue Six Drawer
      - expect: {p1: {hand: [S1]}}

  - name: Gibber looks at the hand of the seat that you attack
    given: {phase: play, p1: {chain: [Gibber], hand: [S8]}, p2: {chain: [Gibber], hand: [S9]}}
    steps:
      - p1: attack p2
      - expect: {seen_by: {p1: {p2: {hand: [S9]}}, p2: {p1: {hand: [unseen]}}}}

  - name: Colonel Spigot raises RECEIVING for an opponent
    given: {p1: {character: Scraper, hand: [S9]}, p2: {chain: [Colonel Spigot]}}
    steps:
      - expect: {turn: p2, p1: {hold: []}}

  - name: Colonel Spigot does not raise it for his own seat
    given: {p1: {character: Scraper, hand: [S9], chain: [Colonel Spigot]}}
    steps:
      - expect: {choices: [pack S9]}

  - name: Sergeant Dunder swaps a card, once a turn
    given: {phase: play, p1: {chain: [Sergeant Dunder], hand: [S9]}}
    steps:
      - p1: requisition
      - p1: discard S9
      - expect: {p1: {hand: [S1]}, not_offers: [requisition]}

  - name: Sergeant Dunder needs a card to swap, and serves one seat
    given: {phase: play, p1: {chain: [Sergeant Dunder]}, p2: {chain: [Sergeant Dunder], hand: [S9]}}
    steps:
      - expect: {not_offers: [requisition]}

  - name: Trader Moe takes a random card on a 5
    given: {rolls: [5], picks: [S8], p1: {chain: [Trader Moe]}, p2: {hand: [S7, S8, S9]}}
    steps:
      - p1: rob p2
      - expect: {p1: {hand: [S8]}}

  - name: Douglas Benson leaves on a 1
    given: {rolls: [1], p1: {chain: [Douglas Benson]}}
    steps:
      - expect: {p1: {chain: []}, discards: [Douglas Benson]}

  - name: Professor Torque draws 2 for playing an Artifact, and ships by open ones
    given:
      phase: play
      p1: {chain: [Professor Torque], hand: [Trinket], hold: [Box, (Trinket)]}
      p2: {hold: [Trinket]}
    steps:
      - expect: {p1: {shipping: 3}}
      - p1: play Trinket
      - p1: replace Box
      - expect: {p1: {shipping: 4, hand: [S1, S2]}, p2: {shipping: 3}}
