ruleset: toy.tale
cards: [probes.tale]
scenarios:
  - name: a replacement never applies to what it does itself
    given: {p1: {hand: [Earn], field: [Doubler]}}
    steps:
      - p1: cast Earn
      - expect: {p1: {coins: 2}}

  - name: each of two replacements applies once, and the caller gets the last result
    given: {p1: {hand: [Counted], field: [Doubler, Doubler]}}
    steps:
      - p1: cast Counted
      - expect: {p1: {coins: 12}, trail: [12]}

  - name: a replaced event fires no triggers, though its replacement does
    given: {p1: {hand: [Earn], field: [Watcher, Doubler]}}
    steps:
      - p1: cast Earn
      - expect: {trail: [100, 202]}

  - name: a replacement may pause and then let the event go ahead
    given: {p1: {hand: [Earn, Earn], field: [Wrapper]}}
    steps:
      - p1: cast Earn
      - p1: yes
      - p1: cast Earn
      - p1: no
      - expect: {trail: [1, 2, 1, 2], p1: {coins: 1}}

  - name: triggers go in priority order from the active seat
    players: 3
    given:
      turn: p2
      p1: {field: [Seat Marker]}
      p2: {hand: [Earn], field: [Seat Marker]}
      p3: {field: [Seat Marker]}
    steps:
      - p2: cast Earn
      - expect: {trail: [2, 3, 1]}

  - name: a card removed by an earlier trigger does not fire
    given: {p1: {hand: [Earn], field: [Bully]}, p2: {field: [Seat Marker]}}
    steps:
      - p1: cast Earn
      - expect: {trail: [], bin: [Seat Marker, Earn]}

  - name: modifiers apply in the order of their cards, and bounds last
    given:
      p1: {field: [Pebble, Plus Two, Times Five, Minus Nine]}
      p2: {field: [Pebble, Minus Nine, Times Five, Plus Two]}
    steps:
      - expect: {p1: {power: 6}, p2: {power: 0}}

  - name: a face-down card and a card in hand do nothing
    given: {p1: {hand: [Plus Two], field: [(Plus Two)]}}
    steps:
      - expect: {p1: {power: 0}}

  - name: once a turn is counted for each card, and resets on every seat's turn
    given: {p1: {hand: [Earn, Earn], field: [Once, Once]}, p2: {hand: [Earn]}}
    steps:
      - p1: cast Earn
      - p1: cast Earn
      - expect: {trail: [7, 7]}
      - p1: done
      - p2: cast Earn
      - expect: {trail: [7, 7, 7, 7]}

  - name: a card that is switched off neither modifies nor triggers
    given: {p1: {hand: [Mute, Mute, Earn], field: [Plus Two, Once]}}
    steps:
      - p1: cast Mute
      - p1: mute Plus Two
      - p1: cast Mute
      - p1: mute Once
      - p1: cast Earn
      - expect: {p1: {power: 0}, trail: []}
      - p1: done
      - expect: {p1: {power: 2}}

  - name: two copies of a card each offer their choice once
    given: {p1: {field: [Vendor, Vendor]}}
    steps:
      - expect: {choices: [done, buy 1, buy 2]}
      - p1: buy 2
      - p1: buy 1
      - expect: {choices: [done], p1: {coins: 3}}

  - name: forbid sees the seat asked, and the card or number
    given: {p1: {hand: [Earn, Counted], field: [Vendor]}, p2: {hand: [Earn], field: [Censor]}}
    steps:
      - expect: {choices: [cast Counted, done, buy 1]}
      - p1: done
      - expect: {choices: [cast Earn, done]}

  - name: a lasting effect modifies after the cards in play
    given: {p1: {hand: [Surge], field: [Times Five]}}
    steps:
      - p1: cast Surge
      - expect: {p1: {power: 7}}
