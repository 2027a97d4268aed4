from django.urls import path
from django.views.generic import TemplateView

from .views import deal, house_rules, meld, referee, score

app_name = "tools"
urlpatterns = [
    path("", TemplateView.as_view(template_name="game/tools/index.html"), name="index"),
    path("house-rules/", house_rules.house_rules, name="house_rules"),
    path("house-rules/page/", house_rules.table_rules, name="table_rules"),
    path("meld/", meld.meld, name="meld"),
    path("referee/", referee.referee, name="referee"),
    path("deal/", deal.deal, name="deal"),
    path("score/", score.score, name="score"),
    path("score/new/", score.new_sheet, name="new_sheet"),
    path("score/csv/", score.export, name="score_csv"),
]
