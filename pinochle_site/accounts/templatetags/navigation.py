"""Links that depend on the page being shown."""

from django import template
from django.http import HttpRequest
from django.urls import translate_url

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
