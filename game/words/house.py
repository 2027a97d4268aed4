"""House rules in plain sentences."""

from django.utils.translation import gettext as _

from game.rules import MeldKind, Rules, counter_values

from .figures import points


def describe_rules(rules: Rules) -> list[str]:
    """One sentence for each difference from the school rules."""
    return [describe_rule(name, rules) for name in rules.differences()]


def describe_rule(name: str, rules: Rules) -> str:
    """What one field of `rules` means at the table, whether or not it is the school's."""
    table = rules.variant.meld_table
    return _sentence(name, rules) % {
        "target": points(rules.target),
        "bid": points(rules.minimum_bid),
        "run": points(table[MeldKind.RUN][1]),
        "pinochle": points(table[MeldKind.PINOCHLE][1]),
        "spare": points(table[MeldKind.SPARE_KING][0]),
        "count": rules.passing,
        **{rank.name.lower(): points(value) for rank, value in counter_values(rules).items()},
    }


def _sentence(name: str, rules: Rules) -> str:
    match name, getattr(rules, name):
        case "target", int():
            return _("The game is played to %(target)s points.")
        case "minimum_bid", int():
            return _("The lowest bid is %(bid)s.")
        case "doubles", True:
            return _(
                "A double run, pinochle or around earns a bonus: a double pinochle scores "
                "%(pinochle)s, and a double run %(run)s."
            )
        case "doubles", False:
            return _("A combination held twice simply scores twice.")
        case "run_extras", True:
            return _("With a run, each extra king or queen of trump adds %(spare)s.")
        case "run_extras", False:
            return _("With a run, a lone extra king or queen of trump adds nothing.")
        case "must_beat", "always":
            return _("When you can beat the best card, you must, whichever suit was led.")
        case "must_beat", "trump":
            return _("You must beat the best card only in trump; in a side suit, just follow.")
        case "passing", 0:
            return _("No cards are passed.")
        case "passing", int():
            return _(
                "Once trump is named, the bidder receives %(count)s cards from their partner "
                "and passes %(count)s back."
            )
        case "counters", "simple":
            return _("In tricks, each ace, ten and king is worth %(ace)s.")
        case "counters", "classic":
            return _(
                "In tricks, an ace is worth %(ace)s, a ten %(ten)s, a king %(king)s, "
                "a queen %(queen)s and a jack %(jack)s."
            )
        case "counters", "fives":
            return _("In tricks, an ace or a ten is worth %(ace)s, and a king or a queen %(king)s.")
        case "throw_in", True:
            return _(
                "The bidder may give up after the meld: the team loses its bid, "
                "and the defenders keep their meld."
            )
    return _("Every deal is played out: the bidder may not give up.")
