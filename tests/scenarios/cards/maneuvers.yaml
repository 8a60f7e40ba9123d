cards: fillers.tale
scenarios:
  - name: a script can ask what a maneuver is called
    given: {phase: play, p1: {hand: [Air Show]}, p2: {hand: []}}
    steps:
      - p1: play Air Show
      - expect: {log: ["performs Sputter, Strafe and Pelican Dive"]}
