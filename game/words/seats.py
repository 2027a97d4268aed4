"""The names of the players. The learner always sits South."""

from django.utils.translation import gettext_lazy as _

LEARNER = 0

# On a name plate.
SEAT_LABELS = (_("You"), _("West"), _("Partner"), _("East"))
# Inside a sentence. "you" needs a sentence of its own, and French must not put "de" before these.
PLAYERS = (_("you"), _("West"), _("your partner"), _("East"))
# Where nobody in the picture is the learner.
COMPASS = (_("South"), _("West"), _("North"), _("East"))
TEAM_LABELS = (_("Us"), _("Them"))
