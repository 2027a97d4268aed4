"""The mistakes that beginners are known to make, and what to tell someone who made one."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.rules import LAST_TRICK, MELD_POINTS, MeldKind, Rank, Rules, counter_values
from game.words.figures import points
from game.words.said import Said, say


class Slip(models.TextChoices):
    KING_OVER_TEN = "king-over-ten", _("Putting the king above the ten")
    SECOND_TWIN = "second-twin", _("Letting the second of two equal cards win")
    OTHER_SUIT = "other-suit", _("Letting a high card of another suit win")
    FOLLOWS_LOW = "follows-low", _("Playing low when you can beat")
    SPARES_PARTNER = "spares-partner", _("Sparing your partner’s card")
    KEEPS_TRUMP = "keeps-trump", _("Discarding while you hold trump")
    BEATS_TRUMPED = "beats-trumped", _("Playing high after the trick was trumped")
    RUN_MARRIAGE = "run-marriage", _("Counting the run’s marriage again")
    SIDE_RUN = "side-run", _("Counting a run outside trump")
    PLAIN_ROYAL = "plain-royal", _("Counting a royal marriage as a plain one")
    MISSED_DIX = "missed-dix", _("Missing the dix")
    TEN_FOR_DIX = "ten-for-dix", _("Taking the ten of trump for the dix")
    SHORT_AROUND = "short-around", _("Counting an around with a suit missing")
    NO_REUSE = "no-reuse", _("Using a card only once")
    WRONG_PINOCHLE = "wrong-pinochle", _("Making a pinochle with the wrong queen or jack")
    QUEENS_COUNT = "queens-count", _("Counting queens as counters")
    NO_LAST_TRICK = "no-last-trick", _("Forgetting the last trick")
    SET_KEEPS_MELD = "set-keeps-meld", _("Letting a set team keep its meld")
    SCORES_BID = "scores-bid", _("Scoring the bid instead of the total")

    @property
    def explanation(self) -> Said:
        lesson, template = _WORDS[self]
        return say(
            str(template),
            royal=points(MELD_POINTS[MeldKind.ROYAL_MARRIAGE]),
            plain=points(MELD_POINTS[MeldKind.MARRIAGE]),
            dix=points(MELD_POINTS[MeldKind.DIX]),
            last=points(LAST_TRICK),
        ).taught_in(lesson)

    def arises_under(self, rules: Rules) -> bool:
        return self is not Slip.QUEENS_COUNT or not counter_values(rules)[Rank.QUEEN]


_WORDS = {
    Slip.KING_OVER_TEN: (
        "card-order",
        _("You put the king above the ten. In pinochle the ten comes right after the ace."),
    ),
    Slip.SECOND_TWIN: (
        "card-order",
        _("You let a card beat its twin. Of two equal cards, the first one played stays on top."),
    ),
    Slip.OTHER_SUIT: (
        "trump",
        _("You chose a high card of another suit. Only the suit led or a trump can take a trick."),
    ),
    Slip.FOLLOWS_LOW: (
        "beating",
        _("You allowed a low card. Following suit is not enough here: if you can beat, you must."),
    ),
    Slip.SPARES_PARTNER: (
        "beating",
        _("You spared your partner’s card. The duties hold even when your partner is winning."),
    ),
    Slip.KEEPS_TRUMP: (
        "trumping",
        _("You allowed a discard with trump in hand. If you cannot follow suit, you must trump."),
    ),
    Slip.BEATS_TRUMPED: (
        "beating",
        _(
            "You kept only your high cards. Once a trick is trumped, no card of the suit led can "
            "win it, so any of them will do."
        ),
    ),
    Slip.RUN_MARRIAGE: (
        "marriages-and-run",
        _("You counted the king and queen of your run again as a marriage. The run includes them."),
    ),
    Slip.SIDE_RUN: (
        "marriages-and-run",
        _("You counted a run outside trump. There, only its king and queen score, as a marriage."),
    ),
    Slip.PLAIN_ROYAL: (
        "marriages-and-run",
        _("You counted the marriage in trump as %(plain)s. It is a royal one, worth %(royal)s."),
    ),
    Slip.MISSED_DIX: (
        "marriages-and-run",
        _("You missed a dix. Each nine of trump scores %(dix)s by itself."),
    ),
    Slip.TEN_FOR_DIX: (
        "marriages-and-run",
        _("You took the ten of trump for the dix. Despite its name, the dix is the nine of trump."),
    ),
    Slip.SHORT_AROUND: (
        "pinochle-and-arounds",
        _("You counted an around with a suit missing. It needs one card from each of the four."),
    ),
    Slip.NO_REUSE: (
        "sharing-cards",
        _(
            "You used each card only once. The same card can serve in a marriage or a run, "
            "in a pinochle and in an around."
        ),
    ),
    Slip.WRONG_PINOCHLE: (
        "pinochle-and-arounds",
        _(
            "You made a pinochle with the wrong queen or jack. Only the queen of spades with the "
            "jack of diamonds will do."
        ),
    ),
    Slip.QUEENS_COUNT: (
        "counters",
        _("You counted the queens. Only aces, tens and kings are worth points in tricks."),
    ),
    Slip.NO_LAST_TRICK: (
        "counters",
        _("You forgot the last trick. It is worth %(last)s on top of its cards."),
    ),
    Slip.SET_KEEPS_MELD: (
        "making-the-bid",
        _("You let the bidders keep their meld. A set team scores minus its bid and nothing else."),
    ),
    Slip.SCORES_BID: (
        "making-the-bid",
        _("You gave the bidders only their bid. When they make it, they score their whole total."),
    ),
}
