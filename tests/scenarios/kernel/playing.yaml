ruleset: toy.tale
cards: [probes.tale]
scenarios:
  - name: a card is judged out of the hand, through its lets
    given: {p1: {hand: [Dear, Earn], coins: 1}}
    steps:
      - expect: {not_offers: [cast Dear]}
      - p1: cast Earn
      - p1: cast Dear
      - expect: {p1: {coins: 1}}

  - name: what depends on an earlier result is taken on trust, and does what it can
    given: {p1: {hand: [Unforeseen]}}
    steps:
      - p1: cast Unforeseen
      - expect: {p1: {coins: 0}}

  - name: requires gates a card
    given: {p1: {hand: [Choosy, Earn], coins: 1}}
    steps:
      - expect: {not_offers: [cast Choosy]}
      - p1: cast Earn
      - expect: {offers: [cast Choosy]}

  - name: the clause is settled as the card is played
    given: {p1: {hand: [Fork, Reply]}}
    steps:
      - p1: cast Fork
      - p1: cast Reply
      - expect: {trail: [1], p1: {coins: 1}}

  - name: cancelling a cancel lets the first card resolve
    given: {p1: {hand: [Earn, Deny]}, p2: {hand: [Deny]}}
    steps:
      - p1: cast Earn
      - p1: pass
      - p2: cast Deny
      - p1: cast Deny
      - expect: {p1: {coins: 1}, bin: [Deny, Deny, Earn]}

  - name: a cancel closes the window before later seats are asked
    players: 3
    given: {p1: {hand: [Earn]}, p2: {hand: [Deny]}, p3: {hand: [Reply]}}
    steps:
      - p1: cast Earn
      - p2: cast Deny
      - p3: pass
      - expect: {asks: p1, p1: {coins: 0}}

  - name: one card runs another's ability
    given: {p1: {hand: [Echo]}, bin: [Counted]}
    steps:
      - p1: cast Echo
      - expect: {p1: {coins: 3}, trail: [3]}

  - name: nested loops resume with their names intact
    given: {p1: {hand: [Loops, Loops]}}
    steps:
      - p1: cast Loops
      - p1: more
      - p1: more
      - p1: skip
      - p1: more
      - p1: skip
      - expect: {trail: [12, 31, 0]}
      - p1: cast Loops
      - p1: quit
      - expect: {trail: [12, 31, 0], choices: [done]}
