"""Why the engine refused an action."""

from django.utils.translation import gettext as _

from game.rules import BID_STEP, MAXIMUM_BID, Auction, IllegalMove, Refusal

from .figures import points
from .said import Said, say
from .verdicts import explain_verdict


def explain_refusal(refused: IllegalMove, auction: Auction) -> Said:
    if refused.verdict:
        return explain_verdict(refused.verdict)
    template, lesson = _words(refused.reason, auction)
    return say(
        template,
        lowest=points(auction.bids.start),
        standing=points(auction.contract),
        highest=points(MAXIMUM_BID),
        step=points(BID_STEP),
        count=auction.rules.passing,
    ).taught_in(lesson)


def _words(reason: Refusal, auction: Auction) -> tuple[str, str]:
    match reason:
        case Refusal.BID_TOO_LOW | Refusal.NOT_A_BID if not auction.bids:
            return _("No bid may go above %(highest)s, so you can only pass."), "bidding"
        case Refusal.BID_TOO_LOW if auction.highest:
            return _("The bid stands at %(standing)s: bid at least %(lowest)s, or pass."), "bidding"
        case Refusal.BID_TOO_LOW:
            return _("The lowest bid is %(lowest)s: bid at least that, or pass."), "bidding"
        case Refusal.BID_TOO_HIGH:
            return _("No bid may go above %(highest)s."), "bidding"
        case Refusal.BID_NOT_TENS:
            return _("Bids go in steps of %(step)s, such as %(lowest)s."), "bidding"
        case Refusal.NOT_A_BID:
            return _("That is not a bid. Bid a number from %(lowest)s up, or pass."), "bidding"
        case Refusal.NOT_A_SUIT:
            return _("Choose one of the four suits as trump."), "choosing-trump"
        case Refusal.WRONG_PASS_COUNT:
            return _("Choose exactly %(count)s cards to pass."), "passing"
        case Refusal.PASS_NOT_IN_HAND:
            return _("You can pass only cards that are in your hand."), "passing"
        case Refusal.CANNOT_CONCEDE:
            return _(
                "Only the bidder may give up, before the first trick, at a table that allows it."
            ), "house-rules"
        case Refusal.DEAL_OVER:
            return _("This deal is over."), ""
        case Refusal.NOT_YOUR_TURN:
            return _("It is not your turn."), ""
    return _("Choose one card from your hand."), ""
