# Moth has SHIPPING 1 and never moves. Higher for Hire, at 12, has RECEIVING 1.
ruleset: standard
base: ../../conformance/cards.tale
cards: [probes.tale]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8]
  discards: []
  rolls: [1, 1, 1]
  p1: {character: Moth, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Moth, position: 12, hand: [], chain: [], hold: []}
scenarios:
  - name: only the packer knows what was packed
    given: {p1: {hand: [Rush Order, M9]}}
    steps:
      - p1: play Rush Order
      - p1: pack M9
      - expect:
          seen_by:
            p1: {p1: {hold: [(M9)]}, log: [Moth packs M9.]}
            p2: {p1: {hold: [(unseen)]}, log: [Moth plays Rush Order., Moth packs a card.]}

  - name: a seat knows a card that it packed from the deck
    given: {p1: {hand: [Blind Load]}}
    steps:
      - p1: play Blind Load
      - expect: {seen_by: {p1: {p1: {hold: [(M1)]}}, p2: {p1: {hold: [(unseen)]}}}}

  - name: no way of packing makes a bluff the last cargo
    given: {p1: {hand: [Blind Load], hold: [Crate, Crate, Crate, Crate]}}
    steps:
      - p1: play Blind Load
      - expect: {p1: {hold: [Crate, Crate, Crate, Crate]}, deck: [M1, M2, M3, M4, M5, M6, M7, M8]}

  - name: a cargo past the goal must be real too, and earns the bonus
    given:
      p1: {character: Baloo, position: 2, hand: [Rush Order, Gyro, Crate], hold: [(M9), (M9), (M9), (M9), (M9)]}
    steps:
      - p1: play Rush Order
      - expect: {choices: [pack Crate]}
      - p1: pack Crate
      - expect: {over: false, p1: {hand: [Gyro, M1], hold: [(M9), (M9), (M9), (M9), (M9), Crate]}}

  - name: an Action that ships cannot pack itself
    given: {p1: {hand: [Rush Order]}}
    steps:
      - expect: {not_offers: [play Rush Order]}

  - name: an Action that ships needs the SHIPPING, after modifiers to RECEIVING
    given: {p1: {hand: [Rush Order, Crate], hold: [Toll]}}
    steps:
      - expect: {not_offers: [play Rush Order]}

  - name: a card that never reaches the hold earns no bonus
    given: {p1: {character: Baloo, position: 2, hand: [Rush Order, Crate], chain: [Butterfingers]}}
    steps:
      - p1: play Rush Order
      - p1: pack Crate
      - expect: {p1: {hand: [], hold: []}, discards: [Crate, Rush Order]}

  - name: the log says when SHIPPING falls short
    given: {phase: roll, p1: {character: Wren, position: 1, hand: [Crate]}}
    steps:
      - p1: fly Port 2
      - expect: {log: ["Wren packs nothing at Port 2: too little SHIPPING."]}

  - name: the log says when the last cargo is missing
    given: {phase: roll, p1: {character: Wren, hand: [M9], hold: [Crate, Crate, Crate, Crate]}}
    steps:
      - p1: fly Port 1
      - expect: {log: [the last cargo must be real], over: false}

  - name: an empty hand packs nothing and earns no bonus
    given: {phase: roll, p1: {character: Baloo}}
    steps:
      - p1: fly Port 2
      - expect: {log: [no card to pack], p1: {hand: [], hold: []}}

  - name: a cargo that stayed packed may be picked again, and the gap closes
    given: {p1: {hand: [Inspection]}, p2: {chain: [Guard], hold: [Crate, (M9), (Crate)]}}
    steps:
      - p1: play Inspection
      - p1: open p2.hold.2
      - expect: {choices: [open p2.hold.2, open p2.hold.3], seen_by: {p1: {p2: {hold: [Crate, (unseen), (unseen)]}}}}
      - p1: open p2.hold.2
      - expect: {p2: {hold: [Crate, (Crate)]}, log: ["M9. A bluff!"]}

  - name: cargo that may not be opened does not count towards open 2
    given: {p1: {hand: [Inspection], hold: [(M9)]}, p2: {chain: [Watchman], hold: [(M9)]}}
    steps:
      - expect: {not_offers: [play Inspection]}

  - name: a reward opens only the hold that it names, and lapses if that has nothing packed
    given: {p1: {hand: [Scout], hold: [(M9)]}, p2: {hold: [Crate]}}
    steps:
      - p1: play Scout
      - p1: attack p2
      - p2: concede
      - expect: {choices: [done], p1: {hold: [(M9)], hand: [M1]}}

  - name: a packed cargo is stolen as it lies, and only its packer knows it
    given: {p1: {hand: [Hijack], hold: [Crate]}, p2: {hold: [(M9)]}}
    steps:
      - p1: play Hijack
      - p1: take p2.hold.1
      - expect:
          p2: {hold: []}
          seen_by:
            p1: {p1: {hold: [Crate, (unseen)]}, log: [steals a card from]}
            p2: {p1: {hold: [Crate, (M9)]}}

  - name: a stolen Artifact changes sides
    given: {p1: {hand: [Snatch]}, p2: {hold: [Anchor]}}
    steps:
      - expect: {p1: {shipping: 1}, p2: {shipping: 0}}
      - p1: play Snatch
      - expect: {p1: {shipping: 0, hold: [Anchor]}, p2: {shipping: 1}}

  - name: a packed Cargo stolen as the last goes face up, and wins at the end of the turn
    given: {p1: {hand: [Snatch], hold: [(M9), (M9), (M9), (M9)]}, p2: {hold: [(Crate)]}}
    steps:
      - p1: play Snatch
      - expect: {over: false, p1: {hold: [(M9), (M9), (M9), (M9), Crate]}}
      - p1: done
      - expect: {winner: p1, scores: {p1: 1, p2: 0}}

  - name: a bluff cannot be stolen as the last cargo, and trying does not show it
    given: {p1: {hand: [Snatch], hold: [(M9), (M9), (M9), (M9)]}, p2: {hold: [(M8)]}}
    steps:
      - p1: play Snatch
      - expect: {p2: {hold: [(M8)]}, seen_by: {p1: {log: [cannot steal a card]}}}

  - name: an open Artifact cannot be stolen as the last cargo
    given: {p1: {hand: [Snatch], hold: [(M9), (M9), (M9), (M9)]}, p2: {hold: [Gyro]}}
    steps:
      - expect: {not_offers: [play Snatch]}

  - name: wrecking a packed cargo shows it, in the discards
    given: {p1: {hand: [Sink]}, p2: {hold: [(Crate), (M9)]}}
    steps:
      - p1: play Sink
      - expect: {p2: {hold: [(M9)]}, seen_by: {p1: {log: [wrecks Moth's Crate]}}}

  - name: an Artifact replaces an Artifact, in your own hold and in its place
    given: {p1: {hand: [Gyro], hold: [(M9), Anchor, Crate]}}
    steps:
      - p1: play Gyro
      - expect: {choices: [replace Anchor, replace Crate], seen_by: {p2: {log: [plays Gyro]}}}
      - p1: replace Anchor
      - expect: {p1: {hold: [(M9), Gyro, Crate], shipping: 1}, discards: [Anchor]}

  - name: an Artifact never adds to a hold, even if the old cargo will not leave
    given: {p1: {hand: [Gyro], chain: [Riveter], hold: [Crate]}}
    steps:
      - p1: play Gyro
      - p1: replace Crate
      - expect: {p1: {hold: [Crate]}, discards: [Gyro]}

  - name: an Artifact is not offered when every replacement is forbidden
    given: {p1: {hand: [Gyro]}, p2: {chain: [Watchman], hold: [Crate]}}
    steps:
      - expect: {not_offers: [play Gyro]}
