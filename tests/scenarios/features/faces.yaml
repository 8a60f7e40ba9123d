cards: [probes.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: a card changes for a turn, and keeps its counters and attachments
    given:
      p1: {hand: [Hex]}
      p2: {chain: [{card: Pack Rat, charges: 2}], attached: [{card: Shield, host: Pack Rat}]}
    steps:
      - expect: {p2: {shipping: 4}}
      - p1: play Hex
      - p1: hex Pack Rat
      - expect: {p2: {chain: [{card: Frog, printed: Pack Rat, charges: 2}], shipping: 3}}
      - p1: done
      - expect: {p2: {chain: [{card: Pack Rat, printed: none, charges: 2}], shipping: 4}}

  - name: a card turns over and back, with each side's rules
    given: {p1: {character: Cadet, hand: [Spin, Spin]}}
    steps:
      - p1: play Spin
      - p1: spin Cadet
      - expect: {p1: {character: [Captain], shipping: 5, range: 4, pilot: 0}}
      - p1: play Spin
      - p1: spin Captain
      - expect: {p1: {character: [{card: Cadet, printed: none}], shipping: 1, range: 0, pilot: 1}}

  - name: a card with one side does not turn over
    given: {p1: {hand: [Spin], chain: [Red Extra]}}
    steps:
      - p1: play Spin
      - p1: spin Red Extra
      - expect: {p1: {chain: [Red Extra]}}

  - name: a copy is itself again in a hand, or face down
    given:
      p1:
        hand: [Recall, Hush]
        chain: [{card: Frog, printed: Red Extra}, {card: Dynamo, printed: Blue Extra}]
    steps:
      - p1: play Recall
      - p1: recall Frog
      - p1: play Hush
      - p1: hush Dynamo
      - expect: {p1: {hand: [Red Extra], chain: [(Blue Extra)]}}
