ruleset: duel
cards: [duel.tale]
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
scenarios:
  - name: an effect lasts through turns while its source stays, and hears it die
    given: {p1: {hand: [Patron], field: [Bramble Hound]}, p2: {hand: [Spark]}}
    steps:
      - p1: cast Patron
      - p2: pass
      - p1: done
      - expect: {hound_power: 4}
      - p2: cast Spark
      - p2: target Patron
      - expect: {hound_power: 2, trail: [1]}
  - name: it does not come back with its source
    given: {p1: {hand: [Patron, Trapdoor], field: [Bramble Hound]}}
    steps:
      - p1: cast Patron
      - p1: pass
      - p1: cast Trapdoor
      - p1: target Patron
      - expect: {hound_power: 4}
  - name: it never begins if its source has already gone
    options: {answer_triggers: true}
    given: {p1: {hand: [Patron], field: [Bramble Hound]}, p2: {hand: [Shoo]}}
    steps:
      - p1: cast Patron
      - p2: pass
      - p2: cast Shoo
      - p2: target Patron
      - expect: {hound_power: 2}
  - name: nor for a card that is not in play
    given: {p1: {hand: [Ward], field: [Bramble Hound], graveyard: [Patron]}}
    steps:
      - p1: cast Ward
      - expect: {hound_power: 2}
  - name: a delayed effect runs as its card leaves, and reads it as it last was
    given: {p1: {hand: [Kidnapper, Shoo], field: [Banner Badger]}, p2: {field: [Bramble Hound]}}
    steps:
      - p1: cast Kidnapper
      - p1: pass
      - expect: {p2: {army: []}}
      - p1: cast Shoo
      - p1: target Kidnapper
      - expect: {p2: {army: [Bramble Hound]}, trail: [2]}
