"""The root URLs. LocaleMiddleware sends an address with no language to the browser's own."""

from django.conf.urls.i18n import i18n_patterns
from django.urls import include, path

from game.views.home import home

from . import errors, limits
from .health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *i18n_patterns(
        path("", home, name="home"),
        path("", include("lessons.urls")),
        path("play/", include("game.urls")),
        path("tools/", include("game.tools.urls")),
        path("accounts/", include("pinochle_site.accounts.urls")),
    ),
]

handler400 = errors.bad_request
handler429 = limits.too_many  # allauth looks for this one
handler500 = errors.server_error
