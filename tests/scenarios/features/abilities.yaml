cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: gained rules and abilities are the gainer's
    given: {p1: {chain: [{card: Understudy, charges: 2}]}, p2: {chain: [Mascot, Dynamo]}}
    steps:
      - expect: {p1: {pilot: 3}, p2: {pilot: 1}}
      - p1: done
      - expect: {p1: {pilot: 4}, p2: {chain: [Mascot, {card: Dynamo, charges: 0}]}}

  - name: they go when their source does
    given: {p1: {hand: [Evict], chain: [Understudy]}, p2: {chain: [Mascot]}}
    steps:
      - p1: play Evict
      - p1: evict Mascot
      - expect: {p1: {pilot: 0, hand: []}, p2: {hand: [S1]}}

  - name: a gained rule hears its card leave
    given: {p1: {hand: [Evict], chain: [Understudy]}, p2: {chain: [Mascot]}}
    steps:
      - p1: play Evict
      - p1: evict Understudy
      - expect: {p1: {hand: [S1]}, p2: {hand: []}}

  - name: a face-down card gives nothing
    given: {p1: {chain: [Understudy]}, p2: {chain: [(Mascot)]}}
    steps:
      - expect: {p1: {pilot: 0}}

  - name: two that copy each other gain only what is printed
    given: {p1: {chain: [Understudy]}, p2: {chain: [Understudy, Mascot]}}
    steps:
      - expect: {p1: {pilot: 1}, p2: {pilot: 1}}

  - name: rules are lost for a while, even one that switches a card off
    given: {p1: {character: Cadet, hand: [Amnesia]}, p2: {chain: [Mascot, Gag]}}
    steps:
      - expect: {p1: {pilot: 0}, p2: {pilot: 1}}
      - p1: play Amnesia
      - expect: {p1: {pilot: 1}, p2: {pilot: 0}}
      - p1: done
      - expect: {p1: {pilot: 0}, p2: {pilot: 1}}

  - name: a card in a hand loses its effect
    given: {p1: {hand: [Top Up]}, p2: {chain: [Writer's Block]}}
    steps:
      - expect: {not_offers: [play Top Up]}

  - name: a card in a hand gains a cost and an effect
    given: {p1: {hand: [S9, S2], chain: [Inspiration]}}
    steps:
      - expect: {not_offers: [play S2]}
      - p1: play S9
      - p1: pay S2
      - expect: {discards: [S9, S2], p1: {hand: [S1, S2]}}
