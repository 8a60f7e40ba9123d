cards: [storm, ../cards/fillers.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Tourist, position: 3, hand: [], chain: [], hold: []}
scenarios:
  - name: Typhoon shortens everyone's RANGE and flights
    given: {p1: {hand: [Typhoon]}, p2: {character: Idler, hand: []}}
    steps:
      - p1: play Typhoon
      - expect: {sky: [Typhoon], p2: {range: 5}}
      - p1: done
      - expect: {choices: [fly Louie's Place, fly Thembria]}

  - name: Tailwind replaces Typhoon, and lengthens flights
    given: {sky: [Typhoon], p1: {hand: [Tailwind]}, p2: {character: Idler, hand: []}}
    steps:
      - p1: play Tailwind
      - expect: {sky: [Tailwind], discards: [Typhoon], p2: {range: 6}}
      - p1: done
      - expect: {offers: [fly Walla Walla Bing Bang], not_offers: [fly Macadamia]}

  - name: Weather can be played in solitaire
    ruleset: solitaire
    given: {p1: {hand: [Typhoon, Top Up]}}
    steps:
      - expect: {not_offers: [play Top Up]}
      - p1: play Typhoon
      - expect: {sky: [Typhoon]}
