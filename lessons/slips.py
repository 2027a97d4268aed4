"""The mistakes that beginners are known to make, and what to tell someone who made one."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.rules import DOUBLE, SINGLE, MeldKind, Rank, Rules, counter_values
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
    SET_KEEPS_MELD = "set-keeps-meld", _("Keeping meld after going set")
    SCORES_BID = "scores-bid", _("Scoring the bid instead of the total")
    SPLIT_TRIPLE = "split-triple", _("Counting a triple as a double and a single")
    SMALL_MELD = "small-meld", _("Counting meld that is too small to score")
    FEW_POINTS = "few-points", _("Scoring with too few trick points")
    BURIED_MELD = "buried-meld", _("Burying a card of your meld")

    @property
    def explanation(self) -> Said:
        lesson, template = _WORDS[self]
        table = SINGLE.meld_table  # these three pay the same wherever they exist
        return say(
            str(template),
            royal=points(table[MeldKind.ROYAL_MARRIAGE][0]),
            plain=points(table[MeldKind.MARRIAGE][0]),
            dix=points(table[MeldKind.DIX][0]),
            least=points(DOUBLE.least),
        ).taught_in(lesson)

    def arises_under(self, rules: Rules) -> bool:
        variant = rules.variant
        match self:
            case Slip.QUEENS_COUNT:
                return not counter_values(rules)[Rank.QUEEN]
            case Slip.MISSED_DIX | Slip.TEN_FOR_DIX:
                return MeldKind.DIX in variant.meld_table
            case Slip.SPARES_PARTNER:
                return variant.has_partners
            case Slip.SPLIT_TRIPLE:
                return variant.multiples
            case Slip.SMALL_MELD | Slip.FEW_POINTS:
                return bool(variant.least)
            case Slip.BURIED_MELD:
                return bool(variant.widow)
        return True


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
        _("You forgot the last trick. It earns a bonus on top of its cards."),
    ),
    Slip.SET_KEEPS_MELD: (
        "making-the-bid",
        _(
            "You kept the meld in a contract that was set. It scores minus the bid and nothing "
            "else."
        ),
    ),
    Slip.SCORES_BID: (
        "making-the-bid",
        _("You scored only the bid. When a contract is made, the whole total is scored."),
    ),
    Slip.SPLIT_TRIPLE: (
        "double-meld",
        _("You counted a triple as a double and a single. It has its own, higher value."),
    ),
    Slip.SMALL_MELD: (
        "double-scoring",
        _("You counted meld under %(least)s. A team needs %(least)s in meld for any to count."),
    ),
    Slip.FEW_POINTS: (
        "double-scoring",
        _(
            "You gave points to a team with under %(least)s in tricks. It saves nothing: "
            "neither its meld nor its trick points."
        ),
    ),
    Slip.BURIED_MELD: (
        "three-widow",
        _("You relied on a buried card for your meld. Meld is counted only on the cards kept."),
    ),
}
