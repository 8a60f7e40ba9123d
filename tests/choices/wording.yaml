# The generated text of each card, line by line.
Sealed Auction:
- 'Each player secretly chooses a number from 0 to the number of cards in their hand. Reveal them: the
  highest number wins. Nobody wins a tie. The winner discards as many cards as the number they chose.
  The winner packs the top card of the deck.'
Town Meeting:
- Each player secretly votes for a player. Open 1 packed cargo in the hold of the player with the most
  votes. You break ties.
Customs Hunch:
- Name a card. Choose an opponent. That opponent reveals their hand. Discard each card from that opponent's
  hand that has that name.
Full Throttle:
- 'Cost: Discard 1 or more cards from your hand.'
- Fly up to 2 spaces for each of those cards.
Fair Trade:
- Play only if you have a card in hand.
- Choose an opponent. Offer that opponent 1 card from your hand, which they may swap for as many of their
  own. If they do, draw 1 card, then that opponent draws 1 card.
Crystal Ball:
- Look at the top 3 cards of the deck. Choose one of those cards. Put that card into your hand. Put the
  rest on top of the deck in any order.
Crossfire:
- Up to 2 opponents of your choice discard 1 card.
Referendum:
- Each player may secretly vote for "peace" or "war". If "peace" gets the most votes, draw 2 cards. If
  "war" gets the most votes, discard 1 card. Nobody wins a tie. If nothing wins, draw 1 card.
Leveller:
- Each player with the most cargo (including ties) discards 1 card. Each player with the fewest cargo
  (including ties) draws 1 card.
Toll:
- 'Cost: Discard 1 or more cards from your hand with a total maneuver value of exactly 10.'
- Draw 1 card for each of those cards.
Errands:
- 'Choose 2 to 3 of these, in any order: draw 1 card; or discard a Passenger from your chain; or put a
  card from the discard pile into your hand.'
High Card:
- 'Each player secretly chooses a card in their hand. Reveal them: the highest maneuver value wins. All
  who are tied win. Each winner draws 2 cards. For each loser, discard the card they chose.'
Bandwagon:
- Each player secretly votes for "feast" or "blame" a player. If "feast" gets the most votes, each player
  who voted for the winning choice draws 2 cards. If "blame" a player gets the most votes, that player
  draws 1 card for each player who voted for the winning choice. If there is a tie, all that are tied win.
Rummage:
- You may put a Pilot from the deck on top of the deck. Shuffle the deck straight after the search, before
  any card goes back.
