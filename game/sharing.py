"""A deal in a link: `1.dealer.cards.rules`, with one letter for each of the 48 cards.

It holds the cards and the rules alone: nothing about who sent it, their score or their play.
"""

import re
from string import ascii_lowercase

from .rules import HAND_SIZE, SEATS, Deal, parse_cards, parse_rules

# Written out, because links must outlive any change to the order in which cards are sorted.
_ALPHABET = parse_cards("AS TS KS QS JS 9S AH TH KH QH JH 9H AD TD KD QD JD 9D AC TC KC QC JC 9C")
_CODE = re.compile(r"1\.([0-3])\.([a-x]{48})\.(.+)")


def write_link(deal: Deal) -> str:
    letters = (ascii_lowercase[_ALPHABET.index(card)] for hand in deal.dealt for card in hand)
    return f"1.{deal.dealer}.{''.join(letters)}.{deal.rules}"


def parse_link(code: str) -> Deal:
    """The deal before its first bid; ValueError if the code is cut off or altered."""
    if not (match := _CODE.fullmatch(code)):
        raise ValueError("not a deal link in format 1")
    dealer, letters, rules = match.groups()
    cards = [_ALPHABET[ascii_lowercase.index(letter)] for letter in letters]
    hands = (cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS)
    return Deal(hands, int(dealer), parse_rules(rules))
