ruleset: solitaire
cards: fillers.tale
scenarios:
  - name: Baloo has only his printed strength against Khan, who holds no cards
    given:
      phase: play
      deck: [S1, S1, S1, Air Pirate, S1, S1, S2]
      p1: {hand: []}
    steps:
      - p1: attack khan
      - p1: maneuver S1
      - p1: maneuver S1
      - expect: {log: [Shere Khan wins the dogfight]}
  - name: Shere Khan turns up 8 cards before the deal, and the red characters among them cover
    given:
      phase: set_up
      shuffles:
        - [Mad Dog, Wiley Pole, Wiley Pole, Cursed Idol, Bowling Balls, Claws for Alarm, Vowel Play,
           Gibber, Louie, Buzz, Wildcat, Katie Dodd, Ace London, Joe Magee]
    steps:
      - expect:
          p1: {hand: [Louie, Buzz, Wildcat, Katie Dodd, Ace London, Joe Magee]}
          covers: [Mad Dog, Gibber]
          discards: []
