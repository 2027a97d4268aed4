"""Seeded deals for tests."""

from game.rules import CHOICES, SCHOOL, Deal, Phase, Rules, shuffled_hands, write_cards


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
