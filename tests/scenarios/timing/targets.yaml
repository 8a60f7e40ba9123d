ruleset: duel
cards: [duel.tale]
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
scenarios:
  - name: a spell that still has one target does what it can
    given: {p1: {hand: [Twin Bolt]}, p2: {hand: [Trapdoor], field: [Bramble Hound]}}
    steps:
      - p1: cast Twin Bolt
      - p1: target Bramble Hound
      - p1: target p2
      - p2: cast Trapdoor
      - p2: target Bramble Hound
      - expect: {trail: [1], hound_power: 2, p1: {army: []}, log: [p2 loses 1 life]}
  - name: and misses a seat that is out
    players: 3
    given: {p1: {hand: [Twin Bolt, Spark]}, p2: {life: 2}, p3: {hand: [], field: [Bramble Hound]}}
    steps:
      - p1: cast Twin Bolt
      - p1: target Bramble Hound
      - p1: target p2
      - p1: cast Spark
      - p1: target p2
      - expect: {trail: [1], hound_power: 3, p2: {life: 0}, log: [p2 is already out]}
  - name: a spell whose one target is out does nothing
    players: 3
    given: {p1: {hand: [Tithe, Spark]}, p2: {life: 2}, p3: {hand: []}}
    steps:
      - p1: cast Tithe
      - p1: target p2
      - p1: cast Spark
      - p1: target p2
      - expect: {trail: [], log: ["Tithe misses: p2 is already out"]}
  - name: a card that is chosen under another label is no target
    given: {p1: {hand: [Offering], field: [Bramble Hound]}, p2: {hand: [Shoo]}}
    steps:
      - p1: cast Offering
      - p1: pledge Bramble Hound
      - p2: cast Shoo
      - p2: target Bramble Hound
      - expect: {trail: [1]}
  - name: a list misses the one card that came back during a window
    given: {p1: {hand: [Volley]}, p2: {hand: [Trapdoor], field: [Walking Barn, Bramble Hound]}}
    steps:
      - p1: cast Volley
      - p2: pass
      - p2: cast Trapdoor
      - p2: target Bramble Hound
      - expect: {p2: {field: [{card: Walking Barn, wounds: 1}, {card: Bramble Hound, wounds: 0}]}}
  - name: so does a card file's own action
    given: {p1: {hand: [Long Shot]}, p2: {hand: [Trapdoor], field: [Bramble Hound]}}
    steps:
      - p1: cast Long Shot
      - p2: pass
      - p2: cast Trapdoor
      - p2: target Bramble Hound
      - expect: {p2: {field: [{card: Bramble Hound, wounds: 0}]}, log: [Long Shot misses]}
  - name: a spell follows the cards that it moves itself
    given: {p1: {hand: [Roll Call], field: [Bramble Hound, Walking Barn]}}
    steps:
      - p1: cast Roll Call
      - expect: {hound_power: 3}
  - name: a spell with several targets misses only when all have gone
    given: {p1: {hand: [Fork Bolt]}, p2: {hand: [Shoo, Trapdoor], field: [Bramble Hound, Walking Barn]}}
    steps:
      - p1: cast Fork Bolt
      - p1: target Bramble Hound
      - p1: target Walking Barn
      - p2: cast Shoo
      - p2: target Bramble Hound
      - p2: pass
      - p2: cast Trapdoor
      - p2: target Walking Barn
      - expect: {trail: [], log: [Fork Bolt misses]}
