"""Why bid, pass or name a trump, and what a call shows."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Hopes, Shows, Signal, Worth
from game.coach.principles import Principle
from game.rules import PASS, Suit, View, find_meld

from ..cards import SUIT_NAMES, all_cards
from ..figures import points
from ..said import Said, join, phrase, say
from .facts import Why

LONG = 4  # cards: more than a fair share of a suit
_CONVENTIONS = (
    Principle.BID_JUMP,
    Principle.BID_TAKE_OVER,
    Principle.PASS_TO_PARTNER,
    Principle.PASS_STAND_ASIDE,
    Principle.PASS_WEAK,
    Principle.PASS_NO_FOOTING,
    Principle.PASS_FOR_GAME,
    Principle.BID_FOR_GAME,
)


def why_call(advice: Advice, view: View) -> Why:
    worth, partners = advice.fact(Worth), advice.find(Shows)
    bid = view.auction.lowest_bid if advice.action == PASS else int(advice.action)
    short, *more = (
        say(
            template,
            suit=SUIT_NAMES[worth.trump],
            total=points(worth.total),
            bid=points(bid),
            theirs=points(partners.bid or 0) if partners else "",
            left=points(max(0, view.rules.target - view.totals[view.side])),
            chance=_likelihood(advice.chance or 0),
        )
        for template in _to_bid(advice, worth.total >= bid) or _to_pass(advice, worth.total < bid)
    )
    odds = "" if advice.chance is None else _odds(advice.chance, bid)
    lesson = "hand-value" if advice.principle not in _CONVENTIONS else "bidding-together"
    stated = _likelihood(advice.chance or 0).text in short.text
    valued = str(SUIT_NAMES[worth.trump]) in short.text and not stated
    return Why.of(lesson, short, *more, hand_worth(advice, view, valued), "" if stated else odds)


def _to_bid(advice: Advice, enough: bool) -> tuple[str, ...]:
    match advice.principle:
        case Principle.BID_WITHIN_REACH if enough or advice.chance is None:
            return (_("With %(suit)s as trump, your hand is worth about %(total)s."),)
        case Principle.BID_WITHIN_REACH:
            return (_("With %(suit)s as trump, your chance of making it is %(chance)s."),)
        case Principle.BID_JUMP:
            return (
                _("With %(suit)s as trump your hand is worth about %(total)s, so show it."),
                _(
                    "You would bid this high anyway, and a jump tells your partner to leave the "
                    "contract to you."
                ),
            )
        case Principle.BID_TAKE_OVER:
            return (
                _(
                    "Your partner bid %(theirs)s, but take over: your hand is worth about "
                    "%(total)s."
                ),
                _("Outbid a partner only when your hand is clearly better than they have shown."),
            )
        case Principle.BID_TO_COMPETE:
            return (_("It is a risk, but passing tends to cost as much or more."),)
        case Principle.BID_FOR_GAME:
            return (_("Take the risk: making their contract would win the opponents the game."),)
        case Principle.BID_FOR_DEALER:
            return (
                _("It is a risk, but if nobody bids, your partner is stuck with the contract."),
            )
    return ()


def _to_pass(advice: Advice, too_little: bool) -> tuple[str, ...]:
    match advice.principle:
        case Principle.PASS_TO_PARTNER:
            return (
                _("Your partner has the highest bid, so leave them the contract."),
                _("Outbid a partner only when your hand is clearly better than they have shown."),
            )
        case Principle.PASS_STAND_ASIDE:
            return (
                _("Your partner bid %(theirs)s and can bid again, so leave it to them."),
                _("Two partners who both bid on only push up their own contract."),
            )
        case Principle.PASS_WEAK:
            return (
                _("Your hand is nothing special, and your partner has yet to speak."),
                _("If you bid, they may stand aside with a better hand than yours."),
            )
        case Principle.PASS_NO_FOOTING:
            return (_("You have no ace and no marriage to build a contract on."),)
        case Principle.PASS_FOR_GAME:
            return (
                _("Your team needs only %(left)s to win the game, so do not risk being set."),
                _("The defenders score too, and have nothing to lose."),
            )
        case Principle.PASS_AND_DEFEND:
            return (_("You might make %(bid)s, but defending tends to pay as well or better."),)
    if too_little or advice.chance is None:
        return (_("Your hand is worth about %(total)s, which is not enough for %(bid)s."),)
    return (_("Your chance of making %(bid)s is %(chance)s, which is too little."),)


def explain_call(shown: Shows) -> Said:
    """What a call tells the table. The bound is one that no computer player crosses."""
    meanings = {
        Signal.BID: _("This bid shows a hand worth about %(usual)s or more."),
        Signal.JUMP: _(
            "This jump shows a hand worth about %(usual)s or more, and asks the partner to stand "
            "aside."
        ),
        Signal.TAKE_OVER: _(
            "Bidding after the partner has bid shows a strong hand, worth about %(usual)s or more."
        ),
        Signal.BID_FOR_GAME: _(
            "With the game at stake, this bid may be a stretch, on a hand worth about %(usual)s."
        ),
        Signal.PASS: _("This pass shows a hand worth less than about %(usual)s."),
        Signal.DROP_OUT: _(
            "The bidding has gone too high for a hand worth less than about %(usual)s."
        ),
        Signal.STAND_ASIDE: _(
            "After a bid by the same team, a pass only stands aside. It may hide a fair hand, up "
            "to about %(usual)s."
        ),
        Signal.PASS_FOR_GAME: _(
            "So near the end of the game, this pass may hide a fair hand, up to about %(usual)s."
        ),
    }
    if shown.bid:
        bound = _(
            "The computer never makes it with under %(bound)s, nor without an ace, a marriage or "
            "a big meld."
        )
    else:
        bound = _(
            "With %(bound)s or more the computer always bids, unless it has no ace and no marriage."
        )
    said = (
        say(meanings[shown.signal], usual=points(shown.worth)),
        say(bound, bound=points(shown.bound)),
    )
    return join(said).taught_in("bidding-together")


def why_trump(advice: Advice, view: View) -> Why:
    worth, hopes = advice.fact(Worth), advice.find(Hopes)
    count = sum(card.suit == worth.trump for card in view.hand)
    adds_meld = worth.meld > min(find_meld(view.hand, suit, view.rules).total for suit in Suit)
    merit = say(_trump_merit(count >= LONG, adds_meld), count=count, meld=points(worth.meld))
    total = say(_("Your team can expect about %(total)s in all."), total=points(worth.total))
    odds = "" if advice.chance is None else _odds(advice.chance, view.contract)
    if hopes:
        template = _("You need %(cards)s from your partner for a run.")
        hope = say(template, cards=all_cards(hopes.cards))
        return Why.of("choosing-trump", hope, merit, total, odds)
    template = _("You then need %(n)s more, from tricks and from your partner's meld.")
    needed = view.contract - worth.meld
    hope = (
        say(template, n=points(needed))
        if needed > 0
        else say(_("Your meld alone covers the contract."))
    )
    return Why.of("choosing-trump", merit, hope, total, odds)


def _trump_merit(long: bool, adds_meld: bool) -> str:
    if long and adds_meld:
        return _("The suit is long and adds meld: you hold %(count)s, and would meld %(meld)s.")
    if long:
        return _("A long trump suit takes tricks, and you hold %(count)s of this one.")
    if adds_meld:
        return _("This suit is short, but as trump it raises your meld to %(meld)s.")
    return _("This suit is short and adds no meld, but its cards should serve you best as trumps.")


def hand_worth(advice: Advice, view: View, valued: bool = False) -> Said:
    """`valued`: the trump and the total have just been given."""
    worth = advice.fact(Worth)
    if view.rules.passing:
        parts = _(
            "That is %(meld)s from your meld, about %(partner)s from your partner and the pass, "
            "and %(tricks)s in tricks."
        )
    else:
        parts = _(
            "That is %(meld)s from your meld, about %(partner)s from your partner and %(tricks)s "
            "in tricks."
        )
    total = _("With %(suit)s as trump, expect about %(total)s.")
    template = parts if valued else f"{total} {parts}"
    return say(
        template,
        suit=SUIT_NAMES[worth.trump],
        total=points(worth.total),
        meld=points(worth.meld),
        partner=points(worth.partner),
        tricks=points(worth.tricks),
    )


def _likelihood(chance: float) -> Said:
    percent = 5 * round(20 * chance)
    if percent < 5:
        return phrase(_("under %(n)s%%"), n=5)
    if percent > 95:
        return phrase(_("over %(n)s%%"), n=95)
    return phrase(_("about %(n)s%%"), n=percent)


def _odds(chance: float, bid: int) -> Said:
    template = _("Chance of making %(bid)s: %(chance)s.")
    return say(template, bid=points(bid), chance=_likelihood(chance))
