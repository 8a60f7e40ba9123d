ruleset: solitaire
base: ../../conformance/cards.tale
plugins: [second-wind]
given:
  phase: draw
  deck: [M1]
  covers: []
  rolls: [6, 6]
  shuffles: [[M2, M3, M4]]
  p1: {hand: []}
scenarios:
  - name: the discards become a new deck, but only once
    given:
      discards: [M4, M3, M2]
    steps:
      - expect: {over: false, deck: [M3, M4], discards: [], khan: {hold: [(M2)]}, log: Second wind}
      - p1: done
      - expect: {winner: khan}

  - name: a second time is the end even with discards to shuffle
    given:
      discards: [M4, M3, M2]
      p1: {hand: [M5, M5, M6, M6, M7, M7, M8]}
    steps:
      - p1: done
      - p1: discard M5
      - p1: discard M5
      - expect: {winner: khan, discards: [M5, M5]}

  - name: with nothing to shuffle, Khan wins
    given:
      discards: []
    steps:
      - expect: {winner: khan}

  - name: it also works when the deck ends at a failed draw
    options: {deck_ends: failed_draw}
    given:
      discards: [M4, M3, M2]
    steps:
      - expect: {over: false, deck: [M3, M4], khan: {hold: [(M2)]}}
