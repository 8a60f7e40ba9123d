import talespin


def test_a_name_that_starts_empty_has_its_type_before_the_line_that_fills_it(write):
    ruleset = write(
        "tally.tale",
        """
        ruleset tally: players 1
        field rank: Number
        kind Plain: fields [rank]
        card "Two" is Plain: rank = 2, copies = 2
        card "Nine" is Plain: rank = 9
        card "Five" is Plain: rank = 5
        counter marks
        counter marks
        phase tally:
          let seen = []
          let highest = none
          for card in box:
            if highest == none or card.rank > highest.rank: set highest = card
            if not any(seen, it.rank == card.rank): set seen += [card]
          say "{highest} of {seen}"
          win who
        """,
    )
    assert talespin.load(ruleset).start(seed=1).log()[0] == "Nine of Two, Nine and Five"
