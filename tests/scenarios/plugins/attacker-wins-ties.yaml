base: ../../conformance/cards.tale
plugins: [attacker-wins-ties]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12, M13]
  discards: []
  rolls: [1, 1, 1, 1, 1, 1]
  p1: {character: Moth, position: 12, hand: []}
  p2: {character: Moth, position: 12, hand: []}
scenarios:
  - name: only a Lucky Shot stops a 13
    given:
      p1: {hand: [M13]}
      p2: {hand: [M8, M13, Lucky]}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block M8
      - p1: maneuver M13
      - expect: {choices: [block Lucky, concede]}

  - name: a dodge still stops anything
    given:
      p2: {hand: [Dodge]}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Dodge
      - expect: {log: wins the dogfight, asks: p1, choices: [done]}

  - name: strengths are compared after their modifiers
    given:
      p2: {hand: [M4, M5], hold: [Gyro]}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block M5, concede]}
