# Cancelling cards on the stack.
ruleset: duel
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 6, deck: [Walking Barn, Walking Barn, Walking Barn]}
scenarios:
  - name: a cancelled creature never arrives, and stays paid for
    given: {p1: {hand: [Walking Barn]}, p2: {hand: [Hush, Light Reading]}}
    steps:
      - p1: cast Walking Barn
      - expect: {asks: p2, choices: [cast Hush, pass]}
      - p2: cast Hush
      - expect: {choices: [target Walking Barn]}
      - p2: target Walking Barn
      - expect:
          stack: []
          p1: {field: [], graveyard: [Walking Barn], mana: 1}
          p2: {graveyard: [Hush], mana: 4}

  - name: a counterspell needs something to cancel
    given: {p1: {hand: [Hush], field: [Bramble Hound]}}
    steps:
      - expect: {not_offers: [cast Hush]}
      - p1: attack Bramble Hound
      - expect: {choices: [done], p2: {life: 10}}

  - name: a cancelled counterspell lets the first card resolve
    given: {p1: {hand: [Bramble Hound, Hush]}, p2: {hand: [Hush]}}
    steps:
      - p1: cast Bramble Hound
      - p1: pass
      - p2: cast Hush
      - p2: target Bramble Hound
      - p1: cast Hush
      - p1: target Hush
      - expect: {p1: {field: [Bramble Hound], graveyard: [Hush]}, p2: {graveyard: [Hush]}}

  - name: three counterspells deep, the first card is cancelled after all
    given: {p1: {hand: [Bramble Hound, Hush]}, p2: {hand: [Hush, Hush]}}
    steps:
      - p1: cast Bramble Hound
      - p1: pass
      - p2: cast Hush
      - p2: target Bramble Hound
      - p1: cast Hush
      - p1: target Hush
      - p2: cast Hush
      - expect: {stack: [Bramble Hound, Hush, Hush, Hush]}
      - p2: target stack.3
      - expect: {stack: [], p1: {field: [], graveyard: [Bramble Hound, Hush]}}

  - name: a counterspell can reach under another, which then misses
    given: {p1: {hand: [Light Reading]}, p2: {hand: [Hush, Hush]}}
    steps:
      - p1: cast Light Reading
      - p2: cast Hush
      - p2: target Light Reading
      - p2: cast Hush
      - p2: target Light Reading
      - expect: {p1: {hand: []}, p2: {graveyard: [Hush, Hush]}, log: [Hush misses]}

  - name: a cancelled extra turn is not taken
    given: {p1: {hand: [Thirteenth Hour]}, p2: {hand: [Hush]}}
    steps:
      - p1: cast Thirteenth Hour
      - p2: cast Hush
      - p2: target Thirteenth Hour
      - p1: done
      - expect: {turn: p2}
