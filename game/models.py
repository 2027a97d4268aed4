"""Stored games. A deal is kept as one line of text, and all else is replayed from it."""

from contextlib import nullcontext
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pinochle_site.accounts.models import Learner

from .rules import Deal, Phase, parse_deal, write_deal


class Kind(models.TextChoices):
    GAME = "game", _("Game")
    FIRST = "first", _("First deal")
    SINGLE = "single", _("Single deal")
    TEST = "test", _("Test deal")  # one deal with no help and no undo


class Help(models.TextChoices):
    GUIDED = "guided", _("Guided")
    ON_REQUEST = "on_request", _("On request")
    NONE = "none", _("No help")


class Strength(models.TextChoices):
    BEGINNER = "beginner", _("Beginner")
    STEADY = "steady", _("Steady")
    EXPERT = "expert", _("Expert")


class Overtaken(Exception):
    """A double tap or a second tab moved the game on first."""


class Game(models.Model):
    """A game and its current deal: a move reads one row and writes one, however long the game."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="games")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GAME)
    help = models.CharField(max_length=10, choices=Help, default=Help.GUIDED)
    partner = models.CharField(max_length=10, choices=Strength, default=Strength.STEADY)
    opponents = models.CharField(max_length=10, choices=Strength, default=Strength.STEADY)
    started = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    step = models.PositiveIntegerField(default=0)  # rises with every change, undo included
    over = models.BooleanField(default=False)

    number = models.PositiveIntegerField(default=1)
    text = models.TextField()
    meld_asked = models.BooleanField(default=False)  # the learner has had their turn to count it
    meld_answer = models.IntegerField(null=True, blank=True)
    meld_seen = models.BooleanField(default=False)
    hints = models.JSONField(default=list, blank=True)  # [index into the actions, action advised]
    refusals = models.JSONField(default=list, blank=True)  # indexes where an illegal card was tried

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game:table", args=[self.id])

    @cached_property
    def deal(self) -> Deal:
        return parse_deal(self.text)

    def store(self, deal: Deal, **changes: Any) -> None:
        """Save the next state. Raises Overtaken if another request got there first."""
        done = deal.phase is Phase.DONE
        undone = self.deal.phase is Phase.DONE and "number" not in changes
        changes |= {
            "text": write_deal(deal),
            "over": done and (self.kind != Kind.GAME or deal.winner is not None),
            "step": self.step + 1,
            "updated": timezone.now(),
        }
        # Most moves are a single statement, which needs no transaction.
        with transaction.atomic() if done or undone else nullcontext():
            if not self._unchanged().update(**changes):
                raise Overtaken
            vars(self).update(changes, deal=deal)
            if undone:
                self.played.filter(number=self.number).delete()
            if done:
                PlayedDeal.record(self)

    def note(self, field: str, entry: object) -> bool:
        """Add to `hints` or `refusals`, unless the game has moved on."""
        getattr(self, field).append(entry)
        return bool(self._unchanged().update(**{field: getattr(self, field)}))

    def _unchanged(self) -> models.QuerySet["Game"]:
        return Game.objects.filter(pk=self.pk, step=self.step)


class PlayedDeal(models.Model):
    """A finished deal."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.ForeignKey(Game, models.CASCADE, related_name="played")
    number = models.PositiveIntegerField()
    text = models.TextField()
    finished = models.DateTimeField(default=timezone.now)
    advised = models.JSONField(default=list, blank=True)  # indexes where a hint was followed
    illegal_tries = models.PositiveIntegerField(default=0)
    meld_answer = models.IntegerField(null=True, blank=True)  # None: not counted by the learner
    review = models.TextField(blank=True)  # blank until it is first asked for
    points_lost = models.IntegerField(null=True, blank=True)  # from the review

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_deal_a_number")]

    def __str__(self) -> str:
        return f"deal {self.number} of {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("game:review", args=[self.id])

    @cached_property
    def deal(self) -> Deal:
        return parse_deal(self.text)

    @classmethod
    def record(cls, game: Game) -> None:
        cls.objects.create(
            game=game,
            number=game.number,
            text=game.text,
            advised=[
                index
                for index, action in enumerate(game.deal.actions)
                if [index, action] in game.hints
            ],
            illegal_tries=len(game.refusals),
            meld_answer=game.meld_answer,
        )


def move_games(guest: Learner, learner: Learner, **kwargs: object) -> None:
    guest.games.update(learner=learner)
