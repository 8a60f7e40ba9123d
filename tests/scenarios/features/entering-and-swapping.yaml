cards: [entering-and-swapping.tale, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9, S9, S9, S9, S9, S9, S9]
  discards: []
  p1: {character: Idler, hand: [Meddle], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: a card enters play once when it is played, and once when it is created
    given: {p1: {hand: [Greeter, Meddle]}}
    steps:
      - p1: play Greeter
      - p1: play Meddle
      - p1: summon
      - expect: {p1: {hand: [S1, S2]}}

  - name: a packed card enters play when it is opened, and not when it is turned up again
    given: {p1: {hand: [Meddle, Meddle, Meddle, Bell]}}
    steps:
      - p1: play Meddle
      - p1: hide Bell
      - expect: {p1: {hold: [{card: (Bell), greetings: 0}]}}
      - p1: play Meddle
      - p1: open Bell
      - p1: play Meddle
      - p1: turn Bell
      - expect: {p1: {hold: [{card: Bell, greetings: 1}]}}

  - name: a card that changes seats does not enter play again
    given: {p2: {chain: [Greeter]}}
    steps:
      - p1: play Meddle
      - p1: poach Greeter
      - expect: {p1: {chain: [Greeter], hand: []}}

  - name: the cards played include the one that resolves, and are counted afresh each turn
    given: {p1: {hand: [Blue Extra, Meddle]}}
    steps:
      - p1: play Blue Extra
      - p1: play Meddle
      - p1: count
      - expect: {p1: {hand: [S1, S2]}}
      - p1: done
      - expect: {p1: {played_this_turn: []}}

  - name: a swap of packed cargo shows neither, and a seat still knows the one that it packed
    given: {p1: {hold: [Box, (S8)]}, p2: {hold: [(S9), Box]}}
    steps:
      - p1: play Meddle
      - p1: swap S8
      - p1: with p2.hold.1
      - expect:
          p1: {hold: [Box, (S9)]}
          seen_by:
            p1: {p1: {hold: [Box, (unseen)]}, p2: {hold: [(S8), Box]}}
            p2: {p1: {hold: [Box, (S9)]}, p2: {hold: [(unseen), Box]}}

  - name: a card from the hand lies as the packed cargo did
    given: {p1: {hand: [Meddle, S8], hold: [(S9), Box]}}
    steps:
      - p1: play Meddle
      - p1: swap S8
      - p1: with S9
      - expect:
          p1: {hand: [S9], hold: [(S8), Box]}
          seen_by: {p2: {p1: {hand: [unseen], hold: [(unseen), Box]}}}

  - name: a card from the hand takes the top of the deck
    given: {deck: [S1, S2], p1: {hand: [Meddle, S8]}}
    steps:
      - p1: play Meddle
      - p1: swap S8
      - p1: with deck.1
      - expect: {deck: [S8, S2], p1: {hand: [S1]}}

  - name: two cards of one zone change places, in either order
    given: {p1: {hand: [Meddle, Meddle], hold: [Box, (S8), Trinket, (S9)]}}
    steps:
      - p1: play Meddle
      - p1: swap Box
      - p1: with S9
      - expect: {p1: {hold: [(S9), (S8), Trinket, Box]}}
      - p1: play Meddle
      - p1: swap Trinket
      - p1: with S9
      - expect: {p1: {hold: [Trinket, (S8), (S9), Box]}}

  - name: full chains have room for a swap
    given:
      p1: {chain: [Blue Extra, Kid Extra, Blue Extra, Blue Extra]}
      p2: {chain: [Blue Extra, Blue Extra, Red Extra, Blue Extra]}
    steps:
      - p1: play Meddle
      - p1: swap Kid Extra
      - p1: with Red Extra
      - expect:
          offers: [done]
          p1: {chain: [Blue Extra, Red Extra, Blue Extra, Blue Extra]}
          p2: {chain: [Blue Extra, Blue Extra, Kid Extra, Blue Extra]}
