ruleset: toy.tale
cards: [probes.tale]
scenarios:
  - name: a seat follows a card that it has seen, until a shuffle
    given: {deck: [Rock, Pebble, Earn], p1: {hand: [Peek, Deal, Mix]}}
    steps:
      - p1: cast Peek
      - p1: cast Deal
      - expect:
          seen_by:
            p1: {deck: [Pebble, unseen], p2: {hand: [Rock]}}
            p2: {deck: [unseen, unseen], log: [p1 looks at 2 cards]}
      - p1: cast Mix
      - expect: {seen_by: {p1: {deck: [unseen, unseen], p2: {hand: [Rock]}}}}

  - name: a hidden move blurs what others knew of the hand
    given: {bin: [Rock], p1: {hand: [Hand Back, Bury, Pebble]}}
    steps:
      - p1: cast Hand Back
      - p1: cast Bury
      - expect: {seen_by: {p2: {p1: {hand: [Rock, unseen]}}}}
      - p1: bury Pebble
      - expect:
          seen_by:
            p1: {p1: {field: [(Pebble)]}}
            p2: {p1: {hand: [unseen], field: [(unseen)]}}

  - name: an unseen card is chosen by its place, and a bystander learns nothing
    players: 3
    given: {p1: {hand: [Snatch]}, p2: {hand: [Rock, Pebble]}}
    steps:
      - p1: cast Snatch
      - expect: {choices: [take p2.hand.1, take p2.hand.2]}
      - p1: take p2.hand.2
      - expect:
          seen_by:
            p2: {p1: {hand: [Pebble]}}
            p3: {p1: {hand: [unseen]}, log: [A card goes from p2's hand to p1's hand]}

  - name: picking by face from a hidden zone is a search, which shuffles before the card is placed
    given:
      deck: [Pebble, Rock, Earn, Rock]
      shuffles: [[Earn, Pebble]]
      p1: {hand: [Tutor]}
    steps:
      - p1: cast Tutor
      - expect: {choices: [find Rock]}
      - p1: find Rock
      - expect:
          deck: [Rock, Earn, Pebble, Rock]
          seen_by: {p1: {deck: [Rock, unseen, unseen, unseen]}}

  - name: rolls and picks can be scripted
    given: {deck: [Pebble, Rock], rolls: [5], picks: [30, Rock], p1: {hand: [Gamble]}}
    steps:
      - p1: cast Gamble
      - expect: {trail: [39]}
