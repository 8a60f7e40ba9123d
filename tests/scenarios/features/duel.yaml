ruleset: duel
cards: [duel.tale]
given:
  phase: main
  p1: {mana: 5, life: 12, hand: [], field: [], graveyard: []}
  p2: {mana: 0, life: 12, hand: [], field: [], graveyard: []}
scenarios:
  - name: the copier grows
    given: {p1: {field: [Mimic]}, p2: {field: [Oak]}}
    steps:
      - p1: mimic Oak
      - expect: {p1: {field: [{card: Mimic, rings: 1}]}, p2: {field: [{card: Oak, rings: 0}]}}

  - name: a token dies of its attachment, which hears of it and goes to its owner's graveyard
    given: {p1: {hand: [Sow, Blight]}}
    steps:
      - p1: cast Sow
      - p1: cast Blight
      - p1: target Sapling
      - expect: {p1: {field: [], attached: [], graveyard: [Sow, Blight], life: 14}}

  - name: a card in a hand can be a holder
    given: {p1: {hand: [Vault Key, Oak]}}
    steps:
      - p1: stash Oak
      - expect: {p1: {aside: [{card: (Oak), aside_with: Vault Key}]}}
      - p1: unstash Vault Key
      - expect: {p1: {aside: [], hand: [Vault Key, Oak]}}
