"""How allauth speaks and sends mail here."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from .learners import current_learner
from .models import User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _(
            "That email address and password do not match. Check both and try again."
        ),
        "email_taken": _("There is already an account with this address. You can log in to it."),
        "too_many_login_attempts": _(
            "There have been too many wrong tries. Wait five minutes, then try again."
        ),
    }

    def new_user(self, request: HttpRequest) -> User:
        guest = current_learner(request)
        return User(guest=guest if guest.pk else None)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)  # the column's size, which allauth's forms do not check
        return email

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:  # smtplib's errors, and text it cannot encode
            logger.error("Mail could not be sent: %r", error)
            raise ImmediateHttpResponse(redirect("account_mail_failed")) from error
