ruleset: duel
cards: [features.tale]
given: {phase: main, p1: {hand: [], mana: 9}, p2: {hand: [], mana: 9}}
scenarios:
  - name: a creature is held until its jailer leaves
    given: {p1: {hand: [Jailer, Wrath]}, p2: {field: [Walking Barn]}}
    steps: [p1: cast Jailer, p1: target Walking Barn, p1: cast Wrath, expect: {p2: {field: [Walking Barn]}}]
  - name: a dead creature had the power of its attachment
    given: {p1: {hand: [Sword, Wrath], field: [Toad]}}
    steps: [p1: cast Sword, p1: target Toad, p1: cast Wrath, expect: {p2: {life: 7}}]
  - name: a token that has vanished is read as it last was
    given: {p1: {hand: [Wrath], field: [Banner Badger, Imp]}}
    steps: [p1: cast Wrath, expect: {p2: {life: 9}}]
  - name: a dead copy has the trigger and the power of its original
    given: {p1: {hand: [Clone, Wrath], field: [Toad]}}
    steps: [p1: cast Clone, p1: cast Wrath, expect: {p2: {life: 10}}]
