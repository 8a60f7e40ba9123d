ruleset: toy.tale
cards: [simultaneous.tale]
players: 3
scenarios:
  - name: all choose from the same position, a seat listed twice is asked once, and arms run in order
    given: {p1: {coins: 2, hand: [Auction]}}
    steps:
      - p1: cast Auction
      - p2: bid 2
      - expect: {asks: p1, choices: [bid 0, bid 1, bid 2], trail: [], p1: {coins: 2}}
      - p1: bid 1
      - expect: {trail: [2, 1], p1: {coins: 5}}

  - name: "`else` runs for each seat that passes or has no choice"
    given: {p1: {hand: [Muster, Gold]}, p3: {hand: [Lead]}}
    steps:
      - p1: cast Muster
      - p1: pass
      - expect: {asks: p3, choices: [field Lead, pass], p1: {coins: 0}, p2: {coins: 0}}
      - p3: field Lead
      - expect: {p1: {coins: 1}, p2: {coins: 1}, p3: {coins: 0, field: [Lead]}}

  - name: a seat whose card has gone takes another copy, or else loses its choice
    given: {market: [Gold, Lead, Gold], p1: {hand: [Grab]}}
    steps:
      - p1: cast Grab
      - p1: take Gold
      - p2: take Gold
      - p3: take Gold
      - expect:
          market: [Lead]
          p1: {hand: [Gold], coins: 0}
          p2: {hand: [Gold], coins: 0}
          p3: {hand: [], coins: 1}
          seen_by: {p3: {log: [The card that p3 chose is no longer there]}}

  - name: two blind picks from one hand take different cards
    given: {p1: {hand: [Mug]}, p3: {hand: [Gold, Lead]}}
    steps:
      - p1: cast Mug
      - p1: take p3.hand.1
      - p2: take p3.hand.1
      - expect: {p3: {hand: []}}

  - name: searches shuffle before any arm runs, and each seat goes on knowing what it found
    given: {deck: [Poll, Gold, Lead, Mug], p1: {hand: [Dig]}}
    steps:
      - p1: cast Dig
      - p1: find Gold
      - expect: {choices: [find Gold, find Lead], deck: [Poll, Gold, Lead, Mug]}
      - p2: find Lead
      - expect:
          seen_by:
            p1: {deck: [unseen, Gold, unseen, unseen]}
            p2: {deck: [Lead, unseen, unseen, unseen]}

  - name: seats may answer in any order, and the arms still run in the list's
    given: {market: [Gold, Lead], p1: {hand: [Grab]}}
    steps:
      - p1: cast Grab
      - p3: take Gold
      - expect: {asks: p1, market: [Gold, Lead]}
      - p2: take Gold
      - p1: take Lead
      - expect: {p1: {hand: [Lead]}, p2: {hand: [Gold]}, p3: {hand: [], coins: 1}}

  - name: with no seat to ask, nothing runs
    given: {p1: {hand: [Nobody]}}
    steps:
      - p1: cast Nobody
      - expect: {trail: [3]}

  - name: an automatic seat takes its first choice
    given: {p1: {hand: [Dummy Run]}}
    steps:
      - p1: cast Dummy Run
      - expect: {trail: []}
      - p1: pick 5
      - expect: {trail: [4, 5]}

  - name: an arm may ask again and have loops of its own
    given: {p1: {hand: [Rounds]}}
    steps:
      - p1: cast Rounds
      - p1: again
      - p2: count
      - p1: pick 2
      - p2: pick 1
      - expect: {trail: [2, 1, 7, 0]}

  - name: "`return` drops the arms that have yet to run"
    given: {p1: {hand: [Rounds]}}
    steps:
      - p1: cast Rounds
      - p1: stop
      - p2: count
      - expect: {trail: [], asks: p1}

  - name: a cost is impossible if one seat has no choice
    given: {p1: {hand: [Tithe], field: [Gold]}}
    steps:
      - expect: {choices: [done]}

  - name: a cost is possible if every seat has a choice
    given: {p1: {hand: [Tithe], field: [Gold]}, p2: {field: [Lead]}}
    steps:
      - p1: cast Tithe
      - p1: give Gold
      - p2: give Lead
      - expect: {bin: [Gold, Lead, Tithe], trail: [1]}

  - name: "`forbid` and `offer in` apply to each seat"
    given: {p1: {hand: [Poll], field: [Whip]}}
    steps:
      - p1: cast Poll
      - expect: {choices: [aye, nay, bribe 5, bribe 6]}
      - p1: bribe 6
      - expect: {choices: [aye], p1: {coins: 0}}
      - p2: aye
      - expect: {trail: [1], p1: {coins: 6}}

  - name: a card's offer that works once a turn goes to the first seat that chose it
    given: {p1: {hand: [Levy], field: [Loophole]}}
    steps:
      - p1: cast Levy
      - p1: give
      - p2: dodge
      - p3: dodge
      - expect:
          trail: [1, 2]
          p2: {coins: 1}
          p3: {coins: 0}
          seen_by: {p3: {log: [The offer that p3 chose has already been taken]}}

  - name: an offer that stands alone works once a turn for each seat
    given: {p1: {hand: [Levy, Levy]}}
    steps:
      - p1: cast Levy
      - p1: plead
      - p2: plead
      - p3: give
      - expect: {p1: {coins: 2}, p2: {coins: 2}}
      - p1: cast Levy
      - expect: {choices: [give]}

  - name: "`each` is still a name and a function"
    given: {p1: {hand: [Each]}}
    steps:
      - p1: cast Each
      - p2: go
      - p2: go
      - p1: go
      - expect: {trail: [1, 6], p1: {coins: 1}}
