from django.urls import include, path
from django.views.generic import TemplateView

from . import views

mail_failed = TemplateView.as_view(template_name="account/mail_failed.html")
urlpatterns = [
    path("", views.account, name="account"),
    path("download/", views.download, name="account_download"),
    path("import/", views.upload, name="account_import"),
    path("delete/", views.delete, name="account_delete"),
    path("mail-failed/", mail_failed, name="account_mail_failed"),
    path("", include("allauth.account.urls")),
]
