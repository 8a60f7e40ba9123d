cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Sealed Auction goes to the one highest bidder
    given: {p1: {hand: [Sealed Auction, S6]}, p2: {hand: [S7, S8, S9]}}
    steps:
      - p1: play Sealed Auction
      - expect: {choices: [bid 0, bid 1]}
      - p1: bid 1
      - p2: bid 2
      - p2: discard S7
      - p2: discard S8
      - expect: {p1: {hand: [S6], hold: []}, p2: {hand: [S9], hold: [(S1)]}}

  - name: Sealed Auction goes to nobody on a tie
    given: {p1: {hand: [Sealed Auction, S6]}, p2: {hand: [S7]}}
    steps:
      - p1: play Sealed Auction
      - p1: bid 1
      - p2: bid 1
      - expect: {asks: p1, p1: {hand: [S6], hold: []}, p2: {hand: [S7], hold: []}}

  - name: Town Meeting opens a cargo of the player with the most votes
    given: {p1: {hand: [Town Meeting], hold: [(S6)]}, p2: {hold: [(S7)]}}
    steps:
      - p1: play Town Meeting
      - p1: vote p1
      - p2: vote p1
      - p1: open S6
      - expect: {p1: {hold: []}, p2: {hold: [(S7)]}}

  - name: Town Meeting lets its player break a tie
    given: {p1: {hand: [Town Meeting], hold: [(S6)]}, p2: {hold: [(S7)]}}
    steps:
      - p1: play Town Meeting
      - p1: vote p2
      - p2: vote p1
      - expect: {asks: p1, choices: [vote p1, vote p2]}
      - p1: vote p2
      - p1: open S7
      - expect: {p1: {hold: [(S6)]}, p2: {hold: []}}

  - name: Customs Hunch takes every copy of the card named
    given: {p1: {hand: [Customs Hunch]}, p2: {hand: [Box, S6, Box]}}
    steps:
      - p1: play Customs Hunch
      - expect: {offers: [name Box, name Trinket]}
      - p1: name Box
      - p1: search p2
      - expect: {discards: [Box, Box, Customs Hunch], seen_by: {p1: {p2: {hand: [S6]}}}}

  - name: Full Throttle flies twice as far as the cards discarded
    given: {p1: {hand: [Full Throttle, S6, S7, S8], position: 3}}
    steps:
      - p1: play Full Throttle
      - expect: {choices: [discard S6, discard S7, discard S8]}
      - p1: discard S6, S8
      - expect: {p1: {hand: [S7]}, offers: [fly Walla Walla Bing Bang], not_offers: [fly Macadamia]}

  - name: Full Throttle needs a card to discard
    given: {p1: {hand: [Full Throttle]}}
    steps:
      - expect: {not_offers: [play Full Throttle]}

  - name: Fair Trade swaps two cards, and both draw
    given: {p1: {hand: [Fair Trade, S6]}, p2: {hand: [S7]}}
    steps:
      - p1: play Fair Trade
      - p1: approach p2
      - p1: offer S6
      - expect: {asks: p2, seen_by: {p2: {p1: {hand: [S6]}}}}
      - p2: give S7
      - expect: {p1: {hand: [S1, S7]}, p2: {hand: [S2, S6]}}

  - name: Fair Trade does nothing if it is declined
    given: {p1: {hand: [Fair Trade, S6]}, p2: {hand: [S7]}}
    steps:
      - p1: play Fair Trade
      - p1: approach p2
      - p1: offer S6
      - p2: pass
      - expect: {p1: {hand: [S6]}, p2: {hand: [S7]}}

  - name: Overtime buys a turn for three cards
    given: {p1: {hand: [Overtime, Overtime, S6, S7, S8, S9]}}
    steps:
      - p1: play Overtime
      - p1: discard S6, S7, S8
      - expect: {not_offers: [play Overtime]}
      - p1: done
      - expect: {turn: p1, turn_number: 2}

  - name: Crystal Ball takes one card and orders the rest
    given: {p1: {hand: [Crystal Ball]}}
    steps:
      - p1: play Crystal Ball
      - p1: take S2
      - p1: put S3, S1
      - expect: {p1: {hand: [S2]}, deck: [S3, S1, S4, S5]}

  - name: Musical Chairs passes a card each way at once
    given: {p1: {hand: [Musical Chairs, S6]}, p2: {hand: [S7, S8]}}
    steps:
      - p1: play Musical Chairs
      - p1: give S6
      - expect: {choices: [give S7, give S8]}
      - p2: give S7
      - expect: {p1: {hand: [S7]}, p2: {hand: [S6, S8]}}
