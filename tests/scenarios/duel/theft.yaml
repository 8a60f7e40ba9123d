# Cards that one seat owns and another controls.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a stolen creature fights for the thief, for good
    given: {p1: {hand: [Better Offer]}, p2: {field: [Toll Troll]}}
    steps:
      - p1: cast Better Offer
      - expect: {choices: [target Toll Troll]}
      - p1: target Toll Troll
      - p1: done
      - expect: {asks: p2, choices: [done]}
      - p2: done
      - p1: attack Toll Troll
      - expect: {p1: {army: [Toll Troll]}, p2: {life: 9, army: []}}

  - name: a stolen creature triggers for the thief, and dies into its owner's graveyard
    given: {p1: {hand: [Better Offer, Spark]}, p2: {field: [Candle Moth]}}
    steps:
      - p1: cast Better Offer
      - p1: target Candle Moth
      - p1: pass
      - p1: cast Spark
      - p1: target Candle Moth
      - expect: {p1: {hand: [Walking Barn]}, p2: {hand: [], graveyard: [Candle Moth]}}

  - name: a stolen banner changes sides, and what it held up dies
    given:
      p1: {hand: [Better Offer], field: [Bramble Hound]}
      p2: {field: [Banner Badger, {card: Bramble Hound, wounds: 2}]}
    steps:
      - p1: cast Better Offer
      - p1: target Banner Badger
      - p1: attack Bramble Hound
      - expect: {p2: {life: 9, graveyard: [Bramble Hound]}}

  - name: a borrowed creature attacks at once, and goes back as the turn ends
    given: {p1: {hand: [Lend Me That]}, p2: {field: [{card: Walking Barn, tired: true}]}}
    steps:
      - p1: cast Lend Me That
      - p1: target Walking Barn
      - p1: attack Walking Barn
      - expect: {p1: {army: [Walking Barn]}, p2: {life: 7, army: []}}
      - p1: done
      - expect: {p1: {army: []}, offers: [attack Walking Barn]}

  - name: a borrowed creature goes back to the thief that it was borrowed from
    given:
      p1: {hand: [Better Offer]}
      p2: {hand: [Lend Me That], field: [Walking Barn], mana_income: 2}
    steps:
      - p1: cast Better Offer
      - p1: target Walking Barn
      - p1: done
      - p2: cast Lend Me That
      - p2: target Walking Barn
      - p2: done
      - expect: {p1: {army: [Walking Barn]}, p2: {army: []}}

  - name: Trapdoor returns a stolen creature to its owner
    given: {p1: {hand: [Better Offer]}, p2: {hand: [Trapdoor], field: [Walking Barn]}}
    steps:
      - p1: cast Better Offer
      - p1: target Walking Barn
      - p2: pass
      - p1: attack Walking Barn
      - p2: cast Trapdoor
      - p2: target Walking Barn
      - expect: {p1: {army: []}, p2: {life: 12, army: [Walking Barn]}}

  - name: a spell taken from a hand works for the thief, and goes to its owner's graveyard
    given: {p1: {hand: [Sticky Fingers]}, p2: {hand: [Light Reading]}}
    steps:
      - p1: cast Sticky Fingers
      - p1: target p2
      - p1: cast Light Reading
      - expect:
          p1: {hand: [Walking Barn, Walking Barn], graveyard: [Sticky Fingers]}
          p2: {hand: [], graveyard: [Light Reading]}

  - name: a creature taken from a hand is shooed back to its owner's
    given: {p1: {hand: [Sticky Fingers, Shoo]}, p2: {hand: [Bramble Hound]}}
    steps:
      - p1: cast Sticky Fingers
      - p1: target p2
      - p1: cast Bramble Hound
      - expect: {p1: {field: [Bramble Hound]}}
      - p1: cast Shoo
      - p1: target Bramble Hound
      - expect: {p1: {hand: []}, p2: {hand: [Bramble Hound]}}

  - name: an empty hand has nothing to take
    given: {p1: {hand: [Sticky Fingers]}}
    steps:
      - p1: cast Sticky Fingers
      - p1: target p2
      - expect: {p1: {hand: []}, log: [p1 takes nothing from p2]}
