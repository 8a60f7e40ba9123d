base: ../../conformance/cards.tale
plugins: [grudge]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12, M13]
  discards: []
  rolls: [1, 1, 1, 1, 1, 1]
  p1: {character: Moth, position: 12, hand: []}
  p2: {character: Moth, position: 12, hand: []}
scenarios:
  - name: with no grudge, a 6 cannot block a 7
    given:
      p2: {hand: [M6]}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [concede]}

  - name: the loser's attack has +1 next turn, and the victor's block does not
    given:
      p1: {hand: [M7, M8]}
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {log: holds a grudge}
      - p1: done
      - p2: attack p1
      - p1: defend
      - expect: {choices: [block M8, concede]}

  - name: the loser's block has +1 too
    given:
      deck: [Crate, Crate, Crate, Crate, Crate, Crate, Crate, Crate, Crate, Crate, Crate]
      p2: {hand: [M5, M6]}
    steps:
      - p1: attack p2
      - p2: concede
      - p1: done
      - p2: done
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block M6, concede]}

  - name: a grudge is against one seat only
    players: 3
    given:
      p3: {character: Moth, position: 12, hand: [M7]}
    steps:
      - p1: attack p2
      - p2: concede
      - p1: done
      - p2: attack p3
      - p3: defend
      - expect: {choices: [block M7, concede]}
