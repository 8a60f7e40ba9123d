ruleset: ../kernel/toy.tale
cards: [corrections.tale]
scenarios:
  - name: a search with no match shuffles, before its else
    given: {deck: [Ox, Mule], shuffles: [[Mule, Ox]], p1: {hand: [Dredge]}}
    steps:
      - p1: cast Dredge
      - expect: {deck: [Mule, Ox], trail: [9, 1]}
  - name: an arm that is closed whatever the card is no search
    given: {deck: [Ox, Mule], p1: {hand: [Paid Dredge]}}
    steps:
      - p1: cast Paid Dredge
      - expect: {trail: [1]}
  - name: the same arm, once it is open
    given: {deck: [Ox, Mule], p1: {hand: [Paid Dredge], coins: 1}}
    steps:
      - p1: cast Paid Dredge
      - expect: {trail: [9, 1]}
  - name: seats that search at once each shuffle
    given: {deck: [Ox, Mule], p1: {hand: [Joint Dredge]}}
    steps:
      - p1: cast Joint Dredge
      - expect: {trail: [9, 9, 1, 1]}

  - name: a card that is off switches nothing off, wherever they lie
    given: {p1: {field: [Scissors, Ox]}, p2: {field: [Rock]}}
    steps:
      - expect: {working: [7, 1]}
  - name: a rule may ask whether its own card is on
    cards: [corrections.tale, careful.tale]
    given: {p1: {field: [Paper, Scissors]}, p2: {field: [Careful, Rock]}}
    steps:
      - expect: {working: [2, 6]}
  - name: an effect frees what its victim held
    given: {p1: {hand: [Muzzle], field: [Scissors]}, p2: {field: [Rock]}}
    steps:
      - p1: cast Muzzle
      - expect: {working: [2]}
      - p1: done
      - expect: {working: [1]}
  - name: of two that switch each other off, the older wins on every turn
    given: {deck: [Tyrant], p1: {hand: [Deploy], field: [Ox]}, p2: {field: [Mule, Tyrant]}}
    steps:
      - p1: cast Deploy
      - expect: {working: [2, 4]}
      - p1: done
      - expect: {working: [2, 4]}
  - name: a circle of three is broken at its oldest card
    given: {p1: {field: [Rock, Scissors, Paper]}}
    steps:
      - expect: {working: [1, 3]}
  - name: a card that switches itself off leaves the others on
    given: {p1: {field: [{card: Sleeper, fuel: 1}, Ox]}}
    steps:
      - expect: {working: [7]}

  - name: copies that are alike are one choice, even while an effect names another card
    given: {p1: {hand: [Fatten, Cull]}, p2: {yard: [Mule, Mule, Ox]}}
    steps:
      - p1: cast Fatten
      - p1: cast Cull
      - expect: {choices: [cull Mule, cull Ox]}
      - p1: cull Mule
      - expect: {p2: {yard: [Mule, Ox]}}
  - name: a copy that a delayed effect names can be chosen
    given: {p1: {hand: [Doom, Cull]}, p2: {yard: [Ox, Ox]}}
    steps:
      - p1: cast Doom
      - p1: cast Cull
      - p1: cull p2.yard.2
      - p1: done
      - expect: {p2: {yard: [Ox]}}
  - name: a copy that a variable names can be chosen
    given: {p1: {hand: [Crown, Cull]}, p2: {yard: [Ox, Ox]}}
    steps:
      - p1: cast Crown
      - p1: cast Cull
      - expect: {choices: [cull p2.yard.1, cull p2.yard.2]}
  - name: a copy that has used its ability can be told from one that has not
    given: {p1: {hand: [Cull], yard: [Mule, Mule]}}
    steps:
      - p1: kick
      - p1: cast Cull
      - expect: {choices: [cull p1.yard.1, cull p1.yard.2]}

  - name: an effect hears the card that it names leave, and reads it as it last was
    given: {p1: {hand: [Insure, Wreck], field: [{card: Ox, fuel: 2}, Ox]}}
    steps:
      - p1: cast Insure
      - p1: cast Wreck
      - expect: {trail: [12]}
  - name: it hears each card of a list leave, once
    given: {p1: {hand: [Insure All, Recall, Wreck], field: [Ox, Mule]}}
    steps:
      - p1: cast Insure All
      - p1: cast Recall
      - expect: {trail: [7]}
      - p1: cast Wreck
      - expect: {trail: [7, 2]}
  - name: it does not hear of a card that left and came back
    given: {p1: {hand: [Insure, Recall, Wreck], field: [Ox]}}
    steps:
      - p1: cast Insure
      - p1: cast Recall
      - p1: cast Wreck
      - expect: {trail: [], p1: {field: []}}
