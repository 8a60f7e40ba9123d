# A game of three, which goes on when one seat is beaten.
ruleset: duel
players: 3
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p3: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a beaten seat loses its cards and its turns, and the others play on
    given:
      p1: {hand: [Spark], field: [Walking Barn]}
      p2: {life: 5, hand: [Light Reading], field: [Powder Imp]}
    steps:
      - p1: attack Walking Barn
      - expect: {choices: [against p2, against p3]}
      - p1: against p2
      - p2: pass
      - p1: pass
      - expect:
          over: false
          p1: {life: 12}
          p2: {eliminated: true, hand: [], field: [], graveyard: [Light Reading, Powder Imp]}
      - p1: cast Spark
      - expect: {choices: [target Walking Barn, target p3]}
      - p1: target p3
      - p1: done
      - p3: done
      - expect: {turn: p1}

  - name: a seat beaten in its own turn does not finish it, and its spell does not resolve
    given: {p1: {life: 2, hand: [Chimney Fire]}, p3: {hand: [Spark]}}
    steps:
      - p1: cast Chimney Fire
      - p3: cast Spark
      - p3: target p1
      - expect: {turn: p2, stack: [], p1: {graveyard: [Chimney Fire]}, p2: {life: 12}}

  - name: a spell misses a seat that is already out
    given: {p1: {hand: [Spark]}, p2: {life: 1}, p3: {hand: [Spark]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - p3: cast Spark
      - p3: target p2
      - expect: {p2: {life: -1}, log: ["Spark misses: p2 is already out"]}

  - name: a beaten thief gives back what it stole, and its attack is off
    given:
      p1: {life: 2, hand: [Better Offer]}
      p2: {field: [Walking Barn]}
      p3: {hand: [Spark]}
    steps:
      - p1: cast Better Offer
      - p1: target Walking Barn
      - p3: pass
      - p1: attack Walking Barn
      - p1: against p3
      - p3: cast Spark
      - p3: target p1
      - expect: {turn: p2, p2: {army: [Walking Barn]}, p3: {life: 12}}

  - name: a beaten owner takes back what was stolen from it
    given:
      picks: [Light Reading]
      p1: {hand: [Sticky Fingers, Lend Me That]}
      p2: {life: 5, hand: [Light Reading, Toll Troll], field: [Walking Barn]}
    steps:
      - p1: cast Sticky Fingers
      - p1: target p2
      - expect:
          seen_by:
            p2: {log: [p1 takes Light Reading from p2]}
            p3: {log: [p1 takes a card from p2], p1: {hand: [unseen, unseen]}}
      - p1: cast Lend Me That
      - p1: target Walking Barn
      - p1: attack Walking Barn
      - p1: against p2
      - expect: {p1: {hand: [], army: []}, p2: {graveyard: [Light Reading, Toll Troll, Walking Barn]}}
      - p1: done
      - expect: {turn: p3, creatures: []}

  - name: a creature borrowed from a beaten thief goes home
    given:
      p1: {life: 5, hand: [Better Offer]}
      p2: {hand: [Lend Me That], mana_income: 2}
      p3: {field: [Walking Barn]}
    steps:
      - p1: cast Better Offer
      - p1: target Walking Barn
      - p1: done
      - p2: cast Lend Me That
      - p2: target Walking Barn
      - p2: attack Walking Barn
      - p2: against p1
      - p2: done
      - expect: {p1: {eliminated: true}, p3: {army: [Walking Barn]}}

  - name: a beaten seat does not take its extra turn
    given: {p1: {life: 2, hand: [Thirteenth Hour], field: [Powder Imp]}, p2: {field: [Walking Barn]}}
    steps:
      - p1: cast Thirteenth Hour
      - p1: attack Powder Imp
      - p1: against p2
      - p2: block Walking Barn
      - expect: {turn: p2, p1: {eliminated: true}}

  - name: an effect until a beaten seat's next turn does not last for ever
    given: {p1: {life: 3, hand: [Wilt]}, p2: {field: [Walking Barn]}}
    steps:
      - p1: cast Wilt
      - p1: target Walking Barn
      - p1: done
      - p2: attack Walking Barn
      - p2: against p1
      - p2: done
      - p3: done
      - p2: attack Walking Barn
      - expect: {p3: {life: 7}}

  - name: two seats beaten at once leave a winner
    given: {p1: {life: 3, hand: [Chimney Fire]}, p2: {life: 3}}
    steps:
      - p1: cast Chimney Fire
      - expect: {winner: p3, scores: {p1: 0, p2: 0, p3: 1}}
