"""Deals for the coach's tests."""

from random import Random

from game.coach import advise
from game.rules import SCHOOL, Deal, parse_cards, without
from tests.deals import fresh_deal, random_rules


def states(seed, rules=None, level="beginner"):
    """Every decision of one deal. Odd seeds have random house rules unless `rules` are given."""
    random = Random(seed)
    deal = fresh_deal(random, rules or (random_rules(random) if seed % 2 else SCHOOL))
    while deal.turn is not None:
        yield deal
        deal = deal.after(advise(deal.view(deal.turn), level, seed).action)


def finished(deal, level="steady"):
    while deal.turn is not None:
        deal = deal.after(advise(deal.view(deal.turn), level).action)
    return deal


def dealt(*hands, actions="", dealer=3, rules=SCHOOL, totals=(0, 0)):
    """The first seats hold `hands`, and the others share what is left."""
    given = [parse_cards(hand) for hand in hands]
    rest, others = (
        list(without(rules.variant.deck, sum(given, ()))),
        len(rules.variant.seats) - len(given),
    )
    Random(1).shuffle(rest)
    del rest[: rules.variant.widow]
    deal = Deal([*given, *(rest[seat::others] for seat in range(others))], dealer, rules, totals)
    for action in actions.split():
        deal = deal.after(action)
    return deal


# Seat 0 has a run in hearts and 250 to make. Seat 1 has no clubs.
TABLE = (
    "AS 9S AH TH KH QH JH AC TC 9C JD 9D",
    "AS TS KS JS AH 9H 9H AD TD KD QD 9D",
    "TS KS QS 9S TH JH TC KC QC JC AD JD",
)
HEARTS = "250 pass pass pass H"
