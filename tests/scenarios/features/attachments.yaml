cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: each attachment hears its host leave, and no other card
    given:
      p1:
        hand: [Evict, Evict]
        chain: [Blue Extra, Red Extra]
        attached: [{card: Life Insurance, host: Red Extra}, {card: Life Insurance, host: Red Extra}]
    steps:
      - p1: play Evict
      - p1: evict Blue Extra
      - expect: {p1: {hand: [Evict]}}
      - p1: play Evict
      - p1: evict Red Extra
      - expect: {p1: {hand: [S1, S2], attached: []}}

  - name: an attachment changes seats with its host
    given:
      p1: {hand: [Poach]}
      p2: {chain: [Red Extra], attached: [{card: Life Insurance, host: Red Extra}]}
    steps:
      - p1: play Poach
      - p1: poach Red Extra
      - expect: {p1: {attached: [{card: Life Insurance, host: Red Extra}]}, p2: {attached: []}}

  - name: an attachment on a rival's card stays its player's
    given: {p1: {hand: [Air Sickness, Poach]}, p2: {chain: [Red Extra]}}
    steps:
      - p1: play Air Sickness
      - p1: sicken Red Extra
      - expect: {p1: {attached: [Air Sickness], shipping: 3}, p2: {shipping: 2}}
      - p1: play Poach
      - p1: poach Red Extra
      - expect: {p1: {attached: [Air Sickness], shipping: 2}, p2: {shipping: 3}}

  - name: an attachment is discarded when its host goes to a hand
    given:
      p1: {hand: [Recall], chain: [Red Extra], attached: [{card: Shield, host: Red Extra}]}
    steps:
      - p1: play Recall
      - p1: recall Red Extra
      - expect: {discards: [Recall, Shield], p1: {hand: [Red Extra], attached: []}}

  - name: an attachment can go in its host's place
    given:
      p1: {hand: [Evict], chain: [Red Extra], attached: [{card: Shield, host: Red Extra}]}
    steps:
      - p1: play Evict
      - p1: evict Red Extra
      - expect: {discards: [Evict, Shield], p1: {chain: [Red Extra], attached: []}}

  - name: what is attached to an attachment goes too
    given:
      p1:
        hand: [Evict]
        chain: [Red Extra]
        attached: [{card: Padlock, host: Air Sickness}, {card: Air Sickness, host: Red Extra}]
    steps:
      - p1: play Evict
      - p1: evict Red Extra
      - expect: {discards: [Evict, Red Extra, Air Sickness, Padlock]}

  - name: an attachment that is saved from the discards has no host
    given:
      p1:
        hand: [Evict]
        chain: [Red Extra]
        attached: [{card: Padlock, host: Red Extra}, {card: Shield, host: Padlock}]
    steps:
      - p1: play Evict
      - p1: evict Red Extra
      - expect: {discards: [Evict, Red Extra, Shield], p1: {attached: [{card: Padlock, host: none}]}}

  - name: a host need not be in play
    given: {p1: {hand: [Toll Booth]}}
    steps:
      - p1: play Toll Booth
      - expect: {discards: [], p1: {attached: [Toll Booth]}, log: [Toll Booth is attached to]}

  - name: a face-down host stays unseen
    given: {p1: {hand: [Padlock], hold: [(Box)]}}
    steps:
      - p1: play Padlock
      - p1: lock Box
      - expect:
          seen_by:
            p1: {log: [Padlock is attached to Box]}
            p2: {log: [Padlock is attached to a card], p1: {hold: [(unseen)]}}

  - name: a card attached face down is counted, and seen by nobody
    given: {p1: {chain: [Pack Rat]}}
    steps:
      - p1: done
      - expect:
          p1: {attached: [{card: (S1), host: Pack Rat}], shipping: 4}
          seen_by: {p1: {p1: {attached: [(unseen)]}}}

  - name: an attachment keeps its counters when it changes host
    given:
      p1:
        hand: [Hand-Me-Down]
        chain: [Red Extra, Blue Extra]
        attached: [{card: Shield, host: Red Extra, charges: 2}]
    steps:
      - p1: play Hand-Me-Down
      - p1: shift Shield
      - p1: onto Blue Extra
      - expect: {p1: {attached: [{card: Shield, host: Blue Extra, charges: 2}]}}

  - name: a host cannot be attached to its own attachment
    given: {p1: {hand: [Tangle], chain: [Red Extra]}}
    steps:
      - p1: play Tangle
      - expect: {p1: {chain: [Red Extra], attached: [{card: Tangle, host: Red Extra}]}}
