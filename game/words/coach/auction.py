"""Why bid, pass or name a trump."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Worth
from game.coach.principles import Principle
from game.rules import Suit, View, find_meld

from ..cards import SUIT_NAMES
from ..figures import points
from ..said import Said, join, phrase, say

LONG = 4  # cards: more than a fair share of a suit


def why_call(advice: Advice, view: View) -> Said:
    bid = view.auction.lowest_bid
    if advice.principle is Principle.PASS_TO_PARTNER:
        template = _(
            "Your partner has the highest bid. Going over it raises your own team's contract, "
            "so do that only with a much stronger hand."
        )
        return say(template).taught_in("bidding")
    odds = "" if advice.chance is None else _odds(advice.chance, bid)
    verdict = _verdict(advice) % {"bid": points(bid)}
    return join([hand_worth(advice, view), odds, verdict]).taught_in("hand-value")


def why_trump(advice: Advice, view: View) -> Said:
    worth = advice.fact(Worth)
    count = sum(card.suit == worth.trump for card in view.hand)
    adds_meld = worth.meld > min(find_meld(view.hand, suit, view.rules).total for suit in Suit)
    merit = say(_trump_merit(count >= LONG, adds_meld), count=count, meld=points(worth.meld))
    total = say(_("Your team can expect about %(total)s in all."), total=points(worth.total))
    odds = "" if advice.chance is None else _odds(advice.chance, view.contract)
    return join([merit, total, odds]).taught_in("choosing-trump")


def _trump_merit(long: bool, adds_meld: bool) -> str:
    if long and adds_meld:
        return _(
            "A good trump suit is long and adds meld: you hold %(count)s of this one, "
            "and would meld %(meld)s."
        )
    if long:
        return _("A long trump suit takes tricks, and you hold %(count)s of this one.")
    if adds_meld:
        return _("This suit is short, but as trump it raises your meld to %(meld)s.")
    return _("This suit is short and adds no meld, but its cards should serve you best as trumps.")


def hand_worth(advice: Advice, view: View) -> Said:
    worth = advice.fact(Worth)
    if advice.principle not in (Principle.BID_WITHIN_REACH, Principle.PASS_TOO_HIGH):
        template = _("With %(suit)s as trump, expect about %(total)s.")
    elif view.rules.passing:
        template = _(
            "With %(suit)s as trump, expect about %(total)s: %(meld)s from your meld, "
            "about %(partner)s from your partner and the pass, and %(tricks)s in tricks."
        )
    else:
        template = _(
            "With %(suit)s as trump, expect about %(total)s: %(meld)s from your meld, "
            "about %(partner)s from your partner and %(tricks)s in tricks."
        )
    return say(
        template,
        suit=SUIT_NAMES[worth.trump],
        total=points(worth.total),
        meld=points(worth.meld),
        partner=points(worth.partner),
        tricks=points(worth.tricks),
    )


def _odds(chance: float, bid: int) -> Said:
    percent = 5 * round(20 * chance)
    if percent < 5:
        likelihood = phrase(_("under %(n)s%%"), n=5)
    elif percent > 95:
        likelihood = phrase(_("over %(n)s%%"), n=95)
    else:
        likelihood = phrase(_("about %(n)s%%"), n=percent)
    return say(_("Chance of making %(bid)s: %(chance)s."), bid=points(bid), chance=likelihood)


def _verdict(advice: Advice) -> str:
    match advice.principle:
        case Principle.BID_WITHIN_REACH if advice.chance is None:
            return _("That is enough for %(bid)s.")
        case Principle.PASS_TOO_HIGH if advice.chance is None:
            return _("That is not enough for %(bid)s.")
        case Principle.BID_TO_COMPETE:
            return _("It is a risk, but passing tends to cost more.")
        case Principle.BID_FOR_GAME:
            return _("Take the risk: making their contract would win the opponents the game.")
        case Principle.BID_FOR_DEALER:
            return _("It is a risk, but if nobody bids, your partner is stuck with the contract.")
        case Principle.PASS_AND_DEFEND:
            return _("Even so, leaving the contract to someone else tends to pay better here.")
    return ""
