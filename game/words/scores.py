"""Why a deal scores what it does."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.rules import Score, Tally, Unplayed

from .figures import points
from .said import Said, join, say


def explain_score(score: Score, names: Sequence[object] = ()) -> list[Said]:
    """`names` are by side, and are needed where two players defend separately."""
    if score.void or score.unplayed is Unplayed.NO_MARRIAGE:
        return [explain_bidders(score)]
    defenders = (explain_defenders(score, side, names) for side in score.defending_sides)
    return [explain_bidders(score), *defenders]


def explain_bidders(score: Score) -> Said:
    values = _figures(score, score.bidders) | {
        "bid": points(score.bid),
        "moon": points(score.moon),
        "score": points(score.scores[score.bidding_side]),
    }
    alone = len(score.tallies) > 2
    if score.unplayed:
        return say(_unplayed(score.unplayed, alone), **values).taught_in(
            _lesson(score, "house-rules")
        )
    if score.moon:
        template = _("The moon was announced and missed, which costs %(moon)s in place of the bid.")
        if score.made:
            template = _(
                "The moon was announced and made: %(meld)s in meld and %(moon)s for every trick, "
                "so %(score)s."
            )
        return say(template, **values).taught_in("house-rules")
    sentences = _of_lone_bidder(score) if alone else _of_bidders(score)
    return join(say(each, **values) for each in sentences).taught_in(
        _lesson(score, "making-the-bid")
    )


def _lesson(score: Score, usual: str) -> str:
    return "double-scoring" if score.least and not score.conceded else usual


def _unplayed(why: Unplayed, alone: bool) -> str:
    match why:
        case Unplayed.NO_BID:
            return _("Nobody bid, so nobody scores, and the next player deals.")
        case Unplayed.MISDEAL:
            return _(
                "A player with five nines or more asked for a new deal. Nobody scores, and the "
                "same player deals again."
            )
        case Unplayed.NO_MARRIAGE:
            return _(
                "The bidder has no marriage, and so cannot name trump. The contract is set at "
                "once, for %(score)s, and nobody else scores."
            )
        case Unplayed.SHORT_MELD:
            return _(
                "The bidders have only %(meld)s in meld, and need %(least)s for it to count. They "
                "are set without play: %(score)s."
            )
        case Unplayed.OUT_OF_REACH:
            return _(
                "With %(meld)s in meld, even every trick would not reach the bid of %(bid)s. The "
                "bidders are set without play: %(score)s."
            )
    if alone:
        return _("The bidder gave up before the first trick, and loses the bid: %(score)s.")
    return _("The bidders gave up before the first trick, so they lose their bid: %(score)s.")


def _of_bidders(score: Score) -> tuple[str, ...]:
    tally = score.bidders
    if not tally.keeps_points:
        return (
            _(
                "The bidders took only %(tricks)s in tricks, and need %(least)s whatever their "
                "meld. They are set, and score %(score)s."
            ),
        )
    if tally.keeps_meld:
        counted = _("The bidders have %(meld)s in meld and %(tricks)s in tricks: %(total)s.")
    elif score.needs_counter:
        counted = _("The bidders took no points in tricks, so no meld counts for them.")
    else:
        counted = _("The bidders took no trick, so no meld counts for them.")
    if not score.made:
        return counted, _(
            "That is short of their bid of %(bid)s, so they are set and score %(score)s."
        )
    if tally.total == score.bid:
        return counted, _("That is exactly their bid, which is enough: they score %(score)s.")
    return counted, _("That is more than their bid of %(bid)s, and they score all of it.")


def _of_lone_bidder(score: Score) -> tuple[str, ...]:
    if score.bidders.keeps_meld:
        counted = _(
            "The bidder has %(meld)s in meld, and %(tricks)s in tricks and buried cards: %(total)s."
        )
    else:
        counted = _("The bidder did not save their meld, which leaves %(total)s.")
    if score.made:
        return counted, _("That reaches the bid of %(bid)s, and all of it is scored.")
    return counted, _(
        "That is short of the bid of %(bid)s, so the bidder is set and scores %(score)s."
    )


def explain_defenders(score: Score, side: int, names: Sequence[object] = ()) -> Said:
    tally = score.tallies[side]
    if len(score.tallies) > 2:
        template = _of_lone_defender(score, tally)
    else:
        template = (_under_the_least(score, tally) if score.least else "") or _of_defenders(
            score, tally
        )
    said = say(template, name=names[side] if names else _("Defender"), **_figures(score, tally))
    return said.taught_in(_lesson(score, "winning"))


def _under_the_least(score: Score, tally: Tally) -> str:
    if not tally.keeps_points:
        return _(
            "The defenders took only %(tricks)s in tricks. Under %(least)s a team scores nothing, "
            "meld included."
        )
    if tally.keeps_meld:
        return ""
    if score.unplayed:
        return _("The defenders’ meld of %(meld)s is under %(least)s, so they score nothing.")
    return _(
        "The defenders’ meld of %(meld)s is under %(least)s, so they score only their tricks: "
        "%(total)s."
    )


def _of_defenders(score: Score, tally: Tally) -> str:
    if score.unplayed:
        return _("The defenders keep their meld: %(total)s.")
    if not tally.keeps_meld and score.needs_counter:
        return _("The defenders took no points in tricks, so at this table they score nothing.")
    if not tally.keeps_meld and tally.meld:
        return _("The defenders took no trick, so they lose their %(meld)s in meld and score 0.")
    if not tally.keeps_meld:
        return _("The defenders took no trick and score 0.")
    if tally.meld and not tally.trick_points:
        return _(
            "The defenders took no points in tricks, but even an empty trick saves their meld: "
            "they score %(total)s."
        )
    return _("The defenders score %(meld)s in meld and %(tricks)s in tricks: %(total)s.")


def _of_lone_defender(score: Score, tally: Tally) -> str:
    if score.unplayed:
        return _("%(name)s: the meld is kept, for %(total)s.")
    if tally.keeps_meld:
        return _("%(name)s: %(meld)s in meld and %(tricks)s in tricks, so %(total)s.")
    if score.needs_counter:
        return _("%(name)s: no points in tricks, so no meld either.")
    return _("%(name)s: no trick, so no meld either.")


def _figures(score: Score, tally: Tally) -> dict[str, str]:
    return {
        "meld": points(tally.meld),
        "tricks": points(tally.trick_points),
        "total": points(tally.total),
        "least": points(score.least),
    }
