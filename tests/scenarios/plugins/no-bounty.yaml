base: ../../conformance/cards.tale
plugins: [no-bounty]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12, M13]
  discards: []
  rolls: [1, 1, 1, 1, 1, 1]
  p1: {character: Moth, position: 12, hand: []}
  p2: {character: Moth, position: 12, hand: []}
scenarios:
  - name: a defender who blocks three times is not asked, and every maneuver is discarded
    given:
      p1: {hand: [M1, M2]}
      p2: {hand: [M8, M9, M10]}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block M8
      - p1: maneuver M1
      - p2: block M9
      - p1: maneuver M2
      - p2: block M10
      - expect: {asks: p1, p2: {hand: []}, discards: [M1, M2, M8, M9, M10]}
