"""/healthz, for a load balancer or a monitor."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .accounts.models import Learner


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Learner.objects.exists()  # a real table, so that a database never migrated is down too
    except Error:
        return JsonResponse({"status": "down", "database": "down"}, status=503)
    return JsonResponse({"status": "ok", "database": "ok"})
