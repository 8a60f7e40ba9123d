# Creatures that die together, and seats that lose together.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: an attacker and its blocker kill each other, and both trigger
    given: {p1: {field: [Candle Moth]}, p2: {field: [Powder Imp]}}
    steps:
      - p1: attack Candle Moth
      - p2: block Powder Imp
      - expect:
          p1: {life: 10, hand: [Walking Barn], graveyard: [Candle Moth]}
          p2: {life: 10, hand: [], graveyard: [Powder Imp]}

  - name: creatures that die together each see all the deaths
    given:
      p1: {hand: [Chimney Fire], field: [Grave Robin, Candle Moth, Candle Moth]}
      p2: {field: [Bramble Hound, Grave Robin, Walking Barn]}
    steps:
      - p1: cast Chimney Fire
      - expect:
          p1: {life: 14, field: [], hand: [Walking Barn, Walking Barn]}
          p2: {life: 14, field: [Walking Barn]}

  - name: one death brings on a second wave, which the dead do not see
    given:
      p1: {hand: [Chimney Fire], field: [Grave Robin]}
      p2: {field: [Banner Badger, {card: Wall of Geese, wounds: 1}]}
    steps:
      - p1: cast Chimney Fire
      - expect: {p1: {life: 11}, p2: {graveyard: [Banner Badger, Wall of Geese]}}

  - name: a creature that is sent back to the hand does not die
    given: {p1: {hand: [Shoo], field: [Grave Robin]}, p2: {field: [Powder Imp]}}
    steps:
      - p1: cast Shoo
      - p1: target Powder Imp
      - expect: {p1: {life: 12}, p2: {life: 12, hand: [Powder Imp]}}

  - name: one spell beats both seats, and the game is drawn
    given: {p1: {life: 3, hand: [Chimney Fire]}, p2: {life: 1}}
    steps:
      - p1: cast Chimney Fire
      - expect: {over: true, winners: [], scores: {p1: 0, p2: 0}}

  - name: a death trigger beats both seats, with a spell still on the stack
    given: {p1: {life: 2, hand: [Spark]}, p2: {life: 2, hand: [Spark], field: [Powder Imp]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - p2: cast Spark
      - p2: target Powder Imp
      - expect: {over: true, winners: [], stack: [Spark]}

  - name: life gained from the same deaths saves a seat
    given: {p1: {life: 2, field: [Powder Imp]}, p2: {life: 2, field: [Grave Robin]}}
    steps:
      - p1: attack Powder Imp
      - p2: block Grave Robin
      - expect: {winner: p2, p2: {life: 2}}

  - name: a beaten seat loses before its creatures die
    given: {p1: {hand: [Chimney Fire]}, p2: {life: 3, field: [Grave Robin]}}
    steps:
      - p1: cast Chimney Fire
      - expect: {winner: p1, scores: {p1: 1, p2: 0}}

  - name: the answer resolves first, and wins the race
    given: {p1: {life: 2, hand: [Spark]}, p2: {life: 2, hand: [Spark]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - p2: cast Spark
      - p2: target p1
      - expect: {winner: p2, p2: {life: 2}}

  - name: a seat that cannot draw loses
    given: {p2: {deck: []}}
    steps:
      - p1: done
      - expect: {winner: p1, log: [no card left to draw]}
