"""What the site's frame and the account pages need beyond their context."""

import json

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import translate_url
from django.utils.html import format_html_join

from ..accounts.adapter import latest_mail

register = template.Library()


@register.simple_tag(takes_context=True)
def in_language(context: template.Context, language: str) -> str:
    """This page in another language. An error page may have no request, or no twin.

    A view that shows more than its address names gives the full address as `here`.
    """
    request = context.get("request")
    if isinstance(request, HttpRequest) and request.resolver_match:
        return translate_url(context.get("here") or request.get_full_path(), language)
    return f"/{language}/"


register.simple_tag(latest_mail)


@register.filter
def without_placeholder(field: BoundField) -> BoundField:
    """allauth repeats each label inside its box, which then looks filled in."""
    field.field.widget.attrs.pop("placeholder", None)
    return field


@register.simple_tag
def mail_is_printed() -> bool:
    return settings.EMAIL_BACKEND == "django.core.mail.backends.console.EmailBackend"


@register.simple_tag
def styles(*subjects: str) -> str:
    """Link these files of `static/styles`. A page takes only the subjects that it shows."""
    urls = ((static(f"styles/{subject}.css"),) for subject in subjects)
    return format_html_join("", '<link rel="stylesheet" href="{}">', urls)


@register.simple_tag
def htmx_config() -> str:
    return json.dumps(
        {
            # The content security policy forbids htmx's own style sheet and eval.
            "includeIndicatorStyles": False,
            "allowEval": False,
            "allowScriptTags": False,
            "attributesToSettle": [],
            "historyCacheSize": 0,
            "refreshOnHistoryMiss": True,
            "timeout": 20000,
        }
    )
