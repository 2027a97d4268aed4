"""What the account pages need beyond allauth's context."""

from django import template
from django.conf import settings
from django.forms import BoundField

from ..mail import latest_mail

register = template.Library()
register.simple_tag(latest_mail)


@register.filter
def without_placeholder(field: BoundField) -> BoundField:
    """allauth repeats each label inside its box, which then looks filled in."""
    field.field.widget.attrs.pop("placeholder", None)
    return field


@register.simple_tag
def mail_is_printed() -> bool:
    return settings.EMAIL_BACKEND == "django.core.mail.backends.console.EmailBackend"
