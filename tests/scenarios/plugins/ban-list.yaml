base: ../../conformance/cards.tale
plugins: [ban-list]
options: {banned: [Rook, Tailwind]}
scenarios:
  - name: a banned Player cannot be picked
    given: {phase: set_up}
    steps:
      - expect: {choices: [pick Baloo, pick Wren, pick Moth]}

  - name: a banned card stays in the box
    given: {phase: play}
    steps:
      - expect: {box: [Rook, Moth, Shere Khan, Tailwind, Tailwind]}

  - name: a banned card that reaches a hand anyway cannot be played
    given:
      phase: play
      p1: {hand: [Tailwind, Lookout]}
    steps:
      - expect: {offers: [play Lookout], not_offers: [play Tailwind]}
