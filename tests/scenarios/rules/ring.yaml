cards: [../cards/fillers.tale, ring-probes.tale]
given:
  phase: play
  deck: [S1, S2, S3, S4, S5, S6, S7, S8, S9]
  discards: []
  p1: {character: Tourist, position: 12, hand: [], chain: [], hold: []}
  p2: {character: Idler, position: 6, hand: [], chain: [], hold: []}
scenarios:
  - name: an extra neighbour is one step away, and a flight may go on from it
    given: {p1: {hand: [Tunnel]}}
    steps:
      - p1: play Tunnel
      - p1: done
      - expect: {offers: [fly Khan Industries, fly Thembria, fly Macadamia]}

  - name: an extra neighbour counts for RANGE
    given: {p1: {hand: [Tunnel], workshop: [Spyglass]}}
    steps:
      - expect: {p1: {range: 1}, not_offers: [attack p2]}
      - p1: play Tunnel
      - expect: {offers: [attack p2]}

  - name: a Location that joins the ring moves no token off its own
    given: {p1: {hand: [Chart, Chart]}}
    steps:
      - p1: play Chart
      - expect:
          ring_size: 13
          not_offers: [play Chart]
          p1: {position: 13, location: Higher for Hire}
          p2: {position: 7, location: Khan Industries}
      - p1: done
      - p1: fly Lost Island
      - expect: {p1: {position: 1}}

  - name: a token on a Location that leaves goes on to the next
    given: {p1: {hand: [Sink], position: 3}}
    steps:
      - p1: play Sink
      - expect: {ring_size: 11, p1: {location: Thembria}, p2: {position: 5, location: Khan Industries}}

  - name: flying goes by where a Location lies, not by its number
    given: {p1: {hand: [Nudge], position: 2}}
    steps:
      - p1: play Nudge
      - p1: done
      - p1: fly Thembria
      - expect: {p1: {position: 5, location: Thembria}}

  - name: a card can be played into the ring
    given: {p1: {hand: [Pontoon]}}
    steps:
      - p1: play Pontoon
      - p1: done
      - p1: fly Pontoon
      - expect: {p1: {position: 13}}

  - name: a new kind is paid for, has its effect, and stays where it is played
    given: {p1: {hand: [Spyglass, Bent Nail]}}
    steps:
      - expect: {not_offers: [play Bent Nail]}
      - p1: play Spyglass
      - p1: discard Bent Nail
      - expect: {p1: {workshop: [Spyglass], hand: [S1], range: 1}}

  - name: a new kind is not offered if it cannot be paid for
    given: {p1: {hand: [Spyglass]}}
    steps:
      - expect: {not_offers: [play Spyglass]}

  - name: in a shared zone, `you` is the seat that played it
    given: {p1: {hand: [Monopoly]}}
    steps:
      - p1: play Monopoly
      - expect: {statutes: [Monopoly], p1: {shipping: 1}, p2: {shipping: 3}}

  - name: a new kind that is cancelled is discarded
    given: {p1: {hand: [Monopoly]}, p2: {hand: [Veto]}}
    steps:
      - p1: play Monopoly
      - p2: play Veto
      - expect: {statutes: [], discards: [Monopoly, Veto]}
