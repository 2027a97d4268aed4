"""What became of the latest email, so that no page reports one that never left."""

import time
from smtplib import SMTPRecipientsRefused
from typing import NamedTuple

from django.http import HttpRequest

RECENT = 30 * 60  # seconds
_KEY = "latest_mail"


class AddressRefused(Exception):
    """The mail server will never take this address."""


class Mail(NamedTuple):
    to: str
    purpose: str  # "reset" or "confirm"
    outcome: str  # "sent", "refused" or "failed"


def is_refusal(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, ValueError)  # an address that cannot be encoded


def note_mail(request: HttpRequest, mail: Mail) -> None:
    request.session[_KEY] = [time.time(), *mail]


def latest_mail(request: HttpRequest) -> Mail | None:
    when, *parts = request.session.get(_KEY, [0])
    return Mail(*parts) if time.time() - when < RECENT else None
