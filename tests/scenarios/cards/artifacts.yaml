cards: fillers.tale
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Cargo Winch adds 2 SHIPPING, but only while open
    given: {p1: {hold: [Cargo Winch]}, p2: {hold: [(Cargo Winch)]}}
    steps:
      - expect: {p1: {shipping: 5}, p2: {shipping: 3}}

  - name: Sub-Electron Amplifier adds 2 to its seat's maneuvers
    given: {p1: {hold: [Sub-Electron Amplifier]}, p2: {hand: [S8, S9]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block S9, concede]}

  - name: Overdrive Engine allows its seat a second dogfight
    given: {p1: {hold: [Overdrive Engine]}}
    steps:
      - expect: {p1: {dogfights_allowed: 2}, p2: {dogfights_allowed: 1}}
      - p1: attack p2
      - p2: concede
      - expect: {offers: [attack p2]}

  - name: Bell of Tinabula must be wrecked before the cargo beside it
    given: {p1: {hand: [Gunner]}, p2: {hold: [Box, Bell of Tinabula]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - expect: {choices: [wreck Bell of Tinabula]}

  - name: Lightning Gun charges on its seat's turns, and wrecks a cargo for 2 charges
    given: {phase: draw, p1: {hold: [Lightning Gun]}, p2: {hold: [(Box)]}}
    steps:
      - expect: {p1: {hold: [{card: Lightning Gun, charge: 1}]}, not_offers: [wreck p2.hold.1]}
      - p1: done
      - expect: {p1: {hold: [{card: Lightning Gun, charge: 1}]}}
      - p2: done
      - p1: wreck p2.hold.1
      - expect: {p1: {hold: [{card: Lightning Gun, charge: 0}]}, p2: {hold: []}}

  - name: Auto-Aviator adds 2 PILOT, and turns a flight into one step clockwise
    given:
      p1: {character: Tourist, hold: [Auto-Aviator]}
      p2: {character: Tourist}
    steps:
      - expect: {p1: {pilot: 2}, p2: {pilot: 0}}
      - p1: done
      - expect: {p1: {position: 1}}
      - p2: done
      - expect: {asks: p2, offers: [fly Boomstone]}

  - name: Spirit Switcher makes low maneuvers high and high ones low
    given: {p2: {hold: [Spirit Switcher], hand: [S1, S7, S8]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block S1, block S7, concede]}

  - name: Cursed Idol takes 2 SHIPPING from the hold that it is planted in
    given: {p1: {hand: [Cursed Idol]}, p2: {hold: [Box]}}
    steps:
      - p1: play Cursed Idol
      - p1: replace Box
      - expect: {p1: {shipping: 3}, p2: {shipping: 1}}

  - name: Thembrian Red Tape takes 2 from its seat's maneuvers
    given: {p2: {hold: [Thembrian Red Tape], hand: [S8, S9]}}
    steps:
      - p1: attack p2
      - p2: defend
      - expect: {choices: [block S9, concede]}

  - name: Truth Serum opens whatever its seat packs
    given:
      p1: {character: Hauler, hand: [S9], hold: [Truth Serum]}
      p2: {character: Hauler, position: 12}
    steps:
      - p1: done
      - p1: pack S9
      - expect: {p1: {hold: [Truth Serum]}, discards: [S9]}
      - p2: done
      - p2: pack S1
      - expect: {p2: {hold: [(S1)]}}

  - name: Golden Sprocket blows up after two rolls
    given: {p2: {hold: [Golden Sprocket]}}
    steps:
      - p1: done
      - expect: {p2: {hold: [{card: Golden Sprocket, fuse: 1}]}}
      - p2: done
      - expect: {p2: {hold: []}, log: [blows up]}
