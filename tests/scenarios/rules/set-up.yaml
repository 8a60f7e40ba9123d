base: ../../conformance/cards.tale
cards: [box.tale]
given: {phase: set_up}
scenarios:
  - name: two players start opposite, without their Passengers or the extra Cargo
    given: {shuffles: [[Baloo (Passenger), M1, M2, M3, M4, M5, M6, M7, M8, M9, M10]]}
    steps:
      - p1: pick Rook
      - expect: {choices: [pick Baloo, pick Wren, pick Moth]}
      - p2: pick Moth
      - expect:
          turn: p1
          p1: {position: 12, location: New Port, hand: [Baloo (Passenger), M1, M2, M3, M4, M10]}
          p2: {position: 6, hand: [M5, M6, M7, M8, M9]}
          box: [Baloo, Wren, Shere Khan, Higher for Hire, Rook (Passenger), Third Crate, Fourth Crate]

  - name: one extra Cargo joins at three players
    players: 3
    steps:
      - p1: pick Wren
      - p2: pick Moth
      - p3: pick Baloo
      - expect:
          p1: {position: 12}
          p2: {position: 3}
          p3: {position: 6}
          box: [Rook, Shere Khan, Higher for Hire, Baloo (Passenger), Fourth Crate]

  - name: both join at four
    players: 4
    steps:
      - p1: pick Wren
      - p2: pick Moth
      - p3: pick Baloo
      - p4: pick Rook
      - expect:
          p4: {position: 9}
          box: [Shere Khan, Higher for Hire, Rook (Passenger), Baloo (Passenger)]

  - name: in solitaire, red characters in the opening hand cover Locations and are not replaced
    ruleset: solitaire
    given: {shuffles: [[M1, Raider, M2, Rook (Passenger), M3, M4, M5]]}
    steps:
      - expect:
          p1: {character: Baloo, position: 12, hand: [M1, M2, M3, M4]}
          khan: {character: Shere Khan, hand: [], hold: [(M5)]}
          covers: [Raider, Rook (Passenger)]
          box: [Rook, Wren, Moth, Higher for Hire, Baloo (Passenger), Third Crate, Fourth Crate]
          log: [Raider covers Khan Industries., Rook (Passenger) covers Port 7.]
