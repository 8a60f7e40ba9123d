cards: [../cards/fillers.tale, choices.tale]
players: 3
options: {hand_limit: 4}
given:
  phase: play
  deck: [S1, S2, S3, S4, S5]
  discards: []
  p1: {character: Idler, hand: [], chain: [], hold: []}
  p2: {character: Idler, hand: [], chain: [], hold: []}
  p3: {character: Idler, hand: [], chain: [], hold: []}
scenarios:
  - name: things are picked one at a time, and nothing happens until the last
    given: {p1: {hand: [Mulligan, S6, S6, S7]}}
    steps:
      - p1: play Mulligan
      - expect: {choices: [swap S6, swap S7, swap nothing]}
      - p1: swap S7
      - expect: {choices: [swap S6, done], p1: {hand: [S6, S6, S7]}}
      - p1: swap S6
      - p1: done
      - expect: {p1: {hand: [S1, S2, S6]}, deck: [S3, S4, S5, S7, S6]}

  - name: any number may be none, even from an empty list
    given: {p1: {hand: [Mulligan]}}
    steps:
      - p1: play Mulligan
      - p1: swap nothing
      - expect: {asks: p1, p1: {hand: []}}

  - name: one step gives the whole answer, with copies and a comma in a name
    given: {p1: {hand: [Mulligan, "Nuts, Bolts", S6, S6]}}
    steps:
      - p1: play Mulligan
      - p1: swap S6, Nuts, Bolts, swap S6
      - expect: {deck: [S4, S5, S6, "Nuts, Bolts", S6]}

  - name: seats can be chosen, and one step can stop at one
    given: {p1: {hand: [Crossfire]}, p2: {hand: [S6]}, p3: {hand: [S7]}}
    steps:
      - p1: play Crossfire
      - p1: hit p3, done
      - p3: discard S7
      - expect: {asks: p1, p2: {hand: [S6]}}

  - name: a number that is listed twice can be chosen twice
    given: {p1: {hand: [Dice Pool]}}
    steps:
      - p1: play Dice Pool
      - p1: keep 1, 1
      - expect: {p1: {hand: [S1, S2]}}

  - name: each seat chooses several at once, in any order
    given: {p1: {hand: [Levy, S6, S7]}, p2: {hand: [S8, S9]}, p3: {hand: [Box]}}
    steps:
      - p1: play Levy
      - p2: discard S8, S9
      - p1: discard S6
      - p1: done
      - expect: {asks: p3, discards: []}
      - p3: discard Box
      - expect: {discards: [S6, S8, S9, Box, Levy]}

  - name: a later seat gets a copy of a card that has gone
    given: {p1: {hand: [Raid]}, discards: [S6, S6, S7, S8]}
    steps:
      - p1: play Raid
      - p1: take S6, S7
      - p2: take S6, S8
      - expect: {p1: {hand: [S6, S7]}, p2: {hand: [S6, S8]}}

  - name: a later seat loses its whole choice if a card has gone
    given: {p1: {hand: [Raid]}, discards: [S6, S7, S8]}
    steps:
      - p1: play Raid
      - p1: take S6, S7
      - p2: take S6, S8
      - expect: {p2: {hand: [S1]}, discards: [S8, Raid]}

  - name: a search can take several
    given: {p1: {hand: [Muster]}, deck: [Gunner, S1, Gunner, Gunner]}
    steps:
      - p1: play Muster
      - expect: {choices: [take Gunner, take nothing]}
      - p1: take Gunner, Gunner
      - expect: {p1: {hand: [Gunner, Gunner]}, seen_by: {p1: {deck: [unseen, unseen]}}}

  - name: a scenario names the cards of a blind pick
    given: {p1: {hand: [Pickpocket]}, p2: {hand: [S6, S7, S8, S9]}}
    steps:
      - p1: play Pickpocket
      - p1: take S7, S9
      - expect: {p1: {hand: [S7, S9]}}

  - name: a card that could not take enough is not offered
    given: {p1: {hand: [Pickpocket, Gift, Barter]}, p2: {hand: [S6]}}
    steps:
      - expect: {offers: [play Gift], not_offers: [play Pickpocket]}

  - name: a seat with no alternative takes as many as it can
    given: {p1: {hand: [Fine]}, p2: {hand: [S6]}}
    steps:
      - p1: play Fine
      - p2: discard S6
      - expect: {asks: p1, p2: {hand: []}}

  - name: among alternatives, too few things or a false condition leave an arm out
    given: {p1: {hand: [Ransom]}, p2: {hand: [S6]}}
    steps:
      - p1: play Ransom
      - expect: {choices: [refuse]}

  - name: the first pick settles the arm, and a forbidden card is never on offer
    given: {p1: {hand: [Ransom]}, p2: {hand: [S6, S7, Box], hold: [Seal]}}
    steps:
      - p1: play Ransom
      - expect: {offers: [show Box, show nothing, refuse], not_offers: [discard Box]}
      - p2: discard S6
      - expect: {choices: [discard S7]}

  - name: an offer can take several, once a turn
    given: {p1: {hand: [S6, S7, S8], hold: [Furnace]}}
    steps:
      - p1: burn S6
      - expect: {choices: [burn S7, burn S8, done]}
      - p1: done
      - expect: {turn: p1, p1: {hand: [S1, S7, S8]}, not_offers: [burn S7]}

  - name: a vote runs the winning arm once
    given: {p1: {hand: [Referendum]}}
    steps:
      - p1: play Referendum
      - p1: war
      - p2: peace
      - p3: peace
      - expect: {p1: {hand: [S1, S2]}, log: [Idler votes for war., The vote goes to peace.]}

  - name: a vote that nothing wins runs its else once
    given: {p1: {hand: [Referendum]}}
    steps:
      - p1: play Referendum
      - p1: war
      - p2: peace
      - p3: pass
      - expect: {p1: {hand: [S1]}}

  - name: all that are tied win a vote, unless it says otherwise
    given: {p1: {hand: [Maroon], chain: [Blue Extra, Kid Extra]}, p2: {chain: [Red Extra, Six Drawer]}}
    steps:
      - p1: play Maroon
      - p1: banish Red Extra
      - p2: banish Blue Extra
      - p3: banish Kid Extra
      - expect: {p1: {chain: []}, p2: {chain: [Six Drawer]}}

  - name: cards are compared by a field, and else runs for each loser
    given: {p1: {hand: [High Card, S6]}, p2: {hand: [S9]}, p3: {hand: [S9]}}
    steps:
      - p1: play High Card
      - p1: show S6
      - p2: show S9
      - p3: show S9
      - expect: {p1: {hand: []}, p2: {hand: [S1, S2, S9]}, p3: {hand: [S3, S4, S9]}, log: [Idler reveals S9.]}

  - name: the card's player breaks a tie between bids, and a pass is no bid
    given: {p1: {hand: [Tender]}}
    steps:
      - p1: play Tender
      - p1: pass
      - p2: bid 2
      - p3: bid 2
      - expect: {asks: p1, choices: [prefer p2, prefer p3]}
      - p1: prefer p3
      - expect: {p1: {hand: []}, p2: {hand: []}, p3: {hand: [S1, S2]}}

  - name: all_best and all_worst include ties
    given: {p1: {hand: [Leveller, S6], hold: [Box]}}
    steps:
      - p1: play Leveller
      - p1: discard S6
      - expect: {p1: {hand: []}, p2: {hand: [S1]}, p3: {hand: [S2]}}

  - name: passing cards fits full hands, and a short hand passes what it has
    given: {p1: {hand: [Whirl, S1]}, p2: {hand: [S2, S3, S4, S5]}, p3: {hand: [S6, S7, S8, S9]}}
    steps:
      - p1: play Whirl
      - p1: give S1
      - p2: give S2, S3
      - p3: give S6, S7
      - expect: {p1: {hand: [S2, S3]}, p2: {hand: [S4, S5, S6, S7]}, p3: {hand: [S1, S8, S9]}}

  - name: a gift does not go past the hand limit
    given: {p1: {hand: [Gift, S6, S7]}, p2: {hand: [S1, S2, S3]}}
    steps:
      - p1: play Gift
      - p1: give S6, S7
      - expect: {p2: {hand: [S1, S2, S3, S6]}, discards: [S7, Gift]}

  - name: a full hand can trade
    given: {p1: {hand: [Barter, S6, S7, S8]}, p2: {hand: [S1, S2, S3, S4]}}
    steps:
      - p1: play Barter
      - p1: offer S6, S7
      - p2: give S1, S2
      - expect: {p1: {hand: [S1, S2, S8]}, p2: {hand: [S3, S4, S6, S7]}}

  - name: only the seat that arranges cards knows their order
    given: {p1: {hand: [Stack the Deck]}}
    steps:
      - p1: play Stack the Deck
      - p1: put S2, S3, S1
      - expect:
          deck: [S4, S5, S2, S3, S1]
          seen_by: {p1: {deck: [unseen, unseen, S2, S3, S1]}, p2: {deck: [unseen, unseen, unseen, unseen, unseen]}}

  - name: only picks that can lead to an allowed set are offered
    given: {p1: {hand: [Toll, S1, S2, S7, S8, S9, S6]}}
    steps:
      - p1: play Toll
      - expect: {choices: [pay S1, pay S2, pay S7, pay S8, pay S9]}
      - p1: pay S1
      - expect: {choices: [pay S2, pay S7, pay S9]}
      - p1: pay S9
      - expect: {discards: [S1, S9, Toll]}

  - name: a cost with no allowed set cannot be paid
    given: {p1: {hand: [Toll, S4, S5, S7]}}
    steps:
      - expect: {not_offers: [play Toll]}

  - name: done is offered at each allowed set
    given: {p1: {hand: [Assortment]}, discards: [S6, S7, Box, Box]}
    steps:
      - p1: play Assortment
      - expect: {choices: [take S6, take S7, take Box, take nothing]}
      - p1: take Box
      - expect: {choices: [take S6, take S7, done]}

  - name: several different arms run one by one, and may stop once there are enough
    given: {p1: {hand: [Errands], chain: [Blue Extra]}}
    steps:
      - p1: play Errands
      - expect: {choices: [rest, drop Blue Extra]}
      - p1: drop Blue Extra
      - expect: {choices: [rest, fetch Blue Extra]}
      - p1: fetch Blue Extra
      - expect: {choices: [rest, pass]}
      - p1: pass
      - expect: {p1: {hand: [Blue Extra]}, offers: [done]}

  - name: too few different arms cannot be played
    given: {p1: {hand: [Errands]}}
    steps:
      - expect: {not_offers: [play Errands]}

  - name: a vote's arm knows who voted for it
    given: {p1: {hand: [Bandwagon]}}
    steps:
      - p1: play Bandwagon
      - p1: feast
      - p2: blame p1
      - p3: feast
      - expect: {p1: {hand: [S1, S2]}, p2: {hand: []}, p3: {hand: [S3, S4]}}
  - name: each tied choice has its own supporters
    given: {p1: {hand: [Bandwagon]}}
    steps:
      - p1: play Bandwagon
      - p1: blame p2
      - p2: blame p1
      - p3: feast
      - expect: {p1: {hand: [S2]}, p2: {hand: [S1]}, p3: {hand: [S3, S4]}}
