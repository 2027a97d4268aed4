"""The way back to a class from the table, which knows nothing of classes."""

from django import template

from game.models import Game

from ..models import Classroom

register = template.Library()


@register.filter
def class_that_set(game: Game) -> Classroom | None:
    return Classroom.objects.filter(assignments__attempts__game=game).first()
