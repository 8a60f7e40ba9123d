cards: fillers.tale
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: Double Check ships in the play phase, for a card, once a turn
    given: {p1: {hand: [Double Check, Double Check, S6, S7, S8, S9]}}
    steps:
      - p1: play Double Check
      - p1: discard S8
      - p1: pack S9
      - expect: {phase: play, p1: {hold: [(S9)]}, not_offers: [play Double Check]}

  - name: Claws for Alarm opens 2
    given: {p1: {hand: [Claws for Alarm]}, p2: {hold: [(S9), (Box), (S8)]}}
    steps:
      - p1: play Claws for Alarm
      - p1: open p2.hold.2
      - p1: open p2.hold.1
      - expect: {p2: {hold: [Box, (S8)]}, offers: [done]}

  - name: Grease and Spoon Her! adds 3 SHIPPING for the turn
    given: {p1: {hand: [Grease and Spoon Her!]}}
    steps:
      - p1: play Grease and Spoon Her!
      - expect: {p1: {shipping: 6}, p2: {shipping: 3}}
      - p1: done
      - expect: {p1: {shipping: 3}}

  - name: At the Current Rate of Exchange trades a card for one of the same maneuver
    given: {deck: [S1, Box, S3, Trinket], p1: {hand: [At the Current Rate of Exchange, S2]}}
    steps:
      - p1: play At the Current Rate of Exchange
      - p1: discard S2
      - expect: {choices: [take Box, take Trinket]}
      - p1: take Box
      - expect: {p1: {hand: [Box]}, seen_by: {p2: {p1: {hand: [Box]}}}}

  - name: Plunder and Lightning steals a cargo for 2 cards
    given: {p1: {hand: [Plunder and Lightning, S8, S9]}, p2: {hold: [(S7)]}}
    steps:
      - p1: play Plunder and Lightning
      - p1: discard S8
      - p1: discard S9
      - p1: steal p2.hold.1
      - expect: {p1: {hold: [(S7)]}, p2: {hold: []}}

  - name: Plunder and Lightning is only for a seat that is behind
    given: {p1: {hand: [Plunder and Lightning, S8, S9], hold: [Box]}, p2: {hold: [Box]}}
    steps:
      - expect: {not_offers: [play Plunder and Lightning]}

  - name: Time Waits for No Bear buys an extra turn for 4 cards
    given: {p1: {hand: [Time Waits for No Bear, S9, S9, S9, S9]}}
    steps:
      - p1: play Time Waits for No Bear
      - p1: discard S9
      - p1: discard S9
      - p1: discard S9
      - p1: discard S9
      - p1: done
      - expect: {turn: p1}
      - p1: done
      - expect: {turn: p2}

  - name: Licence Revoked makes an opponent miss a turn, for 3 cards
    given: {p1: {hand: [Licence Revoked, S9, S9, S9]}}
    steps:
      - p1: play Licence Revoked
      - p1: discard S9
      - p1: discard S9
      - p1: discard S9
      - p1: ground p2
      - p1: done
      - expect: {turn: p1}
      - p1: done
      - expect: {turn: p2}

  - name: A Bad Reflection on You sends an opponent across the ring
    given: {p1: {hand: [A Bad Reflection on You]}, p2: {position: 8}}
    steps:
      - p1: play A Bad Reflection on You
      - p1: mislead p2
      - expect: {p1: {position: 12}, p2: {position: 2}}

  - name: Stormy Weather stops attacks on you until your next turn
    given: {p1: {hand: [Stormy Weather]}, p2: {hand: [Gunner]}}
    steps:
      - p1: play Stormy Weather
      - expect: {offers: [attack p2]}
      - p1: done
      - expect: {asks: p2, choices: [done]}
      - p2: done
      - p1: done
      - expect: {asks: p2, offers: [attack p1, play Gunner]}

  - name: Double or Nothing draws 4 on a 4
    given: {rolls: [4], p1: {hand: [Double or Nothing]}}
    steps:
      - p1: play Double or Nothing
      - expect: {p1: {hand: [S1, S2, S3, S4]}}

  - name: Double or Nothing costs a card on a 3
    given: {rolls: [3], p1: {hand: [Double or Nothing, S9]}}
    steps:
      - p1: play Double or Nothing
      - p1: discard S9
      - expect: {p1: {hand: []}}

  - name: Citizen Khan draws 2 in the open
    given: {p1: {hand: [Citizen Khan]}}
    steps:
      - p1: play Citizen Khan
      - expect: {seen_by: {p2: {p1: {hand: [S1, S2]}}}}

  - name: Citizen Khan draws a third card after Cargo
    given: {deck: [S1, Box, S2, S3], p1: {hand: [Citizen Khan]}}
    steps:
      - p1: play Citizen Khan
      - expect: {p1: {hand: [S1, Box, S2]}}

  - name: Your Baloo's in the Mail draws 3 at the end of the turn
    given: {p1: {hand: [Your Baloo's in the Mail]}}
    steps:
      - p1: play Your Baloo's in the Mail
      - expect: {p1: {hand: []}}
      - p1: done
      - expect: {p1: {hand: [S1, S2, S3]}}

  - name: War of the Weirds starts a second dogfight, at any distance
    given: {p1: {character: Tourist, hand: [Gunner, War of the Weirds]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: play War of the Weirds
      - p1: attack p2
      - expect: {asks: p2, choices: [defend, concede], leader: Tourist}

  - name: Protection Racket lets each opponent pay 2 cards or have a cargo opened
    players: 3
    given:
      p1: {hand: [Protection Racket]}
      p2: {hand: [S8, S9], hold: [(S7)]}
      p3: {character: Idler, hand: [S9], hold: [(S6)]}
    steps:
      - p1: play Protection Racket
      - p2: pay
      - p2: discard S8
      - p2: discard S9
      - expect: {asks: p3, choices: [refuse]}
      - p3: refuse
      - p1: open p3.hold.1
      - expect: {p2: {hand: [], hold: [(S7)]}, p3: {hold: []}}

  - name: A Touch of Amnesia switches off an opponent's Passengers until your next turn
    given:
      p1: {hand: [A Touch of Amnesia], chain: [Jungle Aces]}
      p2: {chain: [Jungle Aces], hold: [Cargo Winch]}
    steps:
      - p1: play A Touch of Amnesia
      - p1: daze p2
      - p1: done
      - expect: {p1: {shipping: 4}, p2: {shipping: 5}}
      - p2: done
      - expect: {p2: {shipping: 6}}

  - name: Friends in Every Port earns a bonus without packing
    given: {p1: {position: 2, hand: [Friends in Every Port, S9]}}
    steps:
      - p1: play Friends in Every Port
      - p1: discard S9
      - expect: {p1: {hand: [S1], hold: []}}

  - name: Friends in Every Port needs a Location with a bonus
    given: {p1: {hand: [Friends in Every Port, S9]}}
    steps:
      - expect: {not_offers: [play Friends in Every Port]}

  - name: Walk the Plank discards an opponent's Passenger
    given: {p1: {hand: [Walk the Plank], chain: [Blue Extra]}, p2: {chain: [Red Extra]}}
    steps:
      - p1: play Walk the Plank
      - expect: {choices: [eject Red Extra]}
      - p1: eject Red Extra
      - expect: {p2: {chain: []}}

  - name: Destiny Rides Again rerolls anyone's die
    given: {phase: roll, rolls: [1, 6], p1: {chain: [Six Drawer]}, p2: {hand: [Destiny Rides Again]}}
    steps:
      - p2: play Destiny Rides Again
      - expect: {p1: {hand: [S1]}}

  - name: The Time Bandit sets your own die, and nobody else's
    given:
      phase: roll
      rolls: [1]
      p1: {chain: [Six Drawer], hand: [The Time Bandit]}
      p2: {hand: [The Time Bandit]}
    steps:
      - p1: play The Time Bandit
      - p1: face 6
      - expect: {turn: p2, phase: play, p1: {hand: [S1]}}

  - name: Out of the Sun adds 2 to the attacker's maneuvers
    given: {p1: {hand: [Out of the Sun]}, p2: {hand: [S8, S9]}}
    steps:
      - p1: attack p2
      - p1: play Out of the Sun
      - p2: defend
      - expect: {choices: [block S9, concede]}

  - name: Out of the Sun is not for the defender
    given: {p2: {hand: [Out of the Sun]}}
    steps:
      - p1: attack p2
      - expect: {choices: [defend, concede]}

  - name: A Baloo Switcheroo turns an attack on a third seat
    players: 3
    given: {p2: {hand: [A Baloo Switcheroo]}, p3: {character: Idler, hand: []}}
    steps:
      - p1: attack p2
      - p2: play A Baloo Switcheroo
      - expect: {choices: [divert p3, draw]}
      - p2: divert p3
      - expect: {asks: p3, choices: [defend, concede]}

  - name: A Baloo Switcheroo draws 2 instead
    given: {p2: {hand: [A Baloo Switcheroo]}}
    steps:
      - p1: attack p2
      - p2: play A Baloo Switcheroo
      - p2: draw
      - expect: {defender: p2, p2: {hand: [S1, S2]}}

  - name: Pea Soup Fog takes 2 from the attacker's maneuvers
    given: {p2: {hand: [Pea Soup Fog, S4, S5]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Pea Soup Fog
      - expect: {choices: [block S5, concede]}

  - name: Polly Wants a Treasure takes a random card from the defender
    given: {picks: [S9], p1: {hand: [Polly Wants a Treasure]}, p2: {hand: [S8, S9]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p1: play Polly Wants a Treasure
      - expect: {p1: {hand: [S9]}, p2: {hand: [S8]}}

  - name: Polly Wants a Treasure takes a random card from the attacker
    given: {picks: [S8], p1: {hand: [S8, S9]}, p2: {hand: [Polly Wants a Treasure]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Polly Wants a Treasure
      - expect: {p1: {hand: [S9]}, p2: {hand: [S8]}}

  - name: Into the Clouds dodges a maneuver
    given: {p1: {hand: [S9, Into the Clouds]}, p2: {hand: [Into the Clouds]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Into the Clouds
      - expect: {asks: p1, choices: [maneuver S9, maneuver Into the Clouds]}

  - name: The Old Man and the Sea Duck blocks with a strong enough discard
    given: {discards: [S6, S8], p1: {hand: [S9]}, p2: {hand: [The Old Man and the Sea Duck, S1]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play The Old Man and the Sea Duck
      - p2: discard S1
      - expect: {choices: [reuse S8]}
      - p2: reuse S8
      - expect: {asks: p1, blocks: [S8]}

  - name: The Old Man and the Sea Duck attacks with any discard
    given: {discards: [S6], p1: {hand: [The Old Man and the Sea Duck, S1]}, p2: {hand: [S7]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block S7
      - p1: play The Old Man and the Sea Duck
      - p1: discard S1
      - p1: reuse S6
      - expect: {asks: p2, attacking: S6}

  - name: Baloo Thunder deals one more Damage
    given: {p1: {hand: [Baloo Thunder]}, p2: {hold: [Box, Box]}}
    steps:
      - p1: attack p2
      - p2: concede
      - p1: play Baloo Thunder
      - p1: wreck Box
      - expect: {p2: {hold: [Box]}, offers: [done]}

  - name: Bearly Alive draws 3 for a beaten defender
    given: {p2: {hand: [Bearly Alive]}}
    steps:
      - p1: attack p2
      - p2: concede
      - p2: play Bearly Alive
      - expect: {p2: {hand: [S1, S2, S3]}}

  - name: Bearly Alive is no use to a defender who wins
    given: {p1: {hand: [S8]}, p2: {hand: [Bearly Alive, S7, S9, Flying Fruit]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block S7
      - p1: maneuver S8
      - p2: block Flying Fruit
      - p1: maneuver Flying Fruit
      - p2: block S9
      - expect: {victor: p2, offers: [bounty S7]}

  - name: Vowel Play cancels an opponent's Action
    given: {p1: {hand: [Top Up]}, p2: {hand: [Vowel Play]}}
    steps:
      - p1: play Top Up
      - p2: play Vowel Play
      - expect: {p1: {hand: []}, discards: [Top Up, Vowel Play]}

  - name: Vowel Play is not offered against your own
    given: {p1: {hand: [Top Up, Vowel Play]}}
    steps:
      - p1: play Top Up
      - expect: {p1: {hand: [Vowel Play, S1]}, offers: [done]}
