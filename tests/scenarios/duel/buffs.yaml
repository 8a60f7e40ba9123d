# Changes to power and toughness, and when they end.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a boost in answer saves a creature, and ends with its wounds
    given: {p1: {hand: [Spark]}, p2: {hand: [Second Helping], field: [Bramble Hound]}}
    steps:
      - p1: cast Spark
      - p1: target Bramble Hound
      - p2: cast Second Helping
      - p2: target Bramble Hound
      - expect: {p2: {field: [{card: Bramble Hound, wounds: 2}]}}
      - p1: done
      - p2: attack Bramble Hound
      - expect: {p1: {life: 10}}

  - name: boosts add up with each other and with a banner, on one creature only
    given: {p1: {hand: [Second Helping, Second Helping], field: [Bramble Hound, Banner Badger]}}
    steps:
      - p1: cast Second Helping
      - p1: target Bramble Hound
      - p1: pass
      - p1: attack Bramble Hound
      - p1: cast Second Helping
      - p1: target Bramble Hound
      - expect: {p2: {life: 5}}
      - p1: attack Banner Badger
      - expect: {p2: {life: 3}}

  - name: a boost does not last into an extra turn
    given: {p1: {hand: [Second Helping, Thirteenth Hour], field: [Bramble Hound], mana: 7}}
    steps:
      - p1: cast Second Helping
      - p1: target Bramble Hound
      - p1: cast Thirteenth Hour
      - p1: done
      - p1: attack Bramble Hound
      - expect: {p2: {life: 10}}

  - name: a creature that leaves and comes back has lost its boost
    given: {p1: {hand: [Second Helping, Trapdoor, Chimney Fire], field: [Bramble Hound]}}
    steps:
      - p1: cast Second Helping
      - p1: target Bramble Hound
      - p1: pass
      - p1: cast Trapdoor
      - p1: target Bramble Hound
      - p1: cast Chimney Fire
      - expect: {p1: {field: []}}

  - name: Wilt lasts through the other seat's turn, and no longer
    given: {p1: {hand: [Wilt]}, p2: {field: [Walking Barn]}}
    steps:
      - p1: cast Wilt
      - p1: target Walking Barn
      - p1: done
      - p2: attack Walking Barn
      - expect: {p1: {life: 9}}
      - p2: done
      - p1: done
      - p2: attack Walking Barn
      - expect: {p1: {life: 4}}

  - name: Wilt lasts through the other seat's extra turn too
    given: {p1: {hand: [Wilt]}, p2: {hand: [Thirteenth Hour], field: [Walking Barn], mana_income: 6}}
    steps:
      - p1: cast Wilt
      - p1: target Walking Barn
      - p1: done
      - p2: cast Thirteenth Hour
      - p2: done
      - p2: attack Walking Barn
      - expect: {p1: {life: 9}}

  - name: a creature dies when the boost that held off Wilt ends
    given: {p1: {hand: [Wilt]}, p2: {hand: [Second Helping], field: [Bramble Hound]}}
    steps:
      - p1: cast Wilt
      - p1: target Bramble Hound
      - p2: cast Second Helping
      - p2: target Bramble Hound
      - expect: {p2: {field: [Bramble Hound]}}
      - p1: done
      - expect: {p2: {field: [], graveyard: [Bramble Hound, Second Helping]}}
