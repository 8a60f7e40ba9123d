cards: fillers.tale
given:
  phase: roll
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Hauler, position: 12, hand: [S9], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Louie's Place draws a card
    given: {p1: {position: 2}}
    steps:
      - p1: pack S9
      - expect: {p1: {hand: [S1]}}

  - name: Boomstone may open a cargo
    given: {p1: {position: 3}, p2: {hold: [(S8)]}}
    steps:
      - p1: pack S9
      - p1: yes
      - p1: open p2.hold.1
      - expect: {p2: {hold: []}, discards: [S8]}

  - name: Boomstone never makes you open your own
    given: {p1: {position: 3}}
    steps:
      - p1: pack S9
      - p1: no
      - expect: {turn: p2, p1: {hold: [(S9)]}}

  - name: Pirate Island wrecks an opponent's open cargo
    given: {p1: {position: 5, hold: [Box]}, p2: {hold: [(S8), Box]}}
    steps:
      - p1: pack S9
      - expect: {choices: [wreck p2.hold.2, pass]}
      - p1: wreck p2.hold.2
      - expect: {p2: {hold: [(S8)]}}

  - name: Khan Industries gives an extra turn
    given: {p1: {position: 6}}
    steps:
      - p1: pack S9
      - expect: {turn: p1, phase: play}

  - name: Walla Walla Bing Bang orders the top 3 cards, unseen by others
    given: {p1: {position: 7}, p2: {hand: [S9, S9, S9, S9, S9]}}
    steps:
      - p1: pack S9
      - expect: {choices: [put S1, put S2, put S3]}
      - p1: put S3
      - p1: put S1
      - p1: put S2
      - expect:
          p2: {hand: [S9, S9, S9, S9, S9, S3]}
          seen_by:
            p1: {deck: [S1, S2, unseen, unseen, unseen, unseen, unseen, unseen]}
            p2: {deck: [unseen, unseen, unseen, unseen, unseen, unseen, unseen, unseen]}

  - name: Macadamia takes back a discarded Cargo
    given: {discards: [Trinket, Box], p1: {position: 8}}
    steps:
      - p1: pack S9
      - expect: {choices: [take Box]}
      - p1: take Box
      - expect: {p1: {hand: [Box]}}

  - name: Panda-La searches the deck for any card
    given: {p1: {position: 10}}
    steps:
      - p1: pack S9
      - p1: take S8
      - expect: {p1: {hand: [S8]}}

  - name: Ghafia draws 3
    given: {p1: {position: 11}}
    steps:
      - p1: pack S9
      - expect: {p1: {hand: [S1, S2, S3]}}
