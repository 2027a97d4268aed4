"""Which learner a request speaks for."""

from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from .models import Learner, User

GUEST_KEY = "guest"

# Sent with `guest` and `learner` inside the transaction that then deletes the guest.
# Each app moves its own rows.
guest_joined = Signal()


def current_learner(request: HttpRequest) -> Learner:
    """Stores nothing. A new visitor gets an unsaved learner: filter on `learner_id=learner.pk`."""
    if "_learner" not in vars(request):
        vars(request)["_learner"] = _find(request)
    learner: Learner = vars(request)["_learner"]
    return learner


def saved_learner(request: HttpRequest) -> Learner:
    """For a request that is about to store something. Call it outside any transaction."""
    learner = current_learner(request)
    now = timezone.now()
    if learner.pk is None and learner.user:
        learner = vars(request)["_learner"] = Learner.objects.get_or_create(user=learner.user)[0]
    elif learner.pk is None:
        learner.save()
        request.session[GUEST_KEY] = learner.pk
    elif now - learner.last_active > timedelta(days=1):
        Learner.objects.filter(pk=learner.pk).update(last_active=now)
        request.session.modified = True  # renews the cookie
    return learner


def adopt_guest(request: HttpRequest, user: User, **kwargs: object) -> None:
    """At sign-up or login, what was done as a guest joins the account."""
    vars(request).pop("_learner", None)
    keys = [user.guest_id, request.session.pop(GUEST_KEY, None)]
    user.guest = None
    with transaction.atomic():
        for guest in Learner.objects.filter(pk__in=keys, user=None).select_for_update(of=["self"]):
            learner, _ = Learner.objects.get_or_create(user=user)
            learner.fill_preferences(guest)
            learner.save()
            guest_joined.send(Learner, guest=guest, learner=learner)
            guest.delete()


def _find(request: HttpRequest) -> Learner:
    user = request.user if request.user.is_authenticated else None
    try:
        if user:
            return Learner.objects.get(user=user)
        if GUEST_KEY in request.session:
            return Learner.objects.get(pk=request.session[GUEST_KEY], user=None)
    except Learner.DoesNotExist:
        pass
    return Learner(user=user)
