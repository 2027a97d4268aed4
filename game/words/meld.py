"""The names of the combinations."""

from django.utils.translation import gettext_lazy as _

from game.rules import Combination, MeldKind

MELD_NAMES = {
    MeldKind.RUN: _("Run"),
    MeldKind.SPARE_KING: _("Extra king with the run"),
    MeldKind.SPARE_QUEEN: _("Extra queen with the run"),
    MeldKind.ROYAL_MARRIAGE: _("Royal marriage"),
    MeldKind.MARRIAGE: _("Marriage"),
    MeldKind.DIX: _("Dix (nine of trump)"),
    MeldKind.PINOCHLE: _("Pinochle"),
    MeldKind.ACES_AROUND: _("Aces around"),
    MeldKind.KINGS_AROUND: _("Kings around"),
    MeldKind.QUEENS_AROUND: _("Queens around"),
    MeldKind.JACKS_AROUND: _("Jacks around"),
}
DOUBLE_NAMES = {
    MeldKind.RUN: _("Double run"),
    MeldKind.PINOCHLE: _("Double pinochle"),
    MeldKind.ACES_AROUND: _("All eight aces"),
    MeldKind.KINGS_AROUND: _("All eight kings"),
    MeldKind.QUEENS_AROUND: _("All eight queens"),
    MeldKind.JACKS_AROUND: _("All eight jacks"),
}


def combination_name(combination: Combination) -> str:
    return str((DOUBLE_NAMES if combination.double else MELD_NAMES)[combination.kind])
