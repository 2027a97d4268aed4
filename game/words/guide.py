"""What the table tells a learner who meets a phase or a duty for the first time."""

from django.utils.translation import gettext as _

from game.rules import Reason, View, judge_play

from .cards import SUIT_NAMES
from .figures import points
from .play import own_verdict
from .said import Said, say
from .verdicts import LESSONS


def introduce(stage: str, view: View) -> Said:
    match stage:
        case "auction":
            lesson = "bidding"
            text = _(
                "You and your partner play against West and East. First comes an auction to "
                "choose trump, the suit that beats the others."
            )
        case "trump":
            lesson = "choosing-trump"
            text = _(
                "Now choose trump. Under each suit is your meld if you choose it: the points "
                "for combinations in your hand, such as a king and queen of one suit."
            )
        case "pass":
            lesson = "passing"
            text = _(
                "The bidder's partner passes %(count)s cards, and the bidder gives as many back. "
                "The other team does not see them."
            )
        case "meld":
            lesson = "counting-meld"
            text = _(
                "Everyone shows their meld: combinations of cards that are worth points. "
                "The cards then go back into the hands."
            )
        case "play":
            lesson = "trump"
            text = _(
                "Now come twelve tricks. Each player lays one card; the highest trump takes all "
                "four, or else the highest card of the suit played first. From the top: ace, ten, "
                "king, queen, jack, nine."
            )
        case _:
            lesson = "making-the-bid"
            text = _(
                "The deal is over. Each team adds its meld to the points in its tricks. Bidders "
                "who fall short of their bid lose that amount instead. A game goes to %(target)s."
            )
    return say(text, count=view.rules.passing, target=points(view.rules.target)).taught_in(lesson)


def what_a_bid_promises(view: View) -> Said:
    text = _("A bid of %(bid)s promises that your team will score that much. A pass is final.")
    return say(text, bid=points(view.auction.lowest_bid)).taught_in("bidding")


def introduce_duty(view: View) -> Said | None:
    """The duty that the learner faces now, unless they met it earlier in the deal."""
    assert view.trump
    duty = judge_play(view.hand[0], view.hand, view.trick, view.trump, view.rules).duty
    if not view.trick or any(own_verdict(view, n).duty is duty for n in range(len(view.tricks))):
        return None
    return say(_duty_words(duty), suit=SUIT_NAMES[view.trick[0].suit]).taught_in(LESSONS[duty])


def _duty_words(duty: Reason) -> str:
    match duty:
        case Reason.BEATS:
            return _("New rule: if you can beat the best card in the suit led, you must.")
        case Reason.FOLLOWS_TRUMPED:
            return _(
                "New rule: once a trick is trumped you still follow suit, with any card of it."
            )
        case Reason.TRUMPS:
            return _("New rule: you have no %(suit)s, so you must play a trump.")
        case Reason.OVERTRUMPS:
            return _("New rule: someone has trumped, so you must trump higher if you can.")
        case Reason.UNDERTRUMPS:
            return _("New rule: with no %(suit)s you must play a trump, even one that loses.")
        case Reason.DISCARDS:
            return _("New rule: when you can neither follow suit nor trump, you discard any card.")
    return _("New rule: you must follow suit, that is, play %(suit)s like the first card.")
