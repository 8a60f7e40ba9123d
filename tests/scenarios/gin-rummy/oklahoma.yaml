ruleset: gin-rummy
scenarios:
  - name: in Oklahoma the first upcard is the limit
    options: {oklahoma: true}
    given:
      phase: set_up
      shuffles:
        - [2 of Clubs, 3 of Clubs, 4 of Clubs, 5 of Clubs, 6 of Clubs, 7 of Clubs, 8 of Clubs,
          9 of Clubs, 10 of Clubs, Jack of Clubs, 2 of Diamonds, 3 of Diamonds, 4 of Diamonds,
          5 of Diamonds, 6 of Diamonds, 7 of Diamonds, 8 of Diamonds, 9 of Diamonds, 10 of Diamonds,
          Jack of Diamonds, 4 of Hearts]
    steps:
      - expect: {knock_limit: 4}
