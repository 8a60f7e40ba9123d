ruleset: duel
cards: [rescues.tale]
given:
  phase: main
  turn_number: 4
  p1: {hand: [], mana: 9}
  p2: {hand: [], mana: 9}
scenarios:
  - name: a trigger rescues a seat from a spell
    given: {p1: {hand: [Spark]}, p2: {life: 2, field: [Guardian]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - expect: {over: false, p2: {life: 3}}
  - name: and from another trigger
    given: {p1: {hand: [Gale], field: [Powder Imp]}, p2: {life: 2, field: [Guardian]}}
    steps:
      - p1: cast Gale
      - expect: {over: false, p2: {life: 3}}
  - name: even if the rescue is answered
    options: {answer_triggers: true}
    given: {p1: {hand: [Spark, Spark]}, p2: {life: 2, field: [Guardian]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - p1: pass
      - p1: cast Spark
      - p1: target p2
      - expect: {over: false, p2: {life: 1}}
  - name: two creatures rescue themselves from one fight
    given: {p1: {field: [Troll]}, p2: {field: [Troll]}}
    steps:
      - p1: attack Troll
      - p2: block Troll
      - expect: {p1: {field: [Troll]}, p2: {field: [Troll]}}
  - name: a beaten seat's last trigger can draw the game, but not win it
    given: {p1: {life: 2, hand: [Spark]}, p2: {life: 2, field: [Mirror, Mirror]}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - expect: {over: true, winners: []}
  - name: a trigger that feeds itself does not put off a defeat for ever
    given: {p1: {hand: [Spark], field: [Nag]}, p2: {life: 6}}
    steps:
      - p1: cast Spark
      - p1: target p2
      - expect: {winner: p1}
  - name: the game can end between the triggers of creatures that are about to die
    given: {p1: {life: 2, hand: [Gale], field: [Hornet]}, p2: {life: 2, field: [Hornet]}}
    steps:
      - p1: cast Gale
      - expect: {winner: p2, p2: {life: 2}}
  - name: every death goes through settle
    given: {p1: {hand: [Gale], field: [Truce, Hornet]}}
    steps:
      - p1: cast Gale
      - expect: {p1: {field: [Truce, Hornet]}, p2: {life: 10}}
  - name: a trigger after settle does not fire itself
    given: {p1: {hand: [Gale], field: [Clerk]}}
    steps:
      - p1: cast Gale
      - expect: {p1: {life: 13}}
  - name: two dead copies that have moved on keep their own last values
    given: {p1: {hand: [Second Helping, Gale], field: [Undertaker, Mourner, Bramble Hound, Bramble Hound]}}
    steps:
      - p1: cast Second Helping
      - p1: target p1.field.3
      - p1: cast Gale
      - expect: {p1: {life: 18}}
