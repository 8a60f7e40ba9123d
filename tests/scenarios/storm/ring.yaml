cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Iron Vulture is a thirteenth Location
    given: {p1: {character: Tourist}}
    steps:
      - p1: done
      - p1: fly Iron Vulture
      - expect: {p1: {position: 13, location: Iron Vulture}}

  - name: Iron Vulture swaps with the next Location, and tokens go with theirs
    given: {p1: {character: Hauler, position: 13, hand: [Box]}, p2: {position: 14}}
    steps:
      - p1: done
      - p1: pack Box
      - expect:
          p1: {position: 14, location: Iron Vulture}
          p2: {position: 13, location: Wormhole Reef}

  - name: Wormhole Reef is next to the Location opposite, for flying
    given: {sky: [Typhoon], p1: {character: Tourist, position: 14}}
    steps:
      - p1: done
      - expect: {choices: [fly Iron Vulture, fly Cape Suzette Cliffs, fly Walla Walla Bing Bang]}

  - name: Wormhole Reef is next to the Location opposite, for RANGE
    given: {p1: {character: Molly Cunningham, position: 7}, p2: {position: 1}}
    steps:
      - expect: {p1: {range: 2}, offers: [attack p2]}

  - name: About Face reverses the turn order, and a second restores it
    players: 3
    given: {p1: {hand: [About Face]}, p3: {character: Idler, hand: [About Face]}}
    steps:
      - p1: play About Face
      - expect: {priority: [p1, p3, p2], p1: {opponents: [p3, p2], next_seat: p3}}
      - p1: done
      - expect: {turn: p3}
      - p3: play About Face
      - p3: done
      - expect: {turn: p1, priority: [p1, p2, p3]}
