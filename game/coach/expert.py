"""The `expert` player: of the actions that do best in simulation, one that a principle explains."""

from dataclasses import replace

from game.rules import CONCEDE, PASS, Phase, View, parse_card, partner_of, team_of

from .advice import Advice
from .bidding import partner_leads
from .card_play import card_by_principle
from .chances import stated_chance
from .principles import Principle
from .ranking import Ranking
from .steady import concession

EVEN = 0.5


def is_forced(view: View) -> bool:
    return len(view.legal_cards) == 1 and not view.may_concede


def expert_advice(view: View, ranking: Ranking) -> Advice:
    if view.phase is Phase.AUCTION:
        # The plain rule wins a close call: bid what you will probably make.
        plain = [
            each for each in ranking.near_best if (each == PASS) == _should_pass(view, ranking)
        ]
        return explain(view, ranking, (*plain, *ranking.near_best))
    advice = explain(view, ranking, ranking.tied)
    if advice.principle is Principle.SIMULATION:
        explained = explain(view, ranking, ranking.near_best)
        return advice if explained.principle is Principle.SIMULATION else explained
    return advice


def explain(view: View, ranking: Ranking, actions: tuple[str, ...]) -> Advice:
    """Advice for whichever of these actions, given best first, has the best reason."""
    if view.phase is not Phase.PLAY:
        option = ranking[actions[0]]
        principle = (
            _why_call(view, ranking, option.action)
            if view.phase is Phase.AUCTION
            else Principle.BEST_TRUMP
        )
        advice = Advice(option.action, principle, (option.worth,) if option.worth else ())
    elif cards := tuple(parse_card(action) for action in actions if action != CONCEDE):
        advice = card_by_principle(view, cards)
    else:
        playing_on = stated_chance(view, max(each.chance for each in ranking.options))
        advice = replace(concession(view), chance=playing_on)
        # A likely contract is given up only to keep the defenders from the target.
        likely = playing_on >= EVEN
        return replace(advice, principle=Principle.CONCEDE_FOR_GAME) if likely else advice
    close = tuple(action for action in ranking.tied if action != advice.action)
    return replace(advice, close=close, chance=stated_chance(view, ranking[advice.action].chance))


def _should_pass(view: View, ranking: Ranking) -> bool:
    return partner_leads(view) or ranking[PASS].chance < EVEN


def _why_call(view: View, ranking: Ranking, action: str) -> Principle:
    option, auction = ranking[action], view.auction
    if action == PASS:
        if partner_leads(view):
            return Principle.PASS_TO_PARTNER
        return Principle.PASS_TOO_HIGH if option.chance < EVEN else Principle.PASS_AND_DEFEND
    if option.chance >= EVEN:
        return Principle.BID_WITHIN_REACH
    if auction.highest is None:
        stuck_next = auction.dealer == partner_of(view.seat)
        return Principle.BID_FOR_DEALER if stuck_next else Principle.BID_TO_COMPETE
    theirs = view.totals[1 - team_of(view.seat)] + auction.contract
    if theirs >= view.rules.target and not partner_leads(view):
        return Principle.BID_FOR_GAME
    return Principle.BID_TO_COMPETE
