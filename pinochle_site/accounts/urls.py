from allauth.account.views import EmailView
from django.contrib.auth.decorators import user_passes_test
from django.urls import include, path
from django.views.generic import TemplateView

from . import views

mail_failed = TemplateView.as_view(template_name="account/mail_failed.html")
# allauth would drop an unconfirmed address at once, and leave the account with none.
confirmed_only = user_passes_test(
    lambda user: getattr(user, "is_confirmed", False), "account", None
)
urlpatterns = [
    path("", views.account, name="account"),
    path("download/", views.download, name="account_download"),
    path("import/", views.upload, name="account_import"),
    path("delete/", views.delete, name="account_delete"),
    path("mail-failed/", mail_failed, name="account_mail_failed"),
    path("email/", confirmed_only(EmailView.as_view()), name="account_email"),
    path("", include("allauth.account.urls")),
]
