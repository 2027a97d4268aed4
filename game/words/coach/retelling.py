"""A finished deal in a few sentences: the contract, where it turned, the choices and the luck."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.coach.advice import Mark, Review
from game.coach.facts import nearest_ten
from game.rules import Deal, Phase, View, lead_of

from ..cards import SUIT_NAMES
from ..figures import points
from ..said import Said, phrase, say
from ..seats import seen_by
from .facts import amount
from .stories import how_often

FOREGONE = 0.85  # a chance from which the result was no surprise
LITTLE_LUCK = 30


def retell(deal: Deal, seat: int, review: Review) -> list[Said]:
    """An early review holds too little for the luck, or for a turning point."""
    views = [state.view(seat) for state in deal.history()]
    sentences = [
        _contract(deal, views[-1]),
        _turning_point(deal, views, review),
        _choices(views, review),
        _luck(deal.score.lead_of(views[-1].side), review),
    ]
    return [each for each in sentences if each]


def _contract(deal: Deal, view: View) -> Said:
    score, own = deal.score, view.bidder == view.seat
    assert view.trump
    held = (
        _("You had the contract at %(bid)s in %(suit)s")
        if own
        else _("%(player)s had the contract at %(bid)s in %(suit)s")
    )
    margin, lost = abs(score.bidders.total - score.bid), score.tallies[view.side]
    if score.conceded:
        template = _("%(held)s, and it was given up before the first trick.")
    elif not score.made:
        template = _("%(held)s, and it fell %(margin)s short.")
    elif lost.meld and not lost.keeps_meld:
        template = _("%(held)s, and it was made while your side lost its %(meld)s in meld.")
    elif margin:
        template = _("%(held)s, and it was made with %(margin)s to spare.")
    else:
        template = _("%(held)s, and it was made exactly.")
    player, suit = seen_by(view).players[view.bidder], SUIT_NAMES[view.trump]
    return say(
        template,
        held=say(held, player=player, bid=points(score.bid), suit=suit),
        margin=amount(margin),
        meld=points(lost.meld),
    )


def _turning_point(deal: Deal, views: list[View], review: Review) -> Said | None:
    first = next(view for view in views if view.melds)
    figures = {"needed": points(first.needed), "all": points(deal.rules.trick_points)}
    if first.needed > deal.rules.trick_points:
        template = _(
            "It was lost in the auction: after the meld it needed %(needed)s in tricks, and there "
            "are only %(all)s."
        )
        return say(template, **figures)
    if deal.score.conceded:
        return say(_("After the meld, it needed %(needed)s of the %(all)s in tricks."), **figures)
    if not first.needed and deal.score.made:
        return say(_("It was won with the meld, which covered the whole bid."))
    if not review.chances:
        return None
    chances, sign = [*review.chances, float(deal.score.made)], 1 if deal.score.made else -1
    if all(abs(chance - deal.score.made) <= 1 - FOREGONE for chance in chances):
        template = _(
            "It was all but settled by the meld: it then needed %(needed)s of the %(all)s in "
            "tricks, which happens %(often)s with such cards."
        )
        return say(template, often=how_often(chances[0]), **figures)
    number = max(range(len(deal.tricks)), key=lambda n: sign * (chances[n + 1] - chances[n]))
    return _swing(views[-1], number, chances[number], chances[number + 1])


def _swing(view: View, number: int, before: float, after: float) -> Said:
    winner = view.tricks[number].winner
    took = _("which you took") if winner == view.seat else _("which %(player)s took")
    if number + 1 == len(view.tricks):
        template = _("It came down to the last trick, %(took)s.")
    elif round(10 * before) == round(10 * after):
        template = _("No one trick decided it, but trick %(n)s, %(took)s, did the most.")
    else:
        template = _(
            "It turned most in trick %(n)s, %(took)s: from your seat, its chance went from "
            "%(before)s%% to %(after)s%%."
        )
    return say(
        template,
        n=number + 1,
        took=phrase(took, player=seen_by(view).players[winner]),
        before=10 * round(10 * before),
        after=10 * round(10 * after),
    )


def _choices(views: list[View], review: Review) -> Said:
    if not review.moments:
        found = any(each.mark is Mark.FOUND for each in review.moves)
        if found:
            return say(
                _("You made no costly mistake, and found a move that a beginner would miss.")
            )
        return say(_("The coach found no costly mistake in your choices."))
    worst = max(review.moments, key=lambda moment: moment.cost)
    view = views[worst.index]
    places = {
        Phase.AUCTION: _("in the auction"),
        Phase.TRUMP: _("in choosing trump"),
        Phase.PASS: _("in passing cards"),
    }
    where = phrase(places.get(view.phase, _("in trick %(n)s")), n=len(view.tricks) + 1)
    template = _("Your choices cost about %(cost)s, the costliest one %(where)s.")
    if worst.cost == review.points_lost:
        template = _("One choice of yours cost about %(cost)s, %(where)s.")
    return say(template, cost=amount(review.points_lost), where=where)


def _luck(lead: int, review: Review) -> Said | None:
    if (luck := review.luck(lead)) is None:
        return None
    if abs(luck) < LITTLE_LUCK:
        template = _(
            "Luck played little part: with your hand the coach expects to end %(expected)s, and "
            "you ended %(result)s."
        )
    elif luck > 0:
        template = _(
            "Luck gave you about %(luck)s: with your hand the coach expects to end %(expected)s, "
            "and you ended %(result)s."
        )
    else:
        template = _(
            "Luck cost you about %(luck)s: with your hand the coach expects to end %(expected)s, "
            "and you ended %(result)s."
        )
    expected = standing(nearest_ten(review.expected or 0))
    return say(
        template, luck=amount(nearest_ten(abs(luck))), expected=expected, result=standing(lead)
    )


def standing(lead: int) -> Said:
    """Such as "60 ahead"."""
    template = _("%(n)s ahead") if lead > 0 else _("%(n)s behind") if lead else _("level")
    return phrase(template, n=points(abs(lead)))


def tell_challenge(to_beat: Sequence[int], lead: int) -> Said | None:
    if not to_beat:
        return None
    theirs = lead_of(to_beat)
    if lead == theirs:
        template = _("A tie: with these cards, the sender also ended %(theirs)s.")
    elif lead > theirs:
        template = _("You did better than the sender, who ended %(theirs)s: you ended %(own)s.")
    else:
        template = _("The sender did better, and ended %(theirs)s: you ended %(own)s.")
    return say(template, theirs=standing(theirs), own=standing(lead))
