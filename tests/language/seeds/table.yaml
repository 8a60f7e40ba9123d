ruleset: sampler.tale
players: 2
seats: [human, random]
cards: [sheet.csv]
copies: {Spark: 3, "Statue": 1}
plugins: []
options:
  goal: &goal 4
  colours: [red, 'green']
seed: *goal
