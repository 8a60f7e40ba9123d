ruleset: toy.tale
cards: [probes.tale]
scenarios:
  - name: each duration ends at its own boundary
    given: {p1: {hand: [Surge]}}
    steps:
      - p1: cast Surge
      - expect: {p1: {power: 7}}
      - p1: done
      - expect: {turn: p2, p1: {power: 3}}
      - p2: done
      - expect: {turn: p1, p1: {power: 2}}
      - p1: done
      - expect: {p1: {power: 0}}

  - name: another seat's extra turn does not end what lasts until your next
    given: {p1: {hand: [Surge]}, p2: {hand: [Again]}}
    steps:
      - p1: cast Surge
      - p1: done
      - p2: cast Again
      - p2: done
      - expect: {turn: p2, p1: {power: 3}}

  - name: after an extra turn the order goes on from where it was
    players: 3
    given: {p1: {hand: [Gift of Time]}}
    steps:
      - p1: cast Gift of Time
      - p1: done
      - p2: done
      - p2: done
      - expect: {turn: p3}

  - name: a missed turn is not a turn
    given: {p1: {hand: [Stall]}}
    steps:
      - p1: cast Stall
      - p1: done
      - p1: done
      - expect: {turn: p2, log: [p2 misses a turn]}

  - name: a delayed effect keeps the values it was made with, may pause, and runs once
    given: {p1: {hand: [Promise, Earn], coins: 2}}
    steps:
      - p1: cast Promise
      - p1: cast Earn
      - p1: done
      - p2: done
      - p1: yes
      - p1: done
      - p2: done
      - expect: {p1: {coins: 5}, choices: [done]}

  - name: an eliminated seat has no turns, and what waited for its next one ends
    players: 3
    given: {p1: {hand: [Resign]}}
    steps:
      - p1: cast Resign
      - expect: {p2: {power: 1}}
      - p1: done
      - expect: {p2: {power: 0, opponents: [p3]}}
      - p2: done
      - p3: done
      - expect: {turn: p2}

  - name: the extra turn gained last is taken first
    given: {p1: {hand: [Gift of Time, Again]}}
    steps:
      - p1: cast Gift of Time
      - p1: cast Again
      - p1: done
      - expect: {turn: p1}

  - name: missed turns add up
    given: {p1: {hand: [Stall, Stall]}}
    steps:
      - p1: cast Stall
      - p1: cast Stall
      - p1: done
      - p1: done
      - p1: done
      - expect: {turn: p2}

  - name: an effect that begins as a turn ends lasts until the next one does
    given: {p1: {hand: [Afterglow]}}
    steps:
      - p1: cast Afterglow
      - p1: done
      - expect: {turn: p2, p1: {power: 1}}
      - p2: done
      - expect: {p1: {power: 0}}
