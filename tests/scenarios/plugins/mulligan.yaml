base: ../../conformance/cards.tale
plugins: [mulligan]
given:
  phase: set_up
  shuffles:
    - [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11]
    - [M13, M13, M12, M12, M1, Crate, Crate, Crate, Crate, Crate]
scenarios:
  - name: each seat is asked in turn, and may keep its hand
    steps:
      - p1: pick Moth
      - p2: pick Wren
      - expect: {asks: p1, choices: [keep, mulligan]}
      - p1: keep
      - p2: keep
      - expect: {p1: {hand: [M1, M2, M3, M4, M5, M11]}, p2: {hand: [M6, M7, M8, M9, M10]}}

  - name: a mulligan shuffles the hand back, draws as many, and is offered once
    steps:
      - p1: pick Moth
      - p2: pick Wren
      - p1: mulligan
      - expect:
          asks: p2
          p1: {hand: [M13, M13, M12, M12, M1]}
          seen_by: {p2: {p1: {hand: [unseen, unseen, unseen, unseen, unseen]}}}

  - name: in solitaire a cover stays, and is not made up for
    ruleset: solitaire
    given:
      shuffles:
        - [M1, Raider, M3, M4, M5]
        - [M6, M7, M8, M9, M10]
    steps:
      - p1: mulligan
      - expect: {covers: [Raider], p1: {hand: [M6, M7, M8, M9, M10]}}
