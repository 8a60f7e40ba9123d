# Targets that have gone, or changed, by the time a spell resolves.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a spell with nothing to aim at cannot be cast
    given: {p1: {hand: [Shoo, Better Offer, Spark]}}
    steps:
      - expect: {choices: [cast Spark, done]}

  - name: a spell misses a creature that went back to the hand
    given: {p1: {hand: [Spark]}, p2: {hand: [Shoo], field: [Bramble Hound]}}
    steps:
      - p1: cast Spark
      - p1: target Bramble Hound
      - p2: cast Shoo
      - p2: target Bramble Hound
      - expect:
          p1: {graveyard: [Spark]}
          p2: {life: 12, hand: [Bramble Hound], graveyard: [Shoo]}
          log: [Spark misses]

  - name: a creature that left and came back is not the one aimed at
    given: {p1: {hand: [Spark]}, p2: {hand: [Trapdoor], field: [Bramble Hound]}}
    steps:
      - p1: cast Spark
      - p1: target Bramble Hound
      - p2: cast Trapdoor
      - p2: target Bramble Hound
      - expect: {p2: {field: [{card: Bramble Hound, wounds: 0}]}, log: [Spark misses]}

  - name: a spell does not turn to another copy of its target
    given: {p1: {hand: [Better Offer]}, p2: {hand: [Spark], field: [Bramble Hound, Bramble Hound]}}
    steps:
      - p1: cast Better Offer
      - p1: target p2.field.1
      - p2: cast Spark
      - p2: target p2.field.1
      - expect: {p1: {army: []}, p2: {army: [Bramble Hound]}, log: [Better Offer misses]}

  - name: two copies of a spell on the stack each keep their own target
    given: {p1: {hand: [Spark, Spark]}, p2: {field: [Bramble Hound]}}
    steps:
      - p1: cast Spark
      - p1: target Bramble Hound
      - p1: cast Spark
      - p1: target p2
      - expect: {p2: {life: 10, graveyard: [Bramble Hound]}}

  - name: one death makes every spell under it miss
    given:
      p1: {hand: [Lend Me That, Wilt, Shoo, Trapdoor, Second Helping], mana: 9}
      p2: {hand: [Spark], field: [Bramble Hound]}
    steps:
      - p1: cast Lend Me That
      - p1: target Bramble Hound
      - p1: cast Wilt
      - p1: target Bramble Hound
      - p1: cast Shoo
      - p1: target Bramble Hound
      - p1: cast Trapdoor
      - p1: target Bramble Hound
      - p1: cast Second Helping
      - p1: target Bramble Hound
      - p2: cast Spark
      - p2: target Bramble Hound
      - expect:
          creatures: []
          p2: {hand: [], graveyard: [Bramble Hound, Spark]}
          log: [Second Helping misses, Trapdoor misses, Shoo misses, Wilt misses, Lend Me That misses]

  - name: an attacker that left and came back is out of the fight
    given: {p1: {field: [Walking Barn]}, p2: {hand: [Trapdoor]}}
    steps:
      - p1: attack Walking Barn
      - p2: cast Trapdoor
      - p2: target Walking Barn
      - expect: {p1: {field: [Walking Barn]}, p2: {life: 12}, choices: [done]}

  - name: an attack stays blocked when its blocker has gone
    given: {p1: {field: [Walking Barn]}, p2: {hand: [Shoo], field: [Bramble Hound]}}
    steps:
      - p1: attack Walking Barn
      - p2: block Bramble Hound
      - p2: cast Shoo
      - p2: target Bramble Hound
      - expect: {p1: {field: [{card: Walking Barn, wounds: 0}]}, p2: {life: 12}}
