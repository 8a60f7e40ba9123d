ruleset: duel
cards: [duel.tale]
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
scenarios:
  - name: setting, then adding, then the rest, on each seat's turn
    given: {p1: {field: [Doubler, Shrink Ray]}, p2: {field: [Banner Badger, Bramble Hound]}}
    steps:
      - expect: {hound_power: 4}
      - p1: done
      - expect: {hound_power: 4}
  - name: the newer of two cards that set a value wins, on each seat's turn
    given: {p1: {hand: [Shrink Ray]}, p2: {field: [Bramble Hound, Giant Ray]}}
    steps:
      - expect: {hound_power: 6}
      - p1: cast Shrink Ray
      - expect: {hound_power: 1}
      - p1: done
      - expect: {hound_power: 1}
  - name: an effect that sets a value comes before an older bonus, and yields to a newer card
    given: {p1: {hand: [Humble, Giant Ray], field: [Banner Badger, Bramble Hound]}}
    steps:
      - p1: cast Humble
      - expect: {hound_power: 1}
      - p1: cast Giant Ray
      - expect: {hound_power: 7}
  - name: cards out of play take their stages too
    given: {p1: {hand: [Lurker], graveyard: [Shade], field: [Doubler, Bramble Hound]}}
    steps:
      - expect: {hound_power: 10}
