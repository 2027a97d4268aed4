"""The account page's forms."""

from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

REGIONS = {
    "America": _("Americas"),
    "Europe": _("Europe"),
    "Africa": _("Africa"),
    "Asia": _("Asia"),
    "Australia": _("Australia"),
    "Atlantic": _("Atlantic Ocean"),
    "Indian": _("Indian Ocean"),
    "Pacific": _("Pacific Ocean"),
}


@cache
def zone_choices() -> list[tuple[object, object]]:
    zones = [(zone, *zone.partition("/")[::2]) for zone in sorted(available_timezones())]
    return [
        ("", _("Same as this device")),
        ("UTC", "UTC"),
        *(
            (name, [(zone, city.replace("_", " ")) for zone, area, city in zones if area == region])
            for region, name in REGIONS.items()
        ),
    ]


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("A city that keeps the same time as you"),
        help_text=_("This decides when your day of practice begins."),
        choices=zone_choices,
        required=False,
    )


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("The file that you downloaded"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={
            "required": _("Choose a file first."),
            "empty": _("That file is empty. Nothing has changed."),
        },
    )
