"""A hint: the move, then a reason that a person can use again."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.coach.advice import Advice
from game.coach.principles import Principle
from game.rules import CONCEDE, PASS, Phase, Suit, View, parse_card, parse_cards

from ..cards import SUIT_NAMES, chips, the_card
from ..figures import points
from ..said import Said, any_of, join, say
from .auction import why_call, why_trump
from .contract import why_concede, why_pass_cards
from .leads import lesson_for_role, why_lead
from .replies import why_reply


def explain_advice(advice: Advice, view: View) -> Said:
    return join([move(advice.action, view), reason(advice, view), _close_call(advice, view)])


def move(action: str, view: View) -> Said:
    if view.phase is Phase.AUCTION:
        return (
            say(pgettext("hint", "Pass."))
            if action == PASS
            else say(_("Bid %(bid)s."), bid=points(int(action)))
        )
    if view.phase is Phase.TRUMP:
        return say(_("Name %(suit)s as trump."), suit=SUIT_NAMES[Suit(action)])
    if view.phase is Phase.PASS:
        return say(_("Give your partner %(cards)s."), cards=chips(parse_cards(action)))
    if action == CONCEDE:
        return say(_("Give up this deal."))
    template = _("Play %(card)s.") if view.trick else _("Lead %(card)s.")
    return say(template, card=the_card(parse_card(action)))


def reason(advice: Advice, view: View) -> Said:
    match advice.principle:
        case Principle.SLIP:
            return say(_("It is only a beginner's guess."))
        case Principle.ONLY_CARD if len(view.hand) == 1:
            return say(_("It is your last card.")).taught_in("counters")
        case Principle.ONLY_CARD:
            return say(_("The rules leave you no other choice.")).taught_in("following-suit")
        case Principle.SIMULATION:
            template = _(
                "No simple rule decides here. It did well over many simulated deals that fit "
                "what you know."
            )
            return say(template).taught_in(lesson_for_role(view))
    if view.phase is Phase.AUCTION:
        return why_call(advice, view)
    if view.phase is Phase.TRUMP:
        return why_trump(advice, view)
    if view.phase is Phase.PASS:
        return why_pass_cards(advice, view)
    if advice.action == CONCEDE:
        return why_concede(advice, view)
    return why_reply(advice, view) if view.trick else why_lead(advice, view)


def _close_call(advice: Advice, view: View) -> Said | str:
    if not advice.close:
        return ""
    if view.phase is Phase.TRUMP:
        others = any_of(str(SUIT_NAMES[Suit(suit)]) for suit in advice.close)
    elif view.phase is Phase.PLAY and CONCEDE not in advice.close:
        others = the_card(parse_card(advice.close[0]))
    else:
        return _("It is a close call.")
    return say(_("%(others)s would do about as well."), others=others)
