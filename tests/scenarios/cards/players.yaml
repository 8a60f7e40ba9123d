cards: fillers.tale
given:
  phase: roll
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 1, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Baloo flies up to 2 and ships on a 5
    given: {rolls: [5], p1: {character: Baloo, hand: [S1]}}
    steps:
      - expect: {offers: [fly Boomstone], not_offers: [fly Thembria]}
      - p1: fly Higher for Hire
      - p1: pack S1
      - expect: {p1: {position: 12, hold: [(S1)]}}

  - name: Baloo stays put and draws 2 on a 6
    given: {rolls: [6], p1: {character: Baloo}}
    steps:
      - expect: {turn: p2, p1: {position: 1, hand: [S1, S2]}}

  - name: Baloo is too strong for a 9 while the defender has cards
    given: {phase: play, p1: {character: Baloo, position: 6}, p2: {hand: [S9]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [concede]}

  - name: Don Karnage flies up to 2 and ships on a 4
    given: {rolls: [4], p1: {character: Don Karnage, hand: [S1]}}
    steps:
      - expect: {offers: [fly Boomstone], not_offers: [fly Thembria]}
      - p1: fly Higher for Hire
      - p1: pack S1
      - expect: {p1: {position: 12, hold: [(S1)]}}

  - name: Don Karnage flies up to 4 and does not ship on a 5
    given: {rolls: [5], p1: {character: Don Karnage, hand: [S1]}}
    steps:
      - expect: {offers: [fly Pirate Island], not_offers: [fly Khan Industries]}
      - p1: fly Higher for Hire
      - expect: {turn: p2, p1: {hold: []}}

  - name: Don Karnage steals open Cargo, and nothing else, by winning
    given:
      phase: play
      p1: {character: Don Karnage, position: 6}
      p2: {hold: [(Box), Trinket, Box]}
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {choices: [steal p2.hold.3]}
      - p1: steal p2.hold.3
      - expect: {p1: {hold: [Box]}, p2: {hold: [(Box), Trinket]}}

  - name: Kit Cloudkicker flies up to 3 and ships on a 5
    given: {rolls: [5], p1: {character: Kit Cloudkicker, hand: [S1]}}
    steps:
      - expect: {offers: [fly Thembria], not_offers: [fly Pirate Island]}
      - p1: fly Higher for Hire
      - p1: pack S1
      - expect: {p1: {position: 12, hold: [(S1)]}}

  - name: Kit Cloudkicker flies anywhere and does not ship on a 6
    given: {rolls: [6], p1: {character: Kit Cloudkicker, hand: [S1]}}
    steps:
      - expect: {offers: [fly Walla Walla Bing Bang]}
      - p1: fly Higher for Hire
      - expect: {turn: p2, p1: {hold: []}}

  - name: Kit Cloudkicker discards 3 to dodge a Pilot, once a turn
    given:
      phase: play
      p1: {hand: [Gunner, S9, S9]}
      p2: {character: Kit Cloudkicker, hand: [S1, S1, S1, S2, S2, S2]}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: defend
      - p2: cloudsurf
      - p2: discard S1
      - p2: discard S1
      - p2: discard S1
      - expect: {asks: p1, discards: [S1, S1, S1]}
      - p1: maneuver S9
      - expect: {asks: p2, choices: [concede]}

  - name: Kit Cloudkicker cannot dodge with too few cards
    given:
      phase: play
      deck: []
      p1: {hand: [Gunner]}
      p2: {character: Kit Cloudkicker, hand: [S1, S2]}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: defend
      - expect: {choices: [concede]}

  - name: Kit Cloudkicker cannot dodge a Player card's attack
    given: {phase: play, p2: {character: Kit Cloudkicker, hand: [S1, S2, S3]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [concede]}

  - name: Molly Cunningham flies up to 1 and ships on a 5
    given: {rolls: [5], p1: {character: Molly Cunningham, hand: [S1]}}
    steps:
      - expect: {offers: [fly Louie's Place], not_offers: [fly Boomstone]}
      - p1: fly Higher for Hire
      - p1: pack S1
      - expect: {p1: {position: 12, hold: [(S1)]}}

  - name: Molly Cunningham flies up to 3 and does not ship on a 6
    given: {rolls: [6], p1: {character: Molly Cunningham, hand: [S1]}}
    steps:
      - expect: {offers: [fly Thembria], not_offers: [fly Pirate Island]}
      - p1: fly Higher for Hire
      - expect: {turn: p2, p1: {hold: []}}

  - name: Molly Cunningham draws for her own bluff, and for no other opened card
    given:
      phase: play
      p1: {hand: [Claws for Alarm, Claws for Alarm], hold: [(S9), (S8)]}
      p2: {character: Molly Cunningham, hold: [(S7), (Box)]}
    steps:
      - p1: play Claws for Alarm
      - p1: open p1.hold.1
      - p1: open p2.hold.2
      - expect: {p2: {hand: []}}
      - p1: play Claws for Alarm
      - p1: open p2.hold.1
      - expect: {p2: {hand: [S1, S2]}}
