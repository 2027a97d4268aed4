"""Why lead this card."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Holds, Void
from game.coach.principles import Principle
from game.rules import Card, Rank, View, parse_card

from ..cards import ONE_OF_SUIT
from ..said import Said, join, say
from .facts import amount, state

_LESSONS = {
    Principle.DRAW_TRUMP: "as-bidder",
    Principle.KEEP_LAST_TRUMP: "counters",
    Principle.SURE_LEAD: "keeping-track",
    Principle.LEAD_TO_PARTNER: "keeping-track",
    Principle.LEAD_FOR_RUFF: "keeping-track",
    Principle.FORCE_A_TRUMP: "keeping-track",
}


def lesson_for_role(view: View) -> str:
    if view.side != view.bidding_side:
        return "in-defence"
    return "as-bidder" if view.seat == view.bidder else "as-partner"


def why_lead(advice: Advice, view: View) -> Said:
    card = parse_card(advice.action)
    known = [state(fact, view) for fact in advice.facts if isinstance(fact, Void | Holds)]
    template = _idea(advice.principle, card, view)
    idea = say(template, one=ONE_OF_SUIT[card.suit], last=amount(view.variant.last_trick))
    return join([*known, idea]).taught_in(_LESSONS.get(advice.principle, lesson_for_role(view)))


def _idea(principle: Principle, card: Card, view: View) -> str:
    match principle:
        case Principle.DRAW_TRUMP:
            return _(
                "No trump still out can beat it. Draw the opponents' trumps, so that they have "
                "fewer left to trump with."
            )
        case Principle.FORCE_OUT_TRUMP:
            return _(
                "A higher trump is still out, and players must beat yours if they can. "
                "This lead helps to bring out the high trumps."
            )
        case Principle.TRUMP_FOR_BIDDER:
            return _(
                "Your partner named trump, probably for its length. "
                "Leading it helps to draw the opponents' trumps."
            )
        case Principle.SURE_LEAD if card.suit == view.trump:
            return _("No trump still out can beat it, so the trick is yours.")
        case Principle.SURE_LEAD:
            return _(
                "No %(one)s still out can beat it, and the opponents have no trump left. "
                "The trick is your team's."
            )
        case Principle.CASH_WINNER:
            return _(
                "No %(one)s still out can beat it. Play such cards early, before an opponent "
                "runs out of the suit and trumps them."
            )
        case Principle.LEAD_TO_PARTNER:
            return _("No %(one)s still out beats that card, so lead the suit to your partner.")
        case Principle.LEAD_FOR_RUFF:
            return _("Lead that suit: with a trump left, your partner can trump it.")
        case Principle.FORCE_A_TRUMP:
            return _("Leading that suit makes them spend a trump, if they have one.")
        case Principle.FORCE_HIGH_CARD:
            return _(
                "A higher %(one)s is still out, and players must beat yours if they can. "
                "This lead helps to bring out the high cards."
            )
        case Principle.LONG_SUIT:
            return _(
                "It comes from your long side suit. An opponent who runs out of it must spend "
                "a trump or let the trick go."
            )
        case Principle.SHORT_SUIT:
            return _("It is your last %(one)s. Once it is gone, you can trump that suit.")
        case Principle.KEEP_LAST_TRUMP:
            return _("Keep your trump for the last trick, which brings a bonus of %(last)s.")
        case Principle.LEAD_LOW if card.suit == view.trump:
            return _("You hold only trumps, so lead the lowest and keep the stronger ones.")
        case Principle.LEAD_LOW if card.rank < Rank.KING:
            return _("A low card gives little away if the trick is lost.")
        case Principle.LEAD_LOW:
            return _("It is what you can best spare: you have nothing lower outside trump.")
    raise ValueError(f"{principle} is no reason to lead")
