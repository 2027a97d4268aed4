"""The pages for a request that is refused or fails. htmx shows their `data-problem` line."""

import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare_page(request, 400)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _bare_page(request, 503, {"Retry-After": "10"})
    return _bare_page(request, 500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF check failed, most often because of a login in another tab."""
    get_token(request)  # sends the cookie again, so that a retry can pass
    return refusal(request, "403_csrf.html", 403)


def refusal(request: HttpRequest, template: str, status: int, **context: Any) -> HttpResponse:
    """An error page, with a link to the page of ours that the learner came from."""
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, request.get_host()):
        context["back"] = referrer
    return render(request, template, context, status=status)


class RefusalMiddleware:
    """Refuse an oversized body unread, and give Django's empty 405 a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 405 and not response.content:
            response.content = render_to_string("400.html", request=request)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        match = request.resolver_match
        upload = match is not None and match.view_name == "account_import"
        limit = settings.IMPORT_MAX_SIZE if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > limit:
            return refusal(request, "413.html", 413, limit=limit, upload=upload)
        return None


def _bare_page(
    request: HttpRequest, status: int, headers: dict[str, str] | None = None
) -> HttpResponse:
    """Drawn without the request, whose session or host may be the very thing at fault."""
    with translation.override(translation.get_language_from_request(request, check_path=True)):
        page = render_to_string(f"{status}.html")
    return HttpResponse(page, status=status, headers=headers)
