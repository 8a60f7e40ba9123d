ruleset: market
scenarios:
  - name: each seat starts with seven Pennies and three Turnip Patches
    given:
      phase: set_up
      shuffles:
        - [Crown, Cat, Manor, Sieve, Stall]
        - [Penny, Penny, Penny, Penny, Penny, Penny, Penny]
    steps:
      - expect:
          market: [Crown, Cat, Manor, Sieve, Stall]
          p1:
            hand: [Penny, Penny, Penny, Penny, Penny]
            deck: [Penny, Penny, Turnip Patch, Turnip Patch, Turnip Patch]
          scores: {p1: 3, p2: 3}

  - name: coins buy cards, which are discarded with the hand and shuffled into the next deck
    options: {market_size: 3}
    given:
      market: [Shilling, Cottage, Manor]
      supply: [Sieve, Cat]
      p1: {hand: [Penny, Crown, Turnip Patch], deck: [Shilling]}
    steps:
      - expect: {choices: [cash_in, play Penny, play Crown, done]}
      - p1: cash_in
      - expect: {p1: {coins: 4}, choices: [buy Shilling, buy Cottage, done]}
      - p1: buy Cottage
      - expect: {market: [Shilling, Manor], p1: {coins: 0, discards: [Cottage]}}
      - p1: done
      - expect:
          turn: p2
          market: [Shilling, Manor, Sieve]
          trash: []
          p1: {hand: [Shilling, Penny, Crown, Turnip Patch, Cottage], deck: [], discards: []}

  - name: a turn with no purchase trashes the oldest card for sale, and its coins are lost
    options: {market_size: 2}
    given:
      market: [Shilling, Cottage]
      supply: [Sieve, Cat]
      p1: {hand: [Penny], deck: []}
    steps:
      - p1: play Penny
      - p1: done
      - expect: {market: [Cottage, Sieve], trash: [Shilling], p1: {coins: 0, hand: [Penny]}}

  - name: the round is finished once the supply is empty, and points count wherever they lie
    given:
      market: [Shilling]
      supply: [Sieve]
      p1: {hand: [Cottage], deck: [], yard: [Stall]}
      p2: {hand: [Manor], deck: [Rat], discards: [Cat]}
    steps:
      - p1: done
      - expect: {supply: [], over: false}
      - p2: done
      - expect: {winner: p2, scores: {p1: 4, p2: 6}}

  - name: a tie is shared
    players: 3
    given:
      turn: p3
      market: []
      supply: []
      p1: {hand: [], deck: []}
    steps:
      - p3: done
      - expect: {winners: [p2, p3], trash: []}

  - name: the evaluation counts ten for a point, once nothing more will come up for sale
    given:
      supply: []
      p1: {hand: [Manor], deck: []}
      p2: {hand: [Cottage], deck: [Crown]}
    steps:
      - expect: {p1: {evaluation: 30}, p2: {evaluation: -30}}
