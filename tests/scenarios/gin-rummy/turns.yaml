ruleset: gin-rummy
given:
  discards: [9 of Clubs]
  stock: [Jack of Spades, 10 of Spades, 9 of Spades, 8 of Spades]
  p1:
    hand: [Ace of Spades, 2 of Spades, 3 of Spades, King of Clubs, King of Diamonds, King of Hearts,
      Queen of Clubs, Queen of Diamonds, 7 of Hearts, 5 of Diamonds]
  p2:
    hand: [4 of Spades, 5 of Spades, 6 of Spades, 2 of Clubs, 4 of Diamonds, 6 of Hearts,
      8 of Clubs, 9 of Diamonds, 10 of Hearts, Jack of Clubs]
scenarios:
  - name: when both pass the first upcard, p1 must draw from the stock
    steps:
      - expect: {choices: [take 9 of Clubs, pass]}
      - p1: pass
      - p2: pass
      - expect: {choices: [draw]}
      - p1: draw
      - expect:
          not_offers: [knock]
          seen_by: {p2: {log: [p1 draws a card from the stock]}}
      - p1: discard 7 of Hearts
      - expect: {asks: p2, choices: [take 7 of Hearts, draw], discards: [9 of Clubs, 7 of Hearts]}

  - name: the deal is drawn when both seats put the upcard back
    steps:
      - p1: take 9 of Clubs
      - p1: discard 9 of Clubs
      - p2: take 9 of Clubs
      - p2: discard 9 of Clubs
      - expect: {over: true, winner: nobody, log: [both seats put the upcard back]}

  - name: the fiftieth upcard draws the deal
    given: {opening: finished, upcards_taken: 49}
    steps:
      - p1: take 9 of Clubs
      - expect: {over: true, winner: nobody}

  - name: a seat that cannot knock at the wall must pass
    given: {opening: finished, stock: [Jack of Spades, 10 of Spades]}
    steps:
      - expect: {choices: [pass]}
      - p1: pass
      - expect: {over: true, scores: {p1: 0, p2: 0}}

  - name: a knock at the wall takes the upcard
    given: {opening: finished, stock: [Jack of Spades, 10 of Spades], discards: [Queen of Hearts]}
    steps:
      - p1: knock
      - expect: {discards: [], choices: [discard 7 of Hearts, discard 5 of Diamonds]}

  - name: the bots prefer melds, and then cards that are close to one
    steps:
      - expect: {p1: {burden: 108}, p2: {burden: 196, evaluation: -88}}
