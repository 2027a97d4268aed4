"""What has happened at the table, told to the learner from what they may know."""

from collections.abc import Iterable
from itertools import takewhile

from django.utils.translation import gettext as _

from game.rules import (
    CONCEDE,
    HAND_SIZE,
    LAST_TRICK,
    PASS,
    SEATS,
    TRICK_POINTS,
    Call,
    Card,
    Deal,
    Phase,
    Suit,
    Verdict,
    View,
    judge_play,
    parse_cards,
    points_taken,
    sort_cards,
    team_of,
)

from .cards import SUIT_NAMES, all_cards, the_card
from .figures import points
from .said import Said, join, phrase, say
from .scores import explain_bidders
from .seats import LEARNER, PLAYERS
from .verdicts import explain_seen_play, explain_verdict, explain_winner


def running_line(view: View) -> str:
    """What the bidders still need."""
    if view.phase is not Phase.PLAY:
        return ""
    team = team_of(view.bidder)
    ours = team == team_of(LEARNER)
    left = TRICK_POINTS - sum(view.trick_points)
    if view.needed > left and ours:
        text = _("We need %(n)s more, with only %(left)s left to take.")
    elif view.needed > left:
        text = _("They need %(n)s more, with only %(left)s left to take.")
    elif view.needed:
        text = (
            _("We still need %(n)s in tricks.") if ours else _("They still need %(n)s in tricks.")
        )
    elif not view.tricks_taken[team]:
        text = (
            _("We only need to take one trick.") if ours else _("They only need to take one trick.")
        )
    else:
        text = _("We have made our contract.") if ours else _("They have made their contract.")
    return text % {"n": points(view.needed), "left": points(left)}


def tell_result(deal: Deal, whole_game: bool) -> str:
    """A finished deal in one line, or the game's winner if there is one."""
    if whole_game and deal.winner == team_of(LEARNER):
        return _("You and your partner win the game!")
    if whole_game and deal.winner is not None:
        return _("West and East win the game.")
    ours, settlement = team_of(deal.bidder) == team_of(LEARNER), deal.settlement
    if settlement.conceded:
        result = _("We gave up the deal.") if ours else _("They gave up the deal.")
    elif settlement.made:
        result = _("We have made our contract.") if ours else _("They have made their contract.")
    else:
        result = _("We fell short of our bid.") if ours else _("They fell short of their bid.")
    us, them = map(points, deal.scores)
    return " ".join([result, _("%(us)s for us, %(them)s for them.") % {"us": us, "them": them}])


def taken_by(seat: int) -> Said:
    if seat == LEARNER:
        return say(_("You take the trick"))
    return say(_("%(player)s takes the trick"), player=PLAYERS[seat])


def tell_trick(view: View, number: int) -> Said:
    """Who took a finished trick, what it was worth, and why they took it."""
    assert view.trump
    trick = view.tricks[number]
    before, after = (sum(points_taken(view.tricks[:n], view.rules)) for n in (number, number + 1))
    if number + 1 == HAND_SIZE:
        template = _("%(taken)s, worth %(n)s with the %(bonus)s for the last one.")
    else:
        template = _("%(taken)s, worth %(n)s.")
    taken = say(
        template, taken=taken_by(trick.winner), n=points(after - before), bonus=points(LAST_TRICK)
    )
    return join([taken, explain_winner(trick.cards, view.trump)])


def own_verdict(view: View, number: int) -> Verdict:
    """The verdict on the card that the learner played in the trick of this number."""
    assert view.trump
    plays = _all_plays(view)[len(SEATS) * number :]
    own = [card for seat, card in plays if seat == LEARNER]
    before = [card for _seat, card in takewhile(lambda play: play[0] != LEARNER, plays)]
    return judge_play(own[0], sort_cards([*view.hand, *own]), before, view.trump, view.rules)


def explain_played(view: View, number: int) -> Said:
    """Why the deal's card of this number was allowed."""
    assert view.trump
    plays = _all_plays(view)
    seat, card = plays[number]
    trick, place = divmod(number, len(SEATS))
    if seat == LEARNER:
        return explain_verdict(own_verdict(view, trick))
    before = [card for _seat, card in plays[number - place : number]]
    return explain_seen_play(PLAYERS[seat], card, before, view.trump, view.rules)


def tell_plays(plays: Iterable[tuple[int, Card]]) -> Said:
    return join(
        say(_("%(player)s plays %(card)s."), player=PLAYERS[seat], card=the_card(card))
        for seat, card in plays
    )


def tell_call(call: Call) -> Said:
    if call.seat == LEARNER:
        template = _("You bid %(bid)s.") if call.bid else _("You pass.")
    else:
        template = _("%(player)s bids %(bid)s.") if call.bid else _("%(player)s passes.")
    return say(template, player=PLAYERS[call.seat], bid=points(call.bid or 0))


def tell_contract(view: View) -> Said:
    own, stuck = view.bidder == LEARNER, view.auction.stuck
    if stuck and own:
        template = _("Nobody bid, so as the dealer you have the contract at %(bid)s.")
    elif stuck:
        template = _("Nobody bid, so %(player)s, the dealer, has the contract at %(bid)s.")
    elif own:
        template = _("You have the contract at %(bid)s.")
    else:
        template = _("%(player)s has the contract at %(bid)s.")
    said = [say(template, player=PLAYERS[view.bidder], bid=points(view.contract))]
    if view.trump:
        said.append(say(_("Trump is %(suit)s."), suit=SUIT_NAMES[view.trump]))
    return join(said).taught_in("bidding")


def tell_passes(view: View) -> Said:
    """The defenders' view holds no passed card."""
    return join(
        say(
            _("You passed %(cards)s.")
            if passed.giver == LEARNER
            else _("Your partner passed you %(cards)s."),
            cards=all_cards(passed.cards),
        )
        for passed in view.passes
    )


def tell_action(before: Deal, after: Deal) -> Said:
    """One step of a finished deal, when nothing is secret any more."""
    view = after.view(LEARNER)
    if before.phase is Phase.AUCTION:
        return tell_call(after.auction.calls[-1])
    if before.phase is Phase.TRUMP:
        return tell_contract(view)
    if before.phase is Phase.PASS:
        giver, cards = after.passes[-1]
        template = (
            _("You passed %(cards)s.") if giver == LEARNER else _("%(player)s passed %(cards)s.")
        )
        return say(template, player=PLAYERS[giver], cards=all_cards(cards))
    if after.actions[-1] == CONCEDE:
        return explain_bidders(after.settlement)
    said = explain_played(view, len(SEATS) * len(before.tricks) + len(before.trick))
    return said if after.trick else join([said, tell_trick(view, len(before.tricks))])


def name_action(action: str, view: View) -> Said:
    """A legal bid, trump or card, to stand inside a sentence."""
    if action == PASS:
        return phrase(_("passing"))
    if action == CONCEDE:
        return phrase(_("giving up"))
    if view.phase is Phase.AUCTION:
        return phrase(_("bidding %(bid)s"), bid=points(int(action)))
    if view.phase is Phase.TRUMP:
        return phrase(_("choosing %(suit)s"), suit=SUIT_NAMES[Suit(action)])
    return all_cards(parse_cards(action))


def _all_plays(view: View) -> list[tuple[int, Card]]:
    return [*(play for trick in view.tricks for play in trick.plays), *view.plays]
