ruleset: duel
cards: [duel.tale]
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
  p2: {hand: [], mana: 9, deck: [Walking Barn, Walking Barn]}
scenarios:
  - name: triggers wait for the spell, and the active seat's resolve last
    given: {p1: {hand: [Salve], field: [Bell]}, p2: {field: [Bell]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 21, 22, 11, 12]}
  - name: without the stack they run at once
    options: {stack_triggers: false}
    given: {p1: {hand: [Salve], field: [Bell]}, p2: {field: [Bell]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [11, 21, 12, 22, 0]}
  - name: a trigger's own triggers come before those that were waiting
    given: {p1: {hand: [Salve], field: [Gong, Bell, Echo]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 7, 8, 11, 12]}
  - name: once a turn is spent as the trigger fires
    given: {p1: {hand: [Salve], field: [Chime]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 1]}
  - name: one card can stay off the stack
    given: {p1: {hand: [Salve], field: [Reflex]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [1, 2, 0]}
  - name: out of play, a face-up card's trigger waits and an unseen card's does not
    given: {p1: {hand: [Salve], graveyard: [Shade]}, p2: {hand: [Lurker]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [6, 0, 5]}
  - name: a trigger can be cancelled
    given: {p1: {hand: [Salve], field: [Bell]}, p2: {field: [Mute, Bell]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 21, 22]}
  - name: the game ends between two triggers
    given: {p1: {life: 4, hand: [Quake], field: [Powder Imp, Powder Imp]}, p2: {life: 2}}
    steps:
      - p1: cast Quake
      - expect: {winner: p1, p1: {life: 2}}
  - name: triggers that feed each other stop at a win
    given: {p1: {hand: [Salve], field: [Thorn, Leech]}, p2: {life: 99}}
    steps:
      - p1: cast Salve
      - expect: {winner: p1, p2: {life: 0}}
  - name: the triggers of a seat that goes out do nothing
    players: 3
    given: {p1: {hand: [Salve]}, p2: {life: 1, field: [Gong, Bell]}, p3: {hand: []}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 7], p2: {eliminated: true}}
  - name: a trigger at the end of a turn comes before wounds heal
    given: {p1: {field: [{card: Night Watch, wounds: 3}]}}
    steps:
      - p1: done
      - expect: {trail: [3]}
  - name: a trigger after a window comes before play goes on
    given: {p1: {field: [Bramble Hound, Ambusher]}}
    steps:
      - p1: attack Bramble Hound
      - expect: {p2: {life: 7}}
  - name: a trigger on casting resolves before the spell
    given: {p1: {hand: [Salve]}, p2: {field: [Heckler]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [], p1: {graveyard: [Salve]}}
  - name: seats can answer each trigger
    options: {answer_triggers: true}
    given: {p1: {hand: [Kettle Drake]}, p2: {hand: [Spark], field: [Candle Moth]}}
    steps:
      - p1: cast Kettle Drake
      - p2: pass
      - p2: cast Spark
      - p2: target Kettle Drake
      - expect: {p1: {graveyard: [Kettle Drake]}}
      - p1: target Candle Moth
      - expect: {p2: {field: [], hand: [Walking Barn]}}
  - name: a seat can order its own triggers
    options: {order_triggers: true}
    given: {p1: {hand: [Salve], field: [Bell, Chime]}}
    steps:
      - p1: cast Salve
      - expect: {choices: [resolve Bell, resolve Chime]}
      - p1: resolve Chime
      - expect: {trail: [0, 1, 11, 12]}

  - name: creatures that die together keep each other's bonuses
    given: {p1: {hand: [Quake], field: [Banner Badger, {card: Martyr, charge: 2}, Martyr]}}
    steps:
      - p1: cast Quake
      - expect: {trail: [0, 4, 2]}
  - name: a waiting trigger reads its card as it was when it died, and misses it
    given: {p1: {hand: [Salve], field: [Reaper, {card: Sniper, charge: 2}]}}
    steps:
      - p1: cast Salve
      - expect: {trail: [0, 32], log: [Sniper misses]}
  - name: it still does when the dead card has moved on
    given: {p1: {hand: [Quake], field: [Ghoul, {card: Martyr, charge: 2}, Phoenix]}}
    steps:
      - p1: cast Quake
      - expect: {trail: [0, 3], p1: {hand: []}}
  - name: a death trigger finds its card in the graveyard
    given: {p1: {hand: [Quake], field: [Phoenix]}}
    steps:
      - p1: cast Quake
      - expect: {p1: {hand: [Phoenix]}}
