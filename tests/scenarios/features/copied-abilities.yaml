cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: the copier is `this`
    given: {p1: {chain: [Parrot]}, p2: {chain: [Dynamo]}}
    steps:
      - p1: done
      - expect: {p1: {chain: [{card: Parrot, charges: 1}]}, p2: {chain: [{card: Dynamo, charges: 0}]}}

  - name: copiers of copiers come to an end
    given: {p1: {chain: [Parrot]}, p2: {chain: [Parrot]}}
    steps:
      - p1: done
      - expect: {turn: p2}

  - name: an ability that needs its cost's names pays that cost, each time
    given: {discards: [Barter], p1: {hand: [Echo, S1, S3]}}
    steps:
      - p1: play Echo
      - p1: pay S3
      - p1: pay S2
      - expect: {p1: {hand: [S1, S1, S3, S4, S5]}}

  - name: only the first timed clause that can be done is copied
    given: {discards: [Either Way], p1: {hand: [Echo]}}
    steps:
      - p1: play Echo
      - expect: {p1: {hand: [S1, S2]}}
