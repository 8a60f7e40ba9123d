ruleset: solitaire
base: ../../conformance/cards.tale
cards: [probes.tale, solitaire-probes.tale]
given:
  phase: play
  deck: [M1, M2, M3, M4, M5, M6, M7, M8, M9]
  discards: []
  covers: []
  rolls: [1, 1, 1]
  p1: {character: Moth, position: 12, hand: [], chain: [], hold: []}
  khan: {hold: []}
scenarios:
  - name: nobody sees Khan's cargo, and loading it is not a pack
    given: {phase: draw, p1: {chain: [Clerk]}}
    steps:
      - expect: {p1: {hand: [M1]}, seen_by: {p1: {khan: {hold: [(unseen)]}}, khan: {khan: {hold: [(unseen)]}}}}

  - name: a reward may ship, since the dogfight is won
    given: {p1: {hand: [Courier, M1, M2, Crate]}}
    steps:
      - p1: play Courier
      - p1: attack khan
      - p1: maneuver M1
      - p1: maneuver M2
      - p1: pack Crate
      - expect: {p1: {hold: [(Crate)]}}

  - name: last turn's win does not let you ship
    given: {p1: {character: Wren, hand: [M13, M12, Crate], won_dogfight: true}, phase: end}
    steps:
      - p1: done
      - p1: fly Port 1
      - expect: {p1: {hold: []}, log: [no dogfight has been won this turn]}

  - name: the covers go on round past 12
    given:
      phase: roll
      covers: [Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider]
      p1: {character: Wren, hand: [Crate], won_dogfight: true}
    steps:
      - p1: fly Port 1
      - expect: {p1: {hold: []}, log: ["at Port 1: it is covered"]}

  - name: a red character taken from the discards covers, even with a full hand
    given:
      phase: roll
      discards: [Raider]
      p1: {chain: [Fence], hand: [M9, M9, M9, M9, M9, M9, M9, M9, M9, M9]}
    steps:
      - expect: {covers: [Raider], discards: []}

  - name: Khan draws nothing, keeps no cards, and takes the first choice
    given: {phase: roll, discards: [Raider], p1: {chain: [Meddler]}}
    steps:
      - expect: {khan: {hand: [], chain: []}, covers: [], discards: [Raider], p1: {hand: [M1, M2]}}

  - name: an open Artifact works for Khan
    given: {p1: {character: Wren, hand: [M5, M5]}, khan: {hold: [Gyro]}}
    steps:
      - p1: attack khan
      - p1: maneuver M5
      - p1: maneuver M5
      - expect: {p1: {won_dogfight: false}, log: ["turns M3, strength 6", Shere Khan wins the dogfight]}

  - name: you may curse Khan's hold
    given: {deck: [M12, M1, M1, M1], p1: {hand: [Lead Weight, M1, M1]}, khan: {hold: [Crate]}}
    steps:
      - p1: play Lead Weight
      - p1: replace Crate
      - p1: attack khan
      - p1: maneuver M1
      - p1: maneuver M1
      - expect: {p1: {won_dogfight: true}}

  - name: you take each Lucky Shot that Khan turns, and a red one covers
    given: {deck: [Lucky, Red Luck, Lucky, M1], p1: {hand: [M13, M13]}}
    steps:
      - p1: attack khan
      - p1: maneuver M13
      - p1: maneuver M13
      - expect: {p1: {hand: [Lucky, Lucky], won_dogfight: false}, covers: [Red Luck]}

  - name: your own Lucky Shot is only a 1
    given: {deck: [M8, M1, M1, M1], p1: {hand: [Lucky, Lucky]}}
    steps:
      - p1: attack khan
      - p1: maneuver Lucky
      - p1: maneuver Lucky
      - expect: {p1: {hand: [], won_dogfight: false}}

  - name: Khan's icons count for nothing, and Actions stay out of the windows
    given:
      deck: [Hit 3, Lift 4, Hit 3, M1]
      p1: {hand: [Head Start, Stunt, Gloat, M1]}
      khan: {hold: [Crate]}
    steps:
      - p1: attack khan
      - p1: maneuver Head Start
      - p1: maneuver M1
      - expect: {choices: [done], khan: {hold: [Crate]}, deck: [M1]}

  - name: lifting the twelfth cover in time keeps the game going
    given:
      covers: [Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Red Hand]
      p1: {hand: [Hit 3, M13]}
    steps:
      - p1: attack khan
      - p1: maneuver Hit 3
      - p1: maneuver M13
      - p1: uncover
      - p1: done
      - expect: {over: false, log: [drives Red Hand away from Port 5]}

  - name: a card may lift a cover only while there is one
    given: {phase: roll, covers: [Raider], p1: {chain: [Constable, Constable]}}
    steps:
      - p1: yes
      - expect: {covers: [], discards: [Raider], phase: play}

  - name: your cargo beats Khan's twelve covers in the same turn
    given:
      phase: end
      covers: [Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider, Raider]
      p1: {hold: [Crate, Crate, Crate, Crate, Crate]}
    steps:
      - expect: {winners: [p1]}

  - name: Khan wins as he loads the deck's last card
    given: {phase: draw, deck: [M1, M2]}
    steps:
      - expect: {winner: khan, log: [the deck has run out]}

  - name: Khan wins as the deck's last card becomes a cover
    given: {phase: draw, deck: [Raider]}
    steps:
      - expect: {winner: khan, covers: [Raider]}

  - name: moving the last card within the deck does not run it out
    given: {phase: roll, deck: [M1], p1: {chain: [Sweeper], hand: [M9, M9, M9, M9, M9, M9, M9, M9]}}
    steps:
      - expect: {over: false}

  - name: refill_to brings back the refill
    options: &rulings {refill_to: 5, deck_ends: failed_draw, dead_heat: nobody_wins}
    given: {phase: draw}
    steps:
      - expect: {p1: {hand: [M1, M2, M3, M4, M5]}, khan: {hold: [(M6)]}}

  - name: with deck_ends at failed_draw, an empty deck loses only when a card is wanted
    options: *rulings
    given: {deck: [M1, M2, M3], p1: {hand: [M13, M13]}}
    steps:
      - p1: attack khan
      - p1: maneuver M13
      - p1: maneuver M13
      - expect: {over: false, deck: []}
      - p1: done
      - expect: {winner: khan, deck: []}

  - name: with deck_ends at failed_draw, Khan's maneuvers are wanted cards too
    options: *rulings
    given: {deck: [M1, M2], p1: {hand: [M13, M13]}}
    steps:
      - p1: attack khan
      - p1: maneuver M13
      - p1: maneuver M13
      - expect: {winner: khan}

  - name: dead_heat can draw the game
    options: *rulings
    given:
      phase: end
      p1: {hold: [Crate, Crate, Crate, Crate, Crate]}
      khan: {hold: [Crate, Crate, Crate, Crate, Crate]}
    steps:
      - expect: {over: true, winner: nobody}

  - name: dead_heat changes nothing when Khan finishes alone
    options: *rulings
    given: {phase: end, khan: {hold: [Crate, Crate, Crate, Crate, Crate]}}
    steps:
      - expect: {winner: khan, log: [his hold is full]}
