ruleset: sampler.tale
options: {goal: 2}
given: &start
  phase: main
  turn: p1
  deck: [Spark, Statue]
  rolls: [4, 5]
  picks: []
  shuffles: []
  p1: {hand: [Spark], coins: 2, field: [{card: Statue, fuel: 2}, (Statue)]}
scenarios:
  - name: a bet pays
    seed: 3
    copies: {Spark: 1}
    given:
      <<: *start
      motto: "stop"
      trail: [1, 2]
    steps:
      - expect: {asks: p1, offers: [done], not_offers: [pass]}
      - p1: cast Spark
      - p1: bet 1
      - expect:
          deck: [Spark, Statue]
          p1: {coins: 3}
