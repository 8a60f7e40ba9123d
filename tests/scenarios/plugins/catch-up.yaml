base: ../../conformance/cards.tale
plugins: [catch-up]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12, M13]
  discards: []
  rolls: [1, 1, 1, 1, 1, 1]
  p1: {character: Moth, position: 12, hand: []}
  p2: {character: Moth, position: 12, hand: []}
scenarios:
  - name: level on cargo draws as usual
    given:
      phase: draw
      p1: {hold: [Crate]}
      p2: {hold: [(M9)]}
    steps:
      - expect: {p1: {hand: [M1, M2, M3, M4, M5]}}

  - name: behind one opponent but level with another draws as usual
    players: 3
    given:
      phase: draw
      p2: {hold: [Crate]}
    steps:
      - expect: {p1: {hand: [M1, M2, M3, M4, M5]}}

  - name: behind both opponents draws one more, however full the hand
    players: 3
    given:
      phase: draw
      p1: {hand: [Crate, Crate, Crate, Crate, Crate]}
      p2: {hold: [Crate]}
      p3: {hold: [(M9)]}
    steps:
      - expect: {p1: {hand: [Crate, Crate, Crate, Crate, Crate, M1, M2]}, log: catches up}
