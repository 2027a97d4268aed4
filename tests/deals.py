"""Seeded deals for tests."""

from game.rules import (
    CHOICES,
    SCHOOL,
    SINGLE,
    Deal,
    MeldKind,
    Phase,
    Rank,
    Rules,
    Variant,
    shuffled_hands,
    write_cards,
)


def random_rules(random):
    return Rules(**{name: random.choice(values) for name, values in CHOICES.items()})


def fresh_deal(random, rules=SCHOOL):
    return Deal(shuffled_hands(random), random.randrange(4), rules)


def random_action(view, random):
    if view.phase is Phase.AUCTION:
        return random.choice(["pass", "pass", *map(str, view.auction.bids[:1])])
    if view.phase is Phase.TRUMP:
        return random.choice("SHDC")
    if view.phase is Phase.PASS:
        return write_cards(random.sample(view.hand, view.rules.passing))
    return str(random.choice(view.legal_cards))


def play_randomly(deal, random, until=lambda deal: False):
    while deal.turn is not None and not until(deal):
        deal = deal.after(random_action(deal.view(deal.turn), random))
    return deal


# Games that nobody plays, which differ from the school's in every way that a variant can.
class ThreeAlone(Variant):
    key, sides, hand_size = "alone", ((0,), (1,), (2,)), 16


class TripleDeck(Variant):
    key, ranks, copies, hand_size, last_trick = "triple", tuple(Rank)[1:], 3, 15, 20
    meld_table = {**SINGLE.meld_table, MeldKind.PINOCHLE: (40, 300, 600)}
    ladder = (range(10, 601, 10), range(650, 5001, 50))
    defaults = {"minimum_bid": 500, "doubles": True}


THREE_ALONE, TRIPLE_DECK = ThreeAlone(), TripleDeck()
