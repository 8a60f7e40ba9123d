cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: a token and the token attached to it both vanish
    given:
      p1: {hand: [Evict], chain: [Deckhand], attached: [{card: Sticker, host: Deckhand}]}
    steps:
      - p1: play Evict
      - p1: evict Deckhand
      - expect: {discards: [Evict], p1: {chain: [], attached: []}}

  - name: a token can go to a hand
    given: {p1: {hand: [Recall], chain: [Deckhand]}}
    steps:
      - p1: play Recall
      - p1: recall Deckhand
      - expect: {p1: {hand: [Deckhand]}}

  - name: a token that is a copy is still a token
    given: {p1: {hand: [Mirage, Evict]}, p2: {chain: [Six Drawer]}}
    steps:
      - p1: play Mirage
      - p1: mirror Six Drawer
      - expect: {p1: {chain: [{card: Six Drawer, printed: Deckhand}]}}
      - p1: play Evict
      - p1: evict p1.chain.1
      - expect: {discards: [Mirage, Evict]}

  - name: a copy of a token is no token
    given: {p1: {hand: [Evict], chain: [{card: Deckhand, printed: Red Extra}]}}
    steps:
      - p1: play Evict
      - p1: evict Deckhand
      - expect: {discards: [Evict, Red Extra]}
