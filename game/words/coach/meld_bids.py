"""Double deck's meld bids: what one shows, and why make it. They are a convention, not a rule."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Shows, Signal
from game.coach.principles import Principle
from game.rules import BID_STEP, Auction, View, sure_meld

from ..figures import points
from ..said import Said, join, say
from .facts import Why

LESSON = "meld-bids"
MELD_BIDS = (Principle.BID_MELD, Principle.BID_ACES)
SIGNALS = (
    Signal.WANTS_TRUMP,
    Signal.ACES_AROUND,
    Signal.MELD,
    Signal.SAVE,
    Signal.GOING_ON,
    Signal.NO_MELD_BID,
    Signal.GIVING_WAY,
)


def explain_signal(shown: Shows, auction: Auction) -> Said:
    said = say(
        _meaning(shown, auction),
        bid=points(shown.bid or 0),
        meld=points(shown.worth),
        ceiling=points(auction.rules.variant.ladder[0][-1]),
    )
    steps = _steps(shown, auction) if shown.signal is Signal.MELD else ""
    silent = shown.signal in (Signal.GOING_ON, Signal.GIVING_WAY)
    return join([said, steps, "" if silent else _no_rule()]).taught_in(LESSON)


def _meaning(shown: Shows, auction: Auction) -> str:
    match shown.signal:
        case Signal.WANTS_TRUMP if _before_partner(shown.seat, auction):
            return _("This bid says: “I would like to name trump. Partner, show me your meld.”")
        case Signal.WANTS_TRUMP:
            return _("This bid offers to name trump, and says nothing about meld.")
        case Signal.ACES_AROUND:
            return _("Opening at %(bid)s shows aces around: an ace in every suit.")
        case Signal.MELD:
            return _("This bid shows at least %(meld)s in meld, whatever is trump.")
        case Signal.SAVE:
            return _(
                "This bid may be only a save, which promises nothing: the partner deals, and "
                "would be stuck with the contract if nobody bid."
            )
        case Signal.GOING_ON:
            return _(
                "This bid simply tries for the contract. Only a player's first call, under "
                "%(ceiling)s, can show meld."
            )
        case Signal.NO_MELD_BID:
            return _(
                "This pass suggests under %(meld)s in meld, apart from what trump might add: with "
                "that much, a player would show it."
            )
    return _("This pass leaves the contract to the others, and says nothing about meld.")


def _before_partner(seat: int, auction: Auction) -> bool:
    team = seat, auction.rules.variant.partner_of(seat)
    return next(call.seat for call in auction.calls if call.seat in team) == seat


def _steps(shown: Shows, auction: Auction) -> Said:
    assert shown.bid
    earlier = (call.bid for call in auction.calls if call.bid and call.bid < shown.bid)
    base = max(earlier, default=auction.rules.minimum_bid)
    steps = (shown.bid - base) // BID_STEP
    return say(
        _("The bid is %(n)s steps above %(base)s, and each step stands for %(meld)s in meld."),
        n=steps,
        base=points(base),
        meld=points(shown.worth // steps),
    )


def _no_rule() -> str:
    return _("This is a convention between partners, not a rule.")


def partners_meld_bid(advice: Advice) -> Shows | None:
    shown = None if advice.principle in MELD_BIDS else advice.find(Shows)
    return shown if shown and shown.signal in (Signal.MELD, Signal.ACES_AROUND) else None


def why_show_meld(shown: Shows, view: View) -> Why:
    binding = _("It is still a real bid: if nobody goes higher, the contract is yours.")
    if shown.signal is Signal.ACES_AROUND:
        short = _("This opening tells your partner that you hold aces around.")
        return Why.of(LESSON, short, _no_rule(), binding)
    template = _("This tells your partner that you hold at least %(meld)s in meld.")
    held = say(_("Whatever is trump, you have %(meld)s."), meld=_sure_meld(view))
    short_said = say(template, meld=points(shown.worth))
    return Why.of(LESSON, short_said, held, _steps(shown, view.auction), _no_rule(), binding)


def false_signal(shown: Shows, view: View) -> Said:
    """What is wrong with a meld bid that shows more than the hand holds."""
    if shown.signal is Signal.ACES_AROUND:
        template = _("By convention that shows aces around, which you do not hold.")
    else:
        template = _(
            "By convention that shows at least %(shown)s in meld, whatever is trump, and you can "
            "count on only %(meld)s."
        )
    return say(template, shown=points(shown.worth), meld=_sure_meld(view)).taught_in(LESSON)


def _sure_meld(view: View) -> str:
    return points(sure_meld(view.hand, view.rules))
