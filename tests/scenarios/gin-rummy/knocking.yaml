ruleset: gin-rummy
given:
  phase: discard
  opening: finished
  p1:
    hand: [Ace of Spades, 2 of Spades, 3 of Spades, King of Clubs, King of Diamonds, King of Hearts,
      Queen of Clubs, Queen of Diamonds, Queen of Hearts, 7 of Hearts, 9 of Clubs]
scenarios:
  - name: the other seat lays off on a set and twice on a run
    given:
      p2:
        hand: [4 of Spades, 5 of Spades, King of Spades, 2 of Clubs, 2 of Diamonds, 2 of Hearts,
          8 of Clubs, 9 of Diamonds, 10 of Hearts, Jack of Clubs]
    steps:
      - p1: knock
      - expect: {choices: [discard 7 of Hearts, discard 9 of Clubs]}
      - p1: discard 9 of Clubs
      - p1: meld Ace of Spades, 2 of Spades, 3 of Spades
      - p1: meld King of Clubs, King of Diamonds, King of Hearts
      - expect: {not_offers: [finish]}
      - p1: meld Queen of Clubs, Queen of Diamonds, Queen of Hearts
      - p1: finish
      - expect: {choices: [lay_off 4 of Spades, lay_off King of Spades, finish]}
      - p2: lay_off 4 of Spades
      - p2: lay_off 5 of Spades
      - p2: lay_off King of Spades
      - p2: finish
      - p2: meld 2 of Clubs, 2 of Diamonds, 2 of Hearts
      - p2: finish
      - expect: {winner: p1, scores: {p1: 30, p2: -30}}

  - name: gin allows no layoffs
    given:
      p1:
        hand: [Ace of Spades, 2 of Spades, 3 of Spades, 4 of Spades, King of Clubs,
          King of Diamonds, King of Hearts, Queen of Clubs, Queen of Diamonds, Queen of Hearts,
          9 of Clubs]
      p2:
        hand: [5 of Spades, King of Spades]
    steps:
      - p1: knock
      - p1: discard 9 of Clubs
      - p1: meld Ace of Spades, 2 of Spades, 3 of Spades, 4 of Spades
      - p1: meld King of Clubs, King of Diamonds, King of Hearts
      - p1: meld Queen of Clubs, Queen of Diamonds, Queen of Hearts
      - p1: finish
      - expect: {asks: p2, choices: [finish], log: [p2 reveals 5 of Spades and King of Spades]}
      - p2: finish
      - expect: {winner: p1, scores: {p1: 40}}

  - name: less deadwood than the knocker's is an undercut
    given:
      p2:
        hand: [2 of Clubs, 3 of Diamonds]
    steps:
      - p1: knock
      - p1: discard 9 of Clubs
      - p1: meld Ace of Spades, 2 of Spades, 3 of Spades
      - p1: meld King of Clubs, King of Diamonds, King of Hearts
      - p1: meld Queen of Clubs, Queen of Diamonds, Queen of Hearts
      - p1: finish
      - p2: finish
      - p2: finish
      - expect: {winner: p2, scores: {p2: 27}}

  - name: equal deadwood is a draw
    given:
      p2:
        hand: [4 of Clubs, 3 of Diamonds]
    steps:
      - p1: knock
      - p1: discard 9 of Clubs
      - p1: meld Ace of Spades, 2 of Spades, 3 of Spades
      - p1: meld King of Clubs, King of Diamonds, King of Hearts
      - p1: meld Queen of Clubs, Queen of Diamonds, Queen of Hearts
      - p1: finish
      - p2: finish
      - p2: finish
      - expect: {over: true, winner: nobody}

  - name: the knocker may not lay a meld that breaks up the ones it needs
    given:
      p1:
        hand: [6 of Spades, 7 of Spades, 8 of Spades, 6 of Clubs, 7 of Clubs, 8 of Clubs,
          8 of Diamonds, Ace of Clubs, Ace of Diamonds, Ace of Hearts, King of Hearts]
    steps:
      - p1: knock
      - p1: discard King of Hearts
      - expect: {offers: [meld 8 of Spades, meld 8 of Clubs], not_offers: [meld 8 of Diamonds]}

  - name: one of four of a rank goes to a run
    given:
      p1:
        hand: [5 of Clubs, 5 of Diamonds, 5 of Spades, 5 of Hearts, 6 of Hearts, 7 of Hearts,
          2 of Clubs, 9 of Diamonds, Jack of Spades, King of Clubs, King of Diamonds]
    steps:
      - expect: {p1: {loose_pips: 41}}
