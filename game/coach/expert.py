"""The `expert` player: of the actions that do best in simulation, one that a principle explains."""

from dataclasses import replace

from game.rules import CONCEDE, PASS, Phase, View, parse_card, partner_of

from .advice import Advice
from .bidding import bid_by_principle, partner_leads
from .card_play import card_by_principle, concession
from .principles import Principle
from .ranking import Ranking, stated_chance

EVEN = 0.5
GOOD_ODDS = 0.575  # the least that is stated as about 60%


def is_forced(view: View) -> bool:
    return len(view.legal_cards) == 1 and not view.may_concede


def expert_advice(view: View, ranking: Ranking) -> Advice:
    if view.phase is Phase.AUCTION:
        return explain(view, ranking, (_call(view, ranking),))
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
    equals = ranking.tied if advice.action in ranking.near_best else ()
    close = tuple(action for action in equals if action != advice.action)
    return replace(advice, close=close, chance=stated_chance(view, ranking[advice.action].chance))


def sound_actions(view: View, ranking: Ranking) -> tuple[str, ...]:
    """The actions that nobody should be blamed for, best first."""
    if view.phase is not Phase.AUCTION:
        return ranking.near_best
    taught = bid_by_principle(view).action
    return tuple(dict.fromkeys([_call(view, ranking), *ranking.near_best, taught]))


def _call(view: View, ranking: Ranking) -> str:
    """Bid what you will probably make, unless the hand is borderline and a pass does better."""
    chance, bid = ranking[PASS].chance, str(view.auction.lowest_bid)
    plain = PASS if partner_leads(view) or chance < EVEN else bid
    # Passing a good hand to leave the dealer stuck pays only against rivals as timid as the
    # simulated ones, so it is no lesson for a real table.
    if plain in ranking.near_best or (plain == bid and chance >= GOOD_ODDS):
        return plain
    return ranking.near_best[0]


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
    theirs = view.totals[1 - view.side] + auction.contract
    if theirs >= view.rules.target and not partner_leads(view):
        return Principle.BID_FOR_GAME
    return Principle.BID_TO_COMPETE


def turns_on_contract(view: View, ranking: Ranking, played: str, better: str) -> bool:
    """Whether most of what `played` costs comes from the contract being made or set."""
    if view.phase is Phase.AUCTION or CONCEDE in (played, better):
        return False
    side = 1 if view.side == view.bidding_side else -1
    swing = side * (ranking[better].chance - ranking[played].chance)
    # Going set instead of making it costs the bidders at least twice the bid.
    return swing * 2 * view.contract > (ranking[played].cost - ranking[better].cost) / 2 > 0
