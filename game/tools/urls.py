from django.urls import path
from django.views.generic import TemplateView

app_name = "tools"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [path("", page, name="index"), path("house-rules/", page, name="house_rules")]
