"""What the course's templates need beyond a block's own attributes."""

from collections.abc import Sequence
from typing import Any

from django import template

from game.rules import trick_winner
from lessons.course.blocks.playing_out import PlayOut

register = template.Library()


@register.simple_tag
def position(exercise: PlayOut, answer: Sequence[str] | None) -> dict[str, Any]:
    """Where a position stands after the learner's cards."""
    ending, played = exercise.replay(answer or ())
    tricks = [
        {
            "trick": trick,
            "best": trick_winner(trick.cards, ending.trump),
            "winner": exercise.names[trick.winner],
            "value": value,
        }
        for trick, value in zip(ending.tricks, ending.trick_values, strict=True)
    ]
    others = list(zip(exercise.names, ending.hands, strict=True))[1:]
    return {"ending": ending, "played": played, "tricks": tricks, "others": others}
