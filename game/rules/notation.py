"""A deal as one line of text: `1|rules|dealer|totals|hand/hand/hand/hand|action,action`.

The leading 1 is the format's version. The cards are written out, so that no change to the
shuffle can change a stored deal. A widow is whatever the hands leave.
"""

import re

from .cards import parse_cards, write_cards
from .deal import Deal
from .house import Rules, parse_rules

_LINE = re.compile(r"1\|([^|]+)\|([0-9])\|(-?[0-9]{1,9}(?: -?[0-9]{1,9})+)\|([^|]+)\|([^|]*)")


def write_deal(deal: Deal) -> str:
    hands = "/".join(map(write_cards, deal.dealt))
    totals = " ".join(map(str, deal.totals))
    return f"1|{deal.rules}|{deal.dealer}|{totals}|{hands}|{','.join(deal.actions)}"


def rules_in(text: str) -> Rules:
    """A written deal's rules, without replaying it."""
    return parse_rules(text.split("|", 2)[1])


def parse_deal(text: str) -> Deal:
    """Replay a written deal; ValueError if it is malformed or holds an illegal action."""
    if not (match := _LINE.fullmatch(text)):
        raise ValueError("not a deal in format 1")
    rules, dealer, before, hands, actions = match.groups()
    totals = tuple(map(int, before.split()))
    deal = Deal(map(parse_cards, hands.split("/")), int(dealer), parse_rules(rules), totals)
    for action in actions.split(",") if actions else ():
        deal = deal.after(action)
    return deal
