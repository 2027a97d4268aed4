"""Why pass these cards, or concede: the choices between naming trump and the first lead."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Breaks, Needs, helps_bidder
from game.coach.principles import Principle
from game.rules import MeldKind, View, parse_cards

from ..cards import MELD_NAMES
from ..figures import points
from ..said import Said, join, say
from .facts import amount


def why_pass_cards(advice: Advice, view: View) -> Said:
    strong = [helps_bidder(card, view.trump) for card in parse_cards(advice.action)]
    if advice.principle is Principle.RETURN_SPARES and any(strong):
        idea = _(
            "You have too few spare cards outside your meld, so an ace or a trump goes back. "
            "It still works for your team in your partner's hand."
        )
    elif advice.principle is Principle.RETURN_SPARES:
        idea = _(
            "Keep trumps, aces and meld as far as you can. Shorten a side suit, "
            "so that you can trump it sooner."
        )
    elif advice.facts or all(strong):
        idea = _("The bidder needs trumps and aces most.")
    else:
        idea = _("The bidder needs the trumps and aces that you can spare. The rest is filler.")
    broken = [_breaks(fact) for fact in advice.facts if isinstance(fact, Breaks)]
    return join([idea, *broken]).taught_in("passing")


def why_concede(advice: Advice, view: View) -> Said:
    if advice.principle is Principle.CONCEDE_FOR_GAME:
        outlook = _("If you play on, the defenders' tricks could win them the game.")
    elif advice.principle is Principle.CONCEDE_IMPOSSIBLE:
        outlook = _("You need %(needed)s points in tricks, and there are only %(all)s.")
    else:
        outlook = _("You need %(needed)s of the %(all)s points in tricks, which is unlikely.")
    said = say(
        outlook, needed=points(advice.fact(Needs).points), all=points(view.rules.trick_points)
    )
    gain = _("Giving up costs you the bid, but the defenders score only their meld.")
    return join([said, gain]).taught_in("house-rules")


def _breaks(fact: Breaks) -> Said:
    if fact.kinds == (MeldKind.DIX,):
        return say(_("The dix leaves your meld, but it scores in either hand."))
    if fact.for_bidder:
        template = _(
            "This takes %(points)s from your own meld (%(melds)s), but these cards should do "
            "more in the bidder's hand."
        )
    else:
        template = _(
            "This takes %(points)s from your own meld (%(melds)s), because you have too few "
            "spare cards."
        )
    melds = ", ".join(str(MELD_NAMES[kind]).lower() for kind in fact.kinds)
    return say(template, points=amount(fact.points), melds=melds)
