"""Why a deal scores what it does."""

from django.utils.translation import gettext as _

from game.rules import Score, Tally

from .figures import points
from .said import Said, join, say


def explain_score(score: Score) -> list[Said]:
    defenders = (explain_defenders(score, side) for side in score.defending_sides)
    return [explain_bidders(score), *defenders]


def explain_bidders(score: Score) -> Said:
    tally = score.bidders
    values = _figures(tally) | {
        "bid": points(score.bid),
        "score": points(score.scores[score.bidding_side]),
    }
    if score.conceded:
        template = _(
            "The bidders gave up before the first trick, so they lose their bid: %(score)s."
        )
        return say(template, **values).taught_in("house-rules")
    if not tally.keeps_meld:
        counted = _("The bidders took no trick, so no meld counts for them.")
    else:
        counted = _("The bidders have %(meld)s in meld and %(tricks)s in tricks: %(total)s.")
    if not score.made:
        result = _("That is short of their bid of %(bid)s, so they are set and score %(score)s.")
    elif tally.total == score.bid:
        result = _("That is exactly their bid, which is enough: they score %(score)s.")
    else:
        result = _("That is more than their bid of %(bid)s, and they score all of it.")
    return join([say(counted, **values), say(result, **values)]).taught_in("making-the-bid")


def explain_defenders(score: Score, side: int) -> Said:
    tally = score.tallies[side]
    if score.conceded:
        template = _("The defenders keep their meld: %(total)s.")
    elif not tally.keeps_meld and tally.meld:
        template = _(
            "The defenders took no trick, so they lose their %(meld)s in meld and score 0."
        )
    elif not tally.keeps_meld:
        template = _("The defenders took no trick and score 0.")
    elif tally.meld and not tally.trick_points:
        template = _(
            "The defenders took no points in tricks, but even an empty trick saves their meld: "
            "they score %(total)s."
        )
    else:
        template = _("The defenders score %(meld)s in meld and %(tricks)s in tricks: %(total)s.")
    return say(template, **_figures(tally)).taught_in("winning")


def _figures(tally: Tally) -> dict[str, str]:
    return {
        "meld": points(tally.meld),
        "tricks": points(tally.trick_points),
        "total": points(tally.total),
    }
