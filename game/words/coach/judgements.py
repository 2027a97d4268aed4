"""The coach's opinion of the learner's own choice: asked beforehand, or in the review."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.coach.advice import Advice, Assessment, Criticism, FlawKind, Grade, Graded, Mark, Moment
from game.coach.facts import Above, Contrast, Indifferent, Void
from game.coach.principles import Principle
from game.rules import CONCEDE, PASS, Phase, Suit, View, card_points, parse_card, parse_cards

from ..cards import SUIT_NAMES, chips, the_card
from ..figures import points
from ..said import Said, join, phrase, say
from .auction import hand_worth
from .facts import amount, state
from .hints import reason
from .stories import trouble


def explain_assessment(assessment: Assessment, criticism: Criticism, view: View) -> Said:
    card, advice = the_card(assessment.card), assessment.advice
    better, why = _choice(advice.action, view), reason(advice, view)
    if assessment.grade is Grade.ADVISED:
        return join([say(_("%(card)s is the coach's choice."), card=card), why.short])
    if advice.find(Indifferent):
        return join([say(_("%(card)s is as good as any."), card=card), why.short])
    if assessment.grade is Grade.CLOSE:
        explained = assessment.merit.principle is not Principle.SIMULATION
        return join(
            [
                say(_("%(card)s is fine."), card=card),
                reason(assessment.merit, view).short if explained else "",
                say(_("The coach prefers %(better)s, but only just."), better=better),
            ]
        )
    if assessment.cost:
        template = _("The coach prefers %(better)s, by about %(cost)s.")
    else:
        template = _("The coach prefers %(better)s.")
    verdict = say(template, better=better, cost=amount(assessment.cost))
    stake = _stake(view) if assessment.for_contract and assessment.cost else ""
    if contrast := assessment.contrast:
        fault = trouble(contrast, parse_card(advice.action), view)
        return join([fault, verdict, stake, _unless_told(advice, view)]).taught_in(why.short.lesson)
    flaw = _flaw(str(assessment.card), criticism, view, assessment.grade is not Grade.UNWEIGHED)
    return join([flaw, verdict, stake, why.short])


def explain_moment(moment: Moment, criticism: Criticism, view: View) -> Said:
    """`view` is the seat's view just before the move."""
    advice, done = moment.advice, tell_move(moment.played, view)
    template = _("The coach prefers %(better)s, by about %(cost)s.")
    verdict = say(template, better=_choice(advice.action, view), cost=amount(moment.cost))
    why, stake = reason(advice, view), _stake(view) if moment.for_contract else ""
    if view.phase is Phase.AUCTION and moment.played not in (PASS, str(view.auction.lowest_bid)):
        # The advice's chance is that of another bid than the one that was made.
        too_high = advice.action != PASS and int(moment.played) > int(advice.action)
        jump = _("A jump should stop well short of what your hand is worth.") if too_high else ""
        return join([done, jump, verdict, hand_worth(advice, view)]).taught_in("hand-value")
    if view.phase is not Phase.PLAY:
        return join([done, verdict, stake, *why])
    if moment.contrast:
        fault = trouble(moment.contrast, parse_card(advice.action), view)
        said = join([done, fault, verdict, stake, _unless_told(advice, view)])
        return said.taught_in(why.short.lesson)
    flaw = _flaw(moment.played, criticism, view, simulated=True)
    return join([done, flaw, verdict, stake, why.short])


def explain_good_move(graded: Graded, view: View) -> Said:
    moment, advice = graded.moment, graded.moment.advice
    done, why = tell_move(moment.played, view), reason(advice, view)
    other = _choice(graded.other, view) if graded.other else ""
    if graded.mark is Mark.FOUND:
        template = _("A beginner would choose %(other)s, which costs about %(cost)s.")
        missed = say(template, other=other, cost=amount(moment.cost))
        if moment.contrast:
            fault = trouble(moment.contrast, parse_card(moment.played), view)
            return join([done, _unless_told(advice, view), missed, fault]).taught_in(
                why.short.lesson
            )
        return join([done, why.short, missed])
    if graded.other:
        verdict = say(_("The coach would choose %(other)s, but your choice is sound."), other=other)
        return join([done, _unless_told(advice, view), verdict])
    return join([done, *why])


def tell_parting(played: str, coached: str, view: View) -> Said:
    template = _("The coach chose %(other)s.")
    return join([tell_move(played, view), say(template, other=_choice(coached, view))])


def _unless_told(advice: Advice, view: View) -> Said | str:
    """The advised card's own reason, unless that is only the trouble with some other card."""
    contrast = advice.find(Contrast)
    told = advice.principle is Principle.SIMULATION or (contrast and contrast.decisive)
    return "" if told else reason(advice, view).short


def tell_move(action: str, view: View) -> Said:
    if view.phase is Phase.AUCTION:
        if action == PASS:
            return say(pgettext("review", "You passed."))
        return say(pgettext("review", "You bid %(bid)s."), bid=points(int(action)))
    if view.phase is Phase.TRUMP:
        return say(pgettext("review", "You named %(suit)s."), suit=SUIT_NAMES[Suit(action)])
    if view.phase is Phase.PASS:
        return say(_("You passed %(cards)s."), cards=chips(parse_cards(action)))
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
    if view.phase is Phase.PASS:
        return chips(parse_cards(action))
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
