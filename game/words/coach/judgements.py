"""The coach's opinion of the learner's own choice: asked beforehand, or in the review."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.coach.advice import Assessment, Criticism, FlawKind, Grade, Moment
from game.coach.facts import Above, Void
from game.coach.principles import Principle
from game.rules import CONCEDE, PASS, Phase, Suit, View, card_points, parse_card

from ..cards import SUIT_NAMES, the_card
from ..figures import points
from ..said import Said, join, phrase, say
from .auction import hand_worth
from .facts import amount, state
from .hints import reason


def explain_assessment(assessment: Assessment, criticism: Criticism, view: View) -> Said:
    card, advice = the_card(assessment.card), assessment.advice
    better = _choice(advice.action, view)
    if assessment.grade is Grade.ADVISED:
        return join([say(_("%(card)s is the coach's choice."), card=card), reason(advice, view)])
    if assessment.grade is Grade.CLOSE:
        template = _("%(card)s is fine. The coach prefers %(better)s, but only just.")
        explained = assessment.merit.principle is not Principle.SIMULATION
        merit = reason(assessment.merit, view) if explained else ""
        return join([say(template, card=card, better=better), merit])
    flaw = _flaw(str(assessment.card), criticism, view, assessment.grade is not Grade.UNWEIGHED)
    if assessment.cost:
        template = _("The coach prefers %(better)s, by about %(cost)s.")
    else:
        template = _("The coach prefers %(better)s.")
    verdict = say(template, better=better, cost=amount(assessment.cost))
    stake = _stake(view) if assessment.for_contract and assessment.cost else ""
    return join([flaw, verdict, stake, reason(advice, view)])


def explain_moment(moment: Moment, criticism: Criticism, view: View) -> Said:
    """`view` is the seat's view just before the move."""
    verdict = say(
        _("The coach prefers %(better)s, by about %(cost)s."),
        better=_choice(moment.advice.action, view),
        cost=amount(moment.cost),
    )
    done = _done(moment.played, view)
    if view.phase is Phase.AUCTION and moment.played not in (PASS, str(view.auction.lowest_bid)):
        # The advice's chance is that of the lowest bid, which is not the one that was made.
        jump = _("A jump promises more than you need to: raise by the smallest step.")
        worth = hand_worth(moment.advice, view).taught_in("hand-value")
        return join([done, "" if moment.advice.action == PASS else jump, verdict, worth])
    flaw = _flaw(moment.played, criticism, view, simulated=True)
    stake = _stake(view) if moment.for_contract else ""
    return join([done, flaw, verdict, stake, reason(moment.advice, view)])


def explain_praise(moment: Moment, view: View) -> Said:
    return join([_done(moment.played, view), _("Good choice."), reason(moment.advice, view)])


def _done(action: str, view: View) -> Said:
    if view.phase is Phase.AUCTION:
        if action == PASS:
            return say(pgettext("review", "You passed."))
        return say(pgettext("review", "You bid %(bid)s."), bid=points(int(action)))
    if view.phase is Phase.TRUMP:
        return say(pgettext("review", "You named %(suit)s."), suit=SUIT_NAMES[Suit(action)])
    if action == CONCEDE:
        return say(pgettext("review", "You gave up."))
    return say(pgettext("review", "You played %(card)s."), card=the_card(parse_card(action)))


def _choice(action: str, view: View) -> Said:
    if view.phase is Phase.AUCTION:
        if action == PASS:
            return phrase(_("passing"))
        return phrase(_("a bid of %(bid)s"), bid=points(int(action)))
    if view.phase is Phase.TRUMP:
        return phrase(_("%(suit)s as trump"), suit=SUIT_NAMES[Suit(action)])
    return phrase(_("giving up")) if action == CONCEDE else the_card(parse_card(action))


def _stake(view: View) -> str:
    if view.side == view.bidding_side:
        return _("Most of that is a better chance of making your contract.")
    return _("Most of that is a better chance of defeating their contract.")


def _flaw(played: str, criticism: Criticism, view: View, simulated: bool) -> Said | str:
    if not (flaw := criticism.flaw):
        alike = simulated and criticism.same_idea
        return _("The idea is right, but another card did better in simulation.") if alike else ""
    card = parse_card(played)
    values = {"card": the_card(card), "points": amount(card_points([card], view.rules))}
    if isinstance(flaw.fact, Above):
        values["higher"] = the_card(flaw.fact.higher[0])
    cause = state(flaw.fact, view) if isinstance(flaw.fact, Void) else ""
    return join([cause, say(_drawback(flaw.kind), **values)])


def _drawback(kind: FlawKind) -> str:
    match kind:
        case FlawKind.MAY_BE_TRUMPED:
            return _("%(card)s may be trumped, at a cost of %(points)s.")
        case FlawKind.MAY_BE_CAPTURED:
            return _("%(card)s may be captured: another player holds %(higher)s.")
        case FlawKind.FEEDS_OPPONENTS:
            return _("%(card)s puts %(points)s into a trick that the opponents are winning.")
        case FlawKind.STARVES_PARTNER:
            return _("Your partner is winning this trick, and you can give it more than %(card)s.")
        case FlawKind.SPENDS_MORE:
            return _("%(card)s is a stronger card than you need to spend here.")
