cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: a card goes back when its holder leaves play
    given: {p1: {hand: [Kidnapper, Evict]}, p2: {chain: [Deckhand]}}
    steps:
      - p1: play Kidnapper
      - p1: kidnap Deckhand
      - expect: {p1: {aside: [{card: Deckhand, aside_with: Kidnapper}]}, p2: {shipping: 3}}
      - p1: play Evict
      - p1: evict Kidnapper
      - expect: {p1: {aside: []}, p2: {chain: [Deckhand], shipping: 4}}

  - name: a face-down card stays face down, there and back
    given: {p1: {hand: [Kidnapper, Evict]}, p2: {hold: [(Box)]}}
    steps:
      - p1: play Kidnapper
      - p1: kidnap p2.hold.1
      - expect: {seen_by: {p1: {p1: {aside: [(unseen)]}}, p2: {p1: {aside: [(Box)]}}}}
      - p1: play Evict
      - p1: evict Kidnapper
      - expect: {seen_by: {p1: {p2: {hold: [(unseen)]}}, p2: {p2: {hold: [(Box)]}}}}

  - name: each holder has its own cards
    given:
      rolls: [6]
      p1:
        chain: [Squirrel]
        aside:
          - {card: (Box), aside_with: p1.chain.1, aside_from: deck}
          - {card: (Trinket), aside_with: p2.chain.1, aside_from: deck}
      p2: {chain: [Squirrel]}
    steps:
      - p1: done
      - expect: {p1: {hand: [Box], aside: [(Trinket)]}}

  - name: a card from the deck is seen by nobody
    given: {rolls: [1], p1: {chain: [Squirrel]}}
    steps:
      - p1: done
      - expect: {p1: {aside: [(S1)]}, seen_by: {p1: {p1: {aside: [(unseen)]}}}}

  - name: cards that were turned down come back face up
    given: {p1: {hand: [Shore Leave], chain: [Red Extra, Blue Extra]}}
    steps:
      - p1: play Shore Leave
      - expect: {p1: {aside: [(Red Extra), (Blue Extra)]}}
      - p1: done
      - expect: {p1: {aside: [], chain: [Red Extra, Blue Extra]}}

  - name: a card that was being played does not go back to the stack
    given: {p1: {hand: [Slow Fuse]}}
    steps:
      - p1: play Slow Fuse
      - expect: {stack: [], discards: [Slow Fuse]}
