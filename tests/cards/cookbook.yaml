# What the recipes in cards/cookbook do. Each has one scenario, under its title.
cards: [../scenarios/cards/fillers.tale, cookbook]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Idler, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: '"Discard a card to ...", only once a turn'
    given: {p1: {hand: [Night Shift, Night Shift, S9]}}
    steps:
      - p1: play Night Shift
      - p1: discard S9
      - expect: {p1: {hand: [Night Shift, S1, S2, S3]}, not_offers: [play Night Shift]}

  - name: '"... for each icon on the card discarded"'
    given: {p1: {hand: [Scrap Dealer, Gunner]}}
    steps:
      - p1: play Scrap Dealer
      - p1: scrap Gunner
      - expect: {p1: {hand: [S1, S2]}}

  - name: '"Play only if ..."'
    given: {p1: {hand: [Underdog]}, p2: {hand: [Underdog], hold: [Box]}}
    steps:
      - p1: play Underdog
      - expect: {p1: {hand: [S1, S2, S3, S4]}}
      - p1: done
      - expect: {asks: p2, not_offers: [play Underdog]}

  - name: '"Play this into an opponent''s chain"'
    given: {p1: {hand: [Freeloader], chain: [Red Extra, Red Extra, Red Extra, Red Extra]}}
    steps:
      - p1: play Freeloader
      - p1: board p2
      - expect: {offers: [done], p2: {chain: [Freeloader], range: 5}}

  - name: '"After the roll, change the die"'
    given: {phase: roll, rolls: [5], p1: {chain: [Six Drawer], hand: [Thumb on the Scale]}}
    steps:
      - p1: play Thumb on the Scale
      - expect: {p1: {hand: [S1]}}

  - name: '"This counts as a block"'
    given: {p1: {hand: [Wing and a Prayer]}, p2: {hand: [Wing and a Prayer]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: play Wing and a Prayer
      - p1: play Wing and a Prayer
      - expect: {asks: p2, attacks: [Idler, S1]}

  - name: '"Cancel an Action"'
    given: {p1: {hand: [Borrowed Forklift]}, p2: {hand: [Crossed Wires]}}
    steps:
      - p1: play Borrowed Forklift
      - p2: play Crossed Wires
      - expect: {p1: {hand: [S1], shipping: 3}}

  - name: '"Draw a card. If it is Cargo, ..."'
    given: {deck: [S1, Box, S2, S3], p1: {hand: [Beachcombing, Beachcombing]}}
    steps:
      - p1: play Beachcombing
      - expect: {p1: {hand: [Beachcombing, S1]}}
      - p1: play Beachcombing
      - expect: {p1: {hand: [S1, Box, S2]}}

  - name: '"Search the deck"'
    given: {deck: [S1, Gunner], p1: {hand: [Help Wanted]}}
    steps:
      - p1: play Help Wanted
      - expect: {choices: [take Gunner]}
      - p1: take Gunner
      - expect: {seen_by: {p2: {p1: {hand: [Gunner]}}}}

  - name: '"Look at the top cards, and put one on the bottom"'
    given: {deck: [S1, S2, S3], p1: {hand: [Crow's Nest]}}
    steps:
      - p1: play Crow's Nest
      - expect: {choices: [bury S1, bury S2, pass]}
      - p1: bury S1
      - expect: {deck: [S2, S3, S1]}

  - name: '"Put them back in any order"'
    given: {p1: {hand: [Flight Plan]}, deck: [S1, S2, S3, S4]}
    steps:
      - p1: play Flight Plan
      - p1: put S3, S1, S2
      - expect: {deck: [S3, S1, S2, S4]}

  - name: '"Reveal cards until you stop, or go bust"'
    given: {deck: [S1, S2, S9, S8, S7, S3], p1: {hand: [Pontoon, Pontoon]}}
    steps:
      - p1: play Pontoon
      - p1: another
      - p1: another
      - p1: stop
      - p1: play Pontoon
      - p1: another
      - p1: another
      - p1: another
      - expect: {deck: [S3], table: [], p1: {hand: [S1, S2]}}

  - name: '"Return a card from the discards to your hand"'
    given: {discards: [Gunner, Trinket, Box], p1: {hand: [Lost Property]}}
    steps:
      - p1: play Lost Property
      - expect: {choices: [take Gunner, take Trinket]}
      - p1: take Gunner
      - expect: {p1: {hand: [Gunner]}}

  - name: '"Repeat the top Action of the discards"'
    given: {p1: {hand: [Once More, Top Up]}}
    steps:
      - expect: {not_offers: [play Once More]}
      - p1: play Top Up
      - p1: play Once More
      - expect: {p1: {hand: [S1, S2]}}

  - name: '"Discard a card at random"'
    given: {picks: [S9], p1: {hand: [Loose Hatch, Loose Hatch, Loose Hatch]}, p2: {hand: [S8, S9]}}
    steps:
      - p1: play Loose Hatch
      - expect: {p2: {hand: [S8]}}
      - p1: play Loose Hatch
      - p1: play Loose Hatch
      - expect: {p2: {hand: []}, offers: [done]}

  - name: '"Look at a hand, and take a card"'
    given: {p1: {hand: [Frisk, Shakedown]}, p2: {hand: [S1, Box]}}
    steps:
      - p1: play Frisk
      - expect: {p2: {hand: [S1, Box]}, discards: [Frisk]}
      - p1: play Shakedown
      - p1: search p2
      - expect: {choices: [seize Box]}
      - p1: seize Box
      - expect: {p1: {hand: [Box]}}

  - name: '"Swap two cards"'
    given: {p1: {hand: [Switcheroo], hold: [(S9), Trinket]}, p2: {hold: [Box, (S8)]}}
    steps:
      - p1: play Switcheroo
      - p1: give S9
      - p1: take Box
      - expect: {p1: {hold: [Box, Trinket]}, p2: {hold: [(S9), (S8)]}}

  - name: '"Trade", "give" or "pass" cards'
    given: {p1: {hand: [Swap Meet, S6, S7]}, p2: {hand: [S8, S9]}}
    steps:
      - p1: play Swap Meet
      - p1: approach p2
      - p1: offer S6, S7
      - p2: give S8, S9
      - expect: {p1: {hand: [S1, S8, S9]}, p2: {hand: [S6, S7]}}

  - name: '"Choose one"'
    given: {p1: {hand: [Shore Leave, Shore Leave, Shore Leave]}, p2: {hand: [S9]}}
    steps:
      - p1: play Shore Leave
      - p1: snoop p2
      - expect: {seen_by: {p1: {p2: {hand: [S9]}}}}
      - p1: play Shore Leave
      - p1: rest
      - p1: play Shore Leave
      - p1: work
      - p1: pack S1
      - expect: {p1: {hand: [S2], hold: [(S1)]}}

  - name: '"Choose two"'
    given: {p1: {hand: [Day Off]}, p2: {hand: [S9]}}
    steps:
      - p1: play Day Off
      - p1: rest
      - expect: {choices: [roam, brawl p2]}
      - p1: brawl p2
      - p2: discard S9
      - expect: {offers: [done], p1: {hand: [S1, S2]}}

  - name: '"Each opponent discards, or else ..."'
    given: {p1: {hand: [Harbour Dues, Harbour Dues]}, p2: {hand: [S9]}}
    steps:
      - p1: play Harbour Dues
      - p2: pay
      - p2: discard S9
      - p1: play Harbour Dues
      - expect: {choices: [refuse]}
      - p2: refuse
      - expect: {p1: {hand: [S1, S2]}, p2: {hand: []}}

  - name: '"Discard any number of cards", or "up to 3"'
    given: {p1: {hand: [Spring Cleaning, S7, S8, S9]}}
    steps:
      - p1: play Spring Cleaning
      - p1: discard S7, S9
      - expect: {p1: {hand: [S1, S2, S8]}}

  - name: '"Discard a pair", or "cards that add up to 10"'
    given: {p1: {hand: [Formation Flying, Formation Flying, S7, Gunner, S9]}}
    steps:
      - p1: play Formation Flying
      - expect: {choices: [discard S7, discard Gunner]}
      - p1: discard S7, Gunner
      - expect: {p1: {hand: [Formation Flying, S1, S2, S3, S4, S9]}}

  - name: '"Name a card"'
    given: {p1: {hand: [Lucky Guess]}}
    steps:
      - p1: play Lucky Guess
      - p1: name S1
      - expect: {p1: {hand: [S1, S2, S3]}}

  - name: '"Secretly note a Location"'
    given: {p1: {character: Tourist, hand: [Buried Loot]}}
    steps:
      - p1: play Buried Loot
      - p1: mark ring.2
      - p1: done
      - p1: fly ring.2
      - expect: {p1: {hand: [S1, S2, S3]}}

  - name: '"Each player votes"'
    given: {p1: {hand: [Crew Meeting]}, p2: {chain: [Red Extra]}}
    steps:
      - p1: play Crew Meeting
      - p1: maroon Red Extra
      - p2: feast
      - p1: maroon Red Extra
      - expect: {p2: {chain: [], hand: []}}

  - name: '"Each player secretly bids, and the highest wins"'
    given: {p1: {hand: [Cut the Cards, S9]}, p2: {hand: [S8]}}
    steps:
      - p1: play Cut the Cards
      - p1: show S9
      - p2: show S8
      - expect: {p1: {hand: [S1, S2, S9]}, p2: {hand: []}}

  - name: '"The player with the most", or "the fewest"'
    given: {p1: {hand: [Tall Poppies, S9]}, p2: {hand: [S8], hold: [Box]}}
    steps:
      - p1: play Tall Poppies
      - p2: discard S8
      - expect: {p1: {hand: [S9]}, p2: {hand: []}}

  - name: '"You get +2 until the end of the turn"'
    given: {p1: {hand: [Borrowed Forklift]}}
    steps:
      - p1: play Borrowed Forklift
      - expect: {p1: {shipping: 5}}
      - p1: done
      - expect: {p1: {shipping: 3}}

  - name: '"At the end of the turn, ..."'
    given: {p1: {hand: [Payday Loan]}}
    steps:
      - p1: play Payday Loan
      - p1: done
      - p1: discard S1
      - p1: discard S2
      - expect: {turn: p2, p1: {hand: [S3]}}

  - name: '"For as long as that card stays in play, ..."'
    given: {p1: {hand: [Dock Hand, Lay Off], chain: [Blue Extra]}}
    steps:
      - p1: play Dock Hand
      - p1: assign Blue Extra
      - expect: {p1: {shipping: 5}}
      - p1: play Lay Off
      - p1: dismiss Blue Extra
      - expect: {p1: {shipping: 3}}

  - name: '"When that card leaves play, ..."'
    given: {p1: {hand: [Travel Insurance, Lay Off], chain: [Blue Extra]}}
    steps:
      - p1: play Travel Insurance
      - p1: insure Blue Extra
      - p1: play Lay Off
      - p1: dismiss Blue Extra
      - expect: {p1: {hand: [S1, S2]}}

  - name: '"You and another player are allies"'
    players: 3
    given: {p1: {hand: [Gentlemen's Agreement], hold: [Box, Box, Box, Box, Box]}, p3: {hand: []}}
    steps:
      - p1: play Gentlemen's Agreement
      - p1: befriend p2
      - expect: {choices: [attack p3, done]}
      - p1: done
      - expect: {winners: [p1, p2]}

  - name: '"Take another turn", or "miss a turn"'
    given: {p1: {hand: [Midnight Oil, S9, S9]}}
    steps:
      - p1: play Midnight Oil
      - p1: discard S9
      - p1: discard S9
      - p1: done
      - expect: {turn: p1, turn_number: 2}

  - name: '"Skip their next draw"'
    given: {p1: {hand: [Short Rations]}}
    steps:
      - p1: play Short Rations
      - p1: starve p2
      - p1: done
      - expect: {turn: p2, phase: play, p2: {hand: []}}
      - p2: done
      - p1: done
      - expect: {turn: p2, p2: {hand: [S6, S7, S8, S9, Short Rations]}}

  - name: '"Reverse the turn order"'
    players: 3
    given: {p1: {hand: [U-Turn]}}
    steps:
      - p1: play U-Turn
      - expect: {p1: {next_seat: p3}}

  - name: '"When this comes into play", or "comes into play with 3 counters"'
    given: {p1: {hand: [Picnic Hamper]}, p2: {hold: [Box], hand: [S9, S9, S9, S9]}}
    steps:
      - p1: play Picnic Hamper
      - p1: replace Box
      - p1: done
      - expect: {p2: {hold: [{card: Picnic Hamper, snacks: 2}], hand: [S9, S9, S9, S9, S1, S2]}}

  - name: '"On a roll of 1 or 6, ..."'
    given: {phase: roll, rolls: [2, 6], p1: {chain: [Ship's Cook], hand: [S9]}, p2: {chain: [Ship's Cook]}}
    steps:
      - p1: yes
      - p1: discard S9
      - expect: {p1: {hand: [S1]}}
      - p2: done
      - expect: {p2: {hand: [S2, S3, S4, S5, S6, S7]}}

  - name: '"Whenever ...", or "the first time each turn"'
    given: {p1: {hand: [Gunner, Baloo Thunder]}, p2: {chain: [Insurance Agent], hold: [Box, Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: play Baloo Thunder
      - p1: wreck Box
      - p1: wreck Box
      - expect: {p2: {hand: [S1, S2], hold: []}}

  - name: '"Once a turn, you may ..."'
    given: {p1: {chain: [Card Sharp], hand: [S8, S9]}}
    steps:
      - p1: reshuffle
      - p1: discard S8
      - p1: discard S9
      - expect: {p1: {hand: [S1, S2, S3]}, not_offers: [reshuffle]}

  - name: '"If you would ..., instead ..."'
    given:
      phase: roll
      p1: {character: Tourist, hold: [Long-Range Tanks]}
      p2: {character: Tourist, position: 12, hold: [Long-Range Tanks]}
    steps:
      - p1: stretch
      - p1: fly Khan Industries
      - p2: done
      - p2: cruise
      - expect: {p2: {hand: [S1, S2, S3, S4, S5, S6]}, offers: [fly Boomstone], not_offers: [fly Thembria]}

  - name: '"Opponents cannot ..."'
    given: {p1: {hand: [Gunner]}, p2: {hold: [(S9), Diplomatic Seal]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - expect: {choices: [wreck Diplomatic Seal]}

  - name: '"No more than two cards a turn", or "for each card played this turn"'
    given: {p1: {hand: [Top Up, Top Up, Top Up]}, p2: {chain: [Red Tape]}}
    steps:
      - p1: play Top Up
      - p1: play Top Up
      - expect: {not_offers: [play Top Up]}

  - name: '"When you deal Damage, you may instead ..."'
    given: {discards: [Box], p1: {hand: [Gunner], hold: [Salvage Hook]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: hook Box
      - expect: {p1: {hand: [Box]}}

  - name: '"Put a counter on this"'
    given: {p1: {hand: [Shore Leave, S9], hold: [{card: Piggy Bank, coins: 1}]}}
    steps:
      - p1: play Shore Leave
      - p1: work
      - p1: pack S9
      - p1: cash_in
      - expect: {p1: {hand: [S1, S2]}, not_offers: [cash_in]}

  - name: '"+1 for each musician"'
    given: {p1: {chain: [Bongo Player, Blue Extra, Bongo Player]}}
    steps:
      - expect: {p1: {pilot: 4}, p2: {pilot: 0}}

  - name: '"While this is in your hand, ..."'
    given: {p1: {hand: [Gunner]}, p2: {hand: [Parachute], hold: [Box]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: wreck Box
      - p2: "yes"
      - expect: {p2: {hand: [], hold: [Box]}}

  - name: '"Discard this from your hand to ..."'
    given: {p1: {hand: [Spare Fuel]}}
    steps:
      - p1: burn Spare Fuel
      - expect: {discards: [Spare Fuel], p1: {hand: [S1]}}

  - name: '"When you draw this" or "when you discard this"'
    given: {deck: [Message in a Bottle, S1, S2, S3, S4, S5, S6], p1: {hand: [Top Up, Night Shift]}}
    steps:
      - p1: play Top Up
      - expect: {p1: {hand: [Night Shift, Message in a Bottle, S1]}}
      - p1: play Night Shift
      - p1: discard Message in a Bottle
      - expect: {p1: {hand: [S1, S2, S3, S4, S5, S6]}}

  - name: '"When this is opened while packed"'
    given: {p1: {hand: [Gunner, S9]}, p2: {hold: [(Skunk Crate)]}}
    steps:
      - p1: play Gunner
      - p1: attack p2
      - p2: concede
      - p1: open p2.hold.1
      - p1: discard S9
      - expect: {p1: {hand: []}}

  - name: '"When you attack or block with this"'
    given: {p2: {hand: [Tail Gunner]}}
    steps:
      - p1: attack p2
      - p2: defend
      - p2: block Tail Gunner
      - expect: {p2: {hand: [S1]}, log: [strength 9]}

  - name: '"You may play this from the discards, and then it leaves the game"'
    given: {discards: [Second Helping]}
    steps:
      - p1: replay Second Helping
      - expect: {discards: [], p1: {hand: [S1]}}

  - name: '"Play face down", as a trap'
    given: {p1: {hand: [Tripwire]}}
    steps:
      - p1: lay Tripwire
      - p1: done
      - p2: attack p1
      - expect: {asks: p2, choices: [done], discards: [Tripwire]}

  - name: '"Attach to a Passenger"'
    given:
      p1: {hand: [Sea Legs]}
      p2: {hand: [Kid Extra], chain: [Red Extra, Blue Extra, Blue Extra, Blue Extra]}
    steps:
      - p1: play Sea Legs
      - p1: curse Red Extra
      - expect: {p2: {shipping: 2}}
      - p1: done
      - p2: play Kid Extra
      - p2: discard Red Extra
      - expect: {discards: [Red Extra, Sea Legs], p1: {hand: [S5]}, p2: {shipping: 3}}

  - name: '"Create a token"'
    given: {p1: {hand: [Dockside Hire]}}
    steps:
      - p1: play Dockside Hire
      - expect: {p1: {chain: [Hired Hand], shipping: 4}}

  - name: '"Set a card aside until this leaves play"'
    given:
      p1: {hand: [Jailer, Kid Extra], chain: [Blue Extra, Blue Extra, Blue Extra]}
      p2: {chain: [Red Extra]}
    steps:
      - p1: play Jailer
      - p1: jail Red Extra
      - expect: {p1: {aside: [Red Extra]}, p2: {chain: []}}
      - p1: play Kid Extra
      - p1: discard Jailer
      - expect: {p1: {aside: []}, p2: {chain: [Red Extra]}}

  - name: '"Turn this card over"'
    given: {phase: roll, rolls: [6], p1: {chain: [Rookie]}}
    steps:
      - expect: {p1: {chain: [Veteran], pilot: 2}}

  - name: '"It becomes a copy of another card"'
    given: {p1: {hand: [Dress Rehearsal], chain: [Red Extra]}, p2: {chain: [Veteran]}}
    steps:
      - p1: play Dress Rehearsal
      - p1: dress Red Extra
      - p1: copy Veteran
      - expect: {p1: {pilot: 2}}
      - p1: done
      - expect: {p1: {chain: [Red Extra], pilot: 0}}

  - name: '"Use another Passenger''s roll"'
    given: {phase: roll, rolls: [6], p1: {chain: [Mynah Bird]}, p2: {chain: [Six Drawer]}}
    steps:
      - expect: {p1: {hand: [S1]}}

  - name: '"It gains this ability"'
    given: {rolls: [5], p1: {hand: [Spyglass], chain: [Red Extra, Blue Extra]}}
    steps:
      - p1: play Spyglass
      - p1: equip Red Extra
      - p1: done
      - expect: {p1: {hand: [S1, S2]}, log: [Red Extra acts on the 5]}

  - name: '"They lose their rolls"'
    given: {rolls: [1, 6], p1: {hand: [Laryngitis]}, p2: {hand: [S9, S9, S9, S9], chain: [Six Drawer]}}
    steps:
      - p1: play Laryngitis
      - p1: done
      - p2: done
      - expect: {turn: p1, p2: {hand: [S9, S9, S9, S9, S1]}}

  - name: '"It loses all its abilities"'
    given: {rolls: [1, 6], p1: {hand: [Seasickness]}, p2: {chain: [Ship's Cook]}}
    steps:
      - p1: play Seasickness
      - p1: sicken Ship's Cook
      - p1: done
      - expect: {p2: {shipping: 4}}
      - p2: done
      - expect: {turn: p1, p2: {hand: [S1, S2, S3, S4, S5]}}

  - name: '"Reward: take a Passenger"'
    given: {p1: {hand: [Press Gang Pete]}, p2: {chain: [Blue Extra]}}
    steps:
      - p1: play Press Gang Pete
      - p1: attack p2
      - p2: concede
      - p1: kidnap Blue Extra
      - expect: {p1: {chain: [Blue Extra]}, p2: {chain: []}}

  - name: '"Reward: use another Pilot''s reward"'
    given: {discards: [Wiley Pole, Gunner, Understudy], p1: {hand: [Understudy]}}
    steps:
      - p1: play Understudy
      - p1: attack p2
      - p2: concede
      - expect: {choices: [copy Wiley Pole]}
      - p1: copy Wiley Pole
      - expect: {p1: {hand: [S1, S2]}}

  - name: '"Everyone moves one step clockwise"'
    given: {p1: {hand: [Trade Winds]}}
    steps:
      - p1: play Trade Winds
      - expect: {p1: {position: 1}, p2: {position: 7}}

  - name: '"Nobody may fly to that Location"'
    given: {p1: {character: Tourist, hand: [Fog Warning]}}
    steps:
      - p1: play Fog Warning
      - p1: close ring.1
      - p1: done
      - expect: {offers: [fly ring.2], not_offers: [fly ring.1]}

  - name: '"Everyone flies 1 further", and "the goal is one cargo more"'
    given: {p1: {character: Tourist, hand: [Long Way Round]}}
    steps:
      - p1: play Long Way Round
      - p1: done
      - expect: {offers: [fly Macadamia], p2: {cargo_needed: 6}}

  - name: A new Location, with a bonus
    given: {phase: roll, p1: {character: Hauler, position: 9, hand: [S9], hold: [(Box)]}}
    steps:
      - expect: {p1: {location: Smugglers' Cove}}
      - p1: pack S9
      - p1: unload Box
      - expect: {p1: {hand: [Box], hold: [(S9)]}}

  - name: '"This swaps places with the next Location"'
    given: {p1: {hand: [Drifting Buoy]}}
    steps:
      - p1: play Drifting Buoy
      - expect: {p1: {position: 1, location: Higher for Hire}}

  - name: '"Your Location is next to the one opposite"'
    given: {p1: {character: Molly Cunningham, hand: [Jet Stream]}}
    steps:
      - expect: {not_offers: [attack p2]}
      - p1: play Jet Stream
      - expect: {offers: [attack p2]}

  - name: '"Season: stays until another Season is played"'
    given: {p1: {hand: [Harvest, Harvest]}}
    steps:
      - p1: play Harvest
      - p1: play Harvest
      - expect: {calendar: [Harvest], discards: [Harvest], p2: {shipping: 4}}

  - name: Define an action and a value
    given: {p1: {hand: [Toll Bridge, Toll Bridge, S9]}, p2: {hand: [Toll Bridge], hold: [Season Ticket]}}
    steps:
      - p1: play Toll Bridge
      - p1: discard S9
      - p1: fly Khan Industries
      - expect: {not_offers: [play Toll Bridge]}
      - p1: done
      - p2: play Toll Bridge
      - expect: {offers: [fly Higher for Hire]}

  - name: Change or remove a shipped card
    given: {phase: roll, rolls: [4], p1: {chain: [Louie]}}
    steps:
      - expect: {p1: {pilot: 2, hand: [S1]}}
