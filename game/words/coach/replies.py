"""Why play this card to someone else's lead."""

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.facts import Above, Holds, Void, Winning
from game.coach.principles import Principle
from game.rules import Card, Rank, View, card_points, parse_card

from ..cards import ONE_OF_SUIT, the_card
from ..said import Said, join, say
from .facts import amount, player, state
from .leads import lesson_for_role

_FEEDING = (Principle.FEED_PARTNER, Principle.FEED_LIKELY, Principle.FEED_AHEAD)


def why_reply(advice: Advice, view: View) -> Said:
    card, winning = parse_card(advice.action), advice.fact(Winning)
    known = [state(fact, view) for fact in advice.facts if isinstance(fact, Void | Holds)]
    idea = say(
        _for_partner(advice, view) or _to_win(advice, card, view) or _to_save(advice, card, view),
        best=the_card(winning.card),
        player=player(winning.seat, view),
        one=ONE_OF_SUIT[card.suit],
        points=amount(card_points([card], view.rules)),
    )
    feeding = advice.principle in _FEEDING
    aside = _king_before_ten(card, view) if feeding and not known else ""
    return join([*known, idea, aside]).taught_in("as-partner" if feeding else lesson_for_role(view))


def _king_before_ten(card: Card, view: View) -> str:
    ten = Card(Rank.TEN, card.suit)
    same_points = card_points([card], view.rules) == card_points([ten], view.rules)
    if card.rank is Rank.KING and ten in view.legal_cards and same_points:
        return _("The king counts as much as the ten, so keep the ten: it is stronger.")
    return ""


def _for_partner(advice: Advice, view: View) -> str:
    match advice.principle:
        case Principle.FEED_PARTNER:
            return _(
                "Your partner has won this trick with %(best)s, so give it a card worth %(points)s."
            )
        case Principle.FEED_LIKELY:
            return _(
                "Your partner is winning with %(best)s, and only a trump can beat it now. "
                "Give the trick a card worth %(points)s."
            )
        case Principle.FEED_AHEAD:
            return _(
                "Your partner plays last and may well take this trick, so give it a card worth "
                "%(points)s."
            )
        case Principle.BET_ON_PARTNER:
            return _(
                "Your partner may take this trick. It is not certain, but worth the risk of "
                "a card that counts %(points)s."
            )
        case Principle.KEEP_HIGH_CARDS if any(card.rank >= Rank.KING for card in view.legal_cards):
            return _(
                "Your partner is winning with %(best)s. Play low, and keep your high cards "
                "for a later trick."
            )
        case Principle.KEEP_HIGH_CARDS:
            return _(
                "Your partner is winning with %(best)s, but you cannot give an ace, a ten or "
                "a king. A low card will do."
            )
    return ""


def _to_win(advice: Advice, card: Card, view: View) -> str:
    match advice.principle:
        case Principle.BANK_COUNTER if advice.fact(Above).higher:
            return _(
                "It makes sure of this trick for your team, and of its own %(points)s. "
                "Later, a higher %(one)s could capture it."
            )
        case Principle.BANK_COUNTER:
            return _("It makes sure of this trick for your team, and of its own %(points)s.")
        case Principle.TRUMP_WITH_COUNTER:
            return _(
                "Trump with a card worth %(points)s. It will probably hold now, "
                "while later a higher trump could capture it."
            )
        case Principle.TRUMP_LOW:
            return _("Trump as low as the rules allow, and keep your stronger trumps.")
        case Principle.WIN_CHEAPLY if all(each.rank <= card.rank for each in view.legal_cards):
            return _("It makes sure of this trick for your team.")
        case Principle.WIN_CHEAPLY:
            return _("It makes sure of this trick for your team, so there is no need to go higher.")
        case Principle.WIN_WITH_TOP:
            return _(
                "The opponent who plays next has no higher %(one)s, so only a trump can take "
                "this trick from your team."
            )
        case Principle.BEAT_CHEAPLY:
            return _(
                "It is your lowest card that beats %(best)s. An opponent may still go higher, "
                "so spend no more than that."
            )
        case Principle.RAISE_THE_BAR:
            return _(
                "The opponent who plays next must beat it if they can, which may cost them "
                "a high card."
            )
    return ""


def _to_save(advice: Advice, card: Card, view: View) -> str:
    if advice.principle not in (Principle.RISK_LITTLE, Principle.GIVE_LITTLE):
        raise ValueError(f"{advice.principle} is no reason to play to a trick")
    if advice.fact(Winning).seat == view.variant.partner_of(view.seat):
        return _(
            "Your partner is winning with %(best)s, but the last opponent may beat it. "
            "Play low, and risk little."
        )
    if advice.principle is Principle.RISK_LITTLE:
        return _("%(player)s is winning with %(best)s for now. Play low, and risk little.")
    if card.rank >= Rank.KING:
        return _("%(player)s is winning with %(best)s, so give up the lowest card that you can.")
    return _("%(player)s is winning with %(best)s. Play low, so that the opponents gain little.")
