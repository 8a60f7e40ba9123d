"""The names that the shipped scripts defined in release 0.1.0. This list never changes.

Whatever else they define, they have gained since, and `gained_names` makes it give way.
"""

_WORDS = {
    "kernel": """
        Facing active allied await_responses bottom box cancel cancelled copies create current_phase
        current_window eliminate eliminated end_game extra_turn extra_turns flavour flip image
        is_character look move next_seat opponents pending phases_skipped priority push respond
        responding reveal roll score seats seats_from set_up shuffle skip_turn stack switched_on
        take_turns tally tallying text title top turn turn_number turns_to_miss win window
        window_closed
    """,
    "standard": """
        Action Artifact Cargo Character DeckCard Location Maneuver Passenger Pilot Player Side
        Solitaire action_is_ready actions_in_windows after_pilot_draw announce_turn attack_maneuver
        attacker attacker_chance attacking attacks before_pilot_draw block_maneuver blocks bonus
        build_deck can_block cargo_aboard cargo_goal chain chain_length character check_for_winner
        clear_table collect_spoils contest cost crew_worth damage deal_hand deck declare_attack
        defender die die_rolled discard discard_to discards distance dodge dogfight dogfight_ends
        dogfight_starts dogfights_allowed dogfights_started draw draws due each_seat_has_a_player
        end evaluation exchanges extra_damage fight_worth fighters_go_first fly full_chain full_hand
        hand hand_limit hand_worth has_won hold hold_worth in_range is_bluff is_full joins_deck
        keywords lay_ring lead_with leader location lucky maneuver maneuver_due maneuvers may_attack
        may_ship min_players number on_last_cargo open open_cargo openable opening_hand pack
        packable packed pick_character pilot pilot_draws place_token play play_action play_artifact
        play_block play_card play_maneuver play_pilot playable players players_are_characters
        position range receiving refill_deck refill_to relocate replaceable reroll reward ring
        ring_has_no_gap roll search ship shipping side stand_in_closes_window standing steal
        stealable strength substitute suffer_damage table take_bounty tally_bluffs tally_cards
        tally_dogfights targets tiki tiki_played turn_limit unblocked unpack version_of
        versions_are_of_players victor was_defended why_not_shipping wreck
    """,
    "solitaire": """
        DeadHeat DeckEnd blue_only cover cover_place cover_worth covered covers damage_uncovers
        dead_heat deck_ends deck_is_a_clock deck_runs_out first_covered has_beaten_khan headquarters
        home khan khan_beats khan_closes_the_ring khan_holds_no_cards khan_is_in_range khan_loads
        khan_loads_each_turn khan_maneuver khan_takes_his_seat khan_worth landmark
        red_characters_cover refill_to ship_after_a_win shipping_chance solitaire_has_its_cards
        uncover won_dogfight
    """,
    "duel": """
        Creature Spell aim army attack before_blows boost cast castable cost creature_worth
        creatures deck defeat die draw evaluation field fighting fresh graveyard hand heal hurt life
        live_cards lost_targets main mana mana_income mana_limit may_attack miss opening_hand play
        power price quick settle standing start starting_life summon take_control tally_cards
        tally_casts tired toughness withdraw wound wounds
    """,
    "hearts": """
        Direction PlayingCard Suit all_points card_risk deal deck direction end_deal evaluation
        follow follows hand hand_over hearts_broken last_taker lead leads opens or_any order passing
        penalty points rank receiver set_aside shoot_the_moon sorted_hand suit take_trick taken
        trick trick_risk
    """,
    "kuhn": """
        PlayingCard answer_bet betting deck hand open_betting rank rival showdown stake
    """,
    "leduc": """
        PlayingCard betting board deck end_round hand owed raise_limit raise_size raises rank rival
        round_begun showdown stake strength
    """,
}
BY_LAYER = {layer: frozenset(words.split()) for layer, words in _WORDS.items()}
# The built-in functions, verbs, names and members.
_BUILT_IN = """
    abs all all_but_first allowed any automatic best break can clockwise commit continue controller
    count distinct each every_seat faceup fail false first has is_a kernel kind last max
    meets_requirements min name named none nothing number owner place player_count printed_cards
    proceed random return reversed run say sorted sum true winners worst zone
"""
BUILT_IN = frozenset(_BUILT_IN.split())
