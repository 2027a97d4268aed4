"""Links that depend on the page being shown."""

from django import template
from django.http import HttpRequest
from django.urls import translate_url

register = template.Library()


@register.filter
def in_language(request: HttpRequest | str, language: str) -> str:
    """This page in another language. An error page may have no request, or no twin."""
    if isinstance(request, HttpRequest) and request.resolver_match:
        return translate_url(request.get_full_path(), language)
    return f"/{language}/"
