"""A form that is sent twice acts once, and both posts get the same answer.

A browser abandons the first answer when the second tap comes, with any login cookie in it. What
htmx sends is left alone: it never abandons an answer, and its views refuse a stale post.
"""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

REMEMBERED = 6  # seconds from the first answer
LONGEST_WAIT = 20  # seconds for the first answer, which may be waiting on the mail server
UNDER_WAY = "under way"
_PAGE_TOKEN = re.compile(rb"csrfmiddlewaretoken=\w{64}")  # the cookie's own is half as long


class Redirect(NamedTuple):
    location: str
    cookies: SimpleCookie
    browsers: set[str]  # the form-protection cookie, before and after: a login changes it


class RepeatedPostMiddleware:
    """Outside the session's middleware, so that it sees every cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_plain_form(request):
            return self.get_response(request)
        browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
        key = _key("post", request.get_full_path().encode() + b" " + request.body)
        try:
            first = _first_answer(key, browser)
        except OperationalError:  # the view may need no database, and will say so if it does
            return self.get_response(request)
        if first and browser in first.browsers:
            response = HttpResponse(status=302, headers={"Location": first.location})
            response.cookies = first.cookies
            return response
        response = self.get_response(request)
        with suppress(OperationalError):
            _remember(key, browser, response)
        return response


def _is_plain_form(request: HttpRequest) -> bool:
    """Each page has a token of its own, so the same body twice is the same page's form twice."""
    length = request.headers.get("Content-Length", "")
    return (
        request.method == "POST"
        and request.content_type == "application/x-www-form-urlencoded"
        and "HX-Request" not in request.headers
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and length.isdecimal()
        and float(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        and _PAGE_TOKEN.search(request.body) is not None
    )


def _first_answer(key: str, browser: str) -> Redirect | None:
    """None when it falls to this request to act."""
    # After another form the same one is meant again: one set of rules, another, the first.
    latest = _key("latest", browser.encode())
    if (previous := cache.get(latest)) and previous != key:
        cache.delete(previous)
    cache.set(latest, key, LONGEST_WAIT + REMEMBERED)
    while not cache.add(key, UNDER_WAY, LONGEST_WAIT):
        if isinstance(first := cache.get(key), Redirect):
            return first
        time.sleep(0.05)
    return None


def _remember(key: str, browser: str, response: HttpResponse) -> None:
    """A page in answer means a refusal, or a view that knows a repeat when it sees one."""
    if response.status_code != 302:
        cache.delete(key)
        return
    renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
    browsers = {browser, renewed.value if renewed else browser}
    cache.set(key, Redirect(response["Location"], response.cookies, browsers), REMEMBERED)


def _key(kind: str, value: bytes) -> str:
    return f"{kind}:{salted_hmac('repeats', value, algorithm='sha256').hexdigest()}"
