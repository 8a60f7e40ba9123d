ruleset: solitaire
cards: fillers.tale
scenarios:
  - name: Baloo has only his printed strength against Khan, who holds no cards
    given:
      phase: play
      deck: [S1, S1, S1, Air Pirate, S1, S1, S2]
      p1: {hand: []}
    steps:
      - p1: attack khan
      - p1: maneuver S1
      - p1: maneuver S1
      - expect: {log: [Shere Khan wins the dogfight]}
