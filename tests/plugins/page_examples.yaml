# What the examples in docs/plugins.md and examples/ must do. test_pages.py runs this beside them.
base: cards.tale
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12]
  discards: []
  rolls: [1]
  p1: {character: Baloo, position: 12, hand: []}
  p2: {character: Moth, position: 12, hand: []}
scenarios:
  - name: a loop of questions
    plugins: [press_your_luck.py]
    given:
      rolls: [5, 3, 1]
    steps:
      - p1: attack p2
      - p2: concede
      - p1: again
      - p1: again
      - expect: {prompt: Press your luck, p1: {hand: [M1, M2]}, log: rolls a 3}
      - p1: again
      - p1: discard M1
      - p1: discard M2
      - expect: {offers: [done], p1: {hand: []}}

  - name: a wrapper
    plugins: [half_speed.py, sprint.py]
    options: {boost: 4}
    steps:
      - expect: {p1: {range: 3}}

  - name: before and after
    plugins: [tailwind.py]
    steps:
      - p1: attack p2
      - expect: {p2: {hand: [M1]}}
      - p2: concede
      - p1: force
      - p2: discard M1
      - p1: done
      - expect: {turn: p2, p1: {position: 12, hand: [M2]}}

  - name: instead_of
    plugins: [big_draws.py]
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {p1: {hand: [M1, M2, M3]}}

  - name: modify and forbid
    plugins: [truce.py]
    given:
      p1: {hold: [Crate]}
    steps:
      - expect: {choices: [done], p1: {shipping: 3}, p2: {shipping: 3}}

  - name: offer_in
    plugins: [plunder.py]
    given:
      picks: [M9]
      p2: {hand: [M8, M9]}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: concede
      - p1: plunder
      - expect: {choices: [force], p1: {hand: [M1, M2, M9]}, log: plunders M9}

  - name: Ask
    plugins: [consolation.py]
    given:
      discards: [Crate, M1]
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {asks: p2, choices: [take Crate, pass]}
      - p2: take Crate
      - expect: {p2: {hand: [Crate]}}

  - name: ask_each
    plugins: [swap_meet.py]
    given:
      p1: {hand: [Crate]}
      p2: {hand: [M13, M13]}
    steps:
      - p1: attack p2
      - p2: concede
      - p1: force
      - p2: discard M13
      - p1: swap Crate
      - expect: {asks: p2, p1: {hand: [Crate]}}
      - p2: swap M13
      - expect: {p1: {hand: [M1]}, p2: {hand: [M2]}}

  - name: options
    plugins: [sprint.py]
    options: {boost: 3}
    given:
      p1: {hold: [Crate, Crate]}
    steps:
      - expect: {p1: {range: 5, on_last_cargo: true}}

  - name: scripts and functions
    plugins: [wordplay.py]
    given:
      p1: {hand: [Postcard]}
    steps:
      - p1: play Postcard
      - expect: {p1: {hand: [M1, M2, M3]}}
