# Mana, drawing, fights and extra turns.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a turn brings one more mana and a card
    given: {phase: start, p1: {mana: 0, mana_income: 2}}
    steps:
      - expect: {p1: {mana: 3, hand: [Walking Barn]}, choices: [done]}

  - name: mana stops growing at the limit, and the first turn has no draw
    given: {phase: start, turn_number: 0, p1: {mana_income: 6}}
    steps:
      - expect: {p1: {mana: 6, hand: []}}

  - name: a creature attacks from the turn after it arrives, and only once a turn
    given: {p1: {hand: [Bramble Hound], field: [Wall of Geese]}}
    steps:
      - p1: cast Bramble Hound
      - expect: {p1: {mana: 4}, choices: [done]}
      - p1: done
      - p2: done
      - p1: attack Bramble Hound
      - expect: {p2: {life: 10}, choices: [done]}

  - name: a creature that attacked cannot block, and rests in its own turn
    given: {p1: {field: [Bramble Hound]}, p2: {field: [Toll Troll]}}
    steps:
      - p1: attack Bramble Hound
      - p2: pass
      - p1: done
      - p2: attack Toll Troll
      - expect: {asks: p2, p1: {life: 9}, p2: {life: 10}}
      - p2: done
      - expect: {offers: [attack Bramble Hound]}

  - name: wounds add up within a turn, and heal at its end
    given: {p1: {field: [Bramble Hound, Candle Moth]}, p2: {field: [Wall of Geese]}}
    steps:
      - p1: attack Bramble Hound
      - p2: block Wall of Geese
      - p1: attack Candle Moth
      - p2: block Wall of Geese
      - expect: {p2: {life: 12, field: [{card: Wall of Geese, wounds: 3}]}}
      - p1: done
      - expect: {p2: {field: [{card: Wall of Geese, wounds: 0}]}}

  - name: Kettle Drake scalds an opponent's creature as it arrives
    given: {p1: {hand: [Kettle Drake], field: [Bramble Hound]}, p2: {field: [Candle Moth]}}
    steps:
      - p1: cast Kettle Drake
      - expect: {choices: [target Candle Moth]}
      - p1: target Candle Moth
      - expect: {p2: {graveyard: [Candle Moth], hand: [Walking Barn]}}

  - name: Toll Troll taxes only its opponents' Spells
    given:
      p1: {hand: [Light Reading, Bramble Hound]}
      p2: {hand: [Light Reading], field: [Toll Troll], mana_income: 1}
    steps:
      - p1: cast Light Reading
      - p1: cast Bramble Hound
      - expect: {p1: {mana: 1, hand: [Walking Barn, Walking Barn]}}
      - p1: done
      - p2: cast Light Reading
      - expect: {p2: {mana: 0}}

  - name: an extra turn is a whole turn, and then the order goes on
    given: {p1: {hand: [Thirteenth Hour], field: [Bramble Hound], mana_income: 6}}
    steps:
      - p1: attack Bramble Hound
      - p1: cast Thirteenth Hour
      - p1: done
      - expect: {turn: p1, p1: {mana: 6, hand: [Walking Barn]}}
      - p1: attack Bramble Hound
      - p1: done
      - expect: {turn: p2, p2: {life: 8}}

  - name: an extra turn can bring another
    given: {p1: {hand: [Thirteenth Hour, Thirteenth Hour], mana_income: 6}}
    steps:
      - p1: cast Thirteenth Hour
      - p1: done
      - p1: cast Thirteenth Hour
      - p1: done
      - p1: done
      - expect: {turn: p2, p1: {hand: [Walking Barn, Walking Barn]}}
