ruleset: market
given:
  market: [Shilling, Cottage, Manor]
  p1: {deck: [Crown, Cottage, Shilling, Penny, Penny, Penny, Penny, Penny]}
  p2: {hand: [], deck: [Penny]}
scenarios:
  - name: Fat Goose is sold from the hand, and its point is lost
    given:
      p1: {hand: [Fat Goose], deck: []}
    steps:
      - expect: {scores: {p1: 1}}
      - p1: sell Fat Goose
      - expect: {trash: [Fat Goose], p1: {coins: 4}, scores: {p1: 0}}

  - name: Bonfire trashes up to two cards
    given:
      p1: {hand: [Bonfire, Penny, Penny, Turnip Patch]}
    steps:
      - p1: play Bonfire
      - p1: trash Penny, Turnip Patch
      - expect: {trash: [Penny, Turnip Patch], p1: {hand: [Penny], played: [Bonfire]}}

  - name: Sieve draws a card for each one discarded, and a discarded Rat is gone
    given:
      p1: {hand: [Sieve, Rat, Manor, Penny]}
    steps:
      - p1: play Sieve
      - p1: discard Rat, Manor, done
      - expect: {p1: {coins: 1, hand: [Penny, Crown, Cottage], discards: [Manor]}}

  - name: Pedlar does two different things, and can trash what it drew
    given:
      p1: {hand: [Pedlar]}
    steps:
      - p1: play Pedlar
      - p1: draw
      - expect: {choices: [coins, trash Crown]}
      - p1: trash Crown
      - expect: {trash: [Crown], p1: {coins: 0, hand: []}}

  - name: Almanac picks two of the top three
    given:
      p1: {hand: [Almanac]}
    steps:
      - p1: play Almanac
      - p1: put Shilling, Crown, Cottage
      - expect: {p1: {hand: [Shilling, Crown]}}

  - name: Larder keeps a card in secret, even if the Larder is shuffled away meanwhile
    given:
      p1: {hand: [Larder, Penny], deck: [Manor]}
    steps:
      - p1: play Larder
      - p1: keep Manor
      - p1: done
      - expect:
          p1: {hand: [Larder, Penny]}
          scores: {p1: 6}
          seen_by: {p2: {p1: {aside: [(unseen)]}}}
      - p2: done
      - expect: {p1: {hand: [Larder, Penny, Manor], aside: []}}

  - name: Apprentice copies a played card, but not another Apprentice
    given:
      p1: {hand: [Apprentice, Apprentice, Shilling]}
    steps:
      - p1: play Shilling
      - p1: play Apprentice
      - p1: copy Shilling
      - expect: {p1: {coins: 4}}
      - p1: play Apprentice
      - expect: {choices: [copy Shilling]}

  - name: Town Meeting trashes the card with the most votes
    players: 3
    given:
      p1: {hand: [Town Meeting]}
    steps:
      - p1: play Town Meeting
      - p1: vote Shilling
      - p2: vote Manor
      - p3: vote Manor
      - expect: {trash: [Manor], market: [Shilling, Cottage], p1: {coins: 2}}

  - name: Cheesemonger gives a Rat to each opponent that shows no Cat
    players: 4
    given:
      p1: {hand: [Cheesemonger]}
      p3: {hand: [Cat], deck: []}
      p4: {hand: [Cat], deck: []}
    steps:
      - p1: play Cheesemonger
      - p3: "yes"
      - p4: "no"
      - expect:
          p1: {coins: 2}
          p2: {deck: [Rat, Penny]}
          p3: {deck: [], hand: [Cat]}
          p4: {deck: [Rat]}

  - name: Cat draws a card
    given:
      p1: {hand: [Cat]}
    steps:
      - p1: play Cat
      - expect: {p1: {hand: [Crown]}}

  - name: Stall pays from the next turn
    given:
      p1: {hand: [Stall]}
    steps:
      - p1: play Stall
      - expect: {p1: {coins: 0, yard: [Stall]}}
      - p1: done
      - p2: done
      - expect: {p1: {coins: 1}}

  - name: a Manor turns a Stall into a Shop, and costs less with a Surveyor's Office
    given:
      p1: {hand: [Pedlar, Crown], yard: [Stall, Surveyor's Office]}
    steps:
      - p1: play Pedlar
      - p1: coins
      - p1: draw
      - p1: play Crown
      - p1: buy Manor
      - expect: {p1: {coins: 0, yard: [Shop, Surveyor's Office]}}
      - p1: done
      - p2: done
      - expect: {p1: {coins: 2}}
