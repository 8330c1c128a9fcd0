"""Euchre's options and house rules, under the names that players use."""

from engine.options import Option


def _house_rule(key: str, description: str, *names: str) -> Option:
    return Option(key, description, False, names=names, is_house_rule=True)


OPTIONS = (
    Option(
        "pack",
        "Cards in the deck: 24 (Nine to Ace) or 32 (Seven to Ace)",
        24,
        (24, 32),
        names=("Deck", "Cards"),
    ),
    Option(
        "joker",
        "Add a Joker as the highest trump, the best bower",
        False,
        names=("Joker", "Jokers", "Benny"),
    ),
    Option(
        "target",
        "Points that win; 5, 7, 10 and 11 are customary",
        10,
        bounds=(1, 1000),
        names=("Target", "First to", "Play to", "Game to", "To", "Points"),
        customary=(5, 7, 10, 11, 15),
        ends_race=True,
    ),
    Option(
        "stick_the_dealer",
        "The dealer may not pass in the second round",
        False,
        names=("Stick the dealer", "Screw the dealer", "Hang the dealer"),
    ),
    Option(
        "partner_goes_alone",
        "The dealer's partner may order up only to go alone",
        False,
        names=("Canadian loner",),
        needs_partners=True,
    ),
    Option(
        "defend_alone",
        "A defender may go alone too",
        "always",
        ("always", "against_loner", "never"),
        names=("Defend alone", "Defending alone"),
        needs_partners=True,
        off="never",
    ),
    Option(
        "lone_lead",
        "Who leads against a loner",
        "left_of_loner",
        ("left_of_loner", "eldest"),
        names=("Lead against a loner",),
        needs_partners=True,
    ),
    Option(
        "must_pick_up",
        "The dealer has to keep the upcard and discard another",
        False,
        names=("Dealer keeps the upcard",),
        is_fine_point=True,
    ),
    Option(
        "idle_dealer_discards",
        "The dealer exchanges even when sitting out",
        False,
        names=("Dealer always discards",),
        is_fine_point=True,
        needs_partners=True,
    ),
    _house_rule("no_trump", "In round two you may call no trump", "No trump", "No trumps"),
    _house_rule(
        "natural_trump",
        "You may call only a suit that you hold; the left bower does not count",
        "Natural trump",
        "Must have a natural",
    ),
    _house_rule(
        "farmers_hand",
        "With nothing above a Ten you may ask for a redeal",
        "Farmer's hand",
        "No ace, no face",
    ),
    _house_rule(
        "ace_no_face",
        "With one Ace and nothing else above a Ten you may ask for a redeal",
        "Ace, no face",
    ),
    _house_rule(
        "going_under",
        "You may swap three Nines or three Tens for the buried cards",
        "Going under",
        "Bottoms",
    ),
    Option(
        "win_by_two",
        "In a game to a target, the winner must be two points ahead",
        False,
        names=("Win by two", "Win by 2"),
        is_house_rule=True,
        ends_race=True,
    ),
)
