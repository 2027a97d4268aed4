"""Where a learner stands in the final test: a round of questions, then one deal without help."""

from dataclasses import dataclass

from game.models import Game, Kind, PlayedDeal
from game.words.seats import LEARNER
from pinochle_site.accounts.models import Learner

from ..models import Answer, Mode, Round, Source
from ..quizzes.rounds import answers_of
from ..skills import Skill
from .topics import Topic, topics


@dataclass(frozen=True)
class FinalTest:
    questions: Round | None
    game: Game | None  # the latest test deal begun since the questions were passed
    played: PlayedDeal | None

    @classmethod
    def of(cls, learner: Learner) -> "FinalTest":
        rounds = Round.objects.filter(learner_id=learner.pk, mode=Mode.FINAL)
        # Once the questions are passed, trying them again takes nothing away.
        passed = rounds.filter(passed=True).order_by("updated").first()
        questions = passed or rounds.order_by("-updated").first()
        if questions is None or not questions.passed:
            return cls(questions, None, None)
        games = Game.objects.filter(learner=learner, kind=Kind.TEST, started__gte=questions.updated)
        game = games.order_by("-started").first()
        return cls(questions, game, game.played.first() if game else None)

    @property
    def meld(self) -> int | None:
        return self.played.deal.melds[LEARNER].total if self.played else None

    @property
    def played_out(self) -> bool:
        """A deal that was thrown in shows nothing about the play."""
        return self.played is not None and bool(self.played.deal.tricks)

    @property
    def passed(self) -> bool:
        if self.played is None or self.played.illegal_tries:
            return False
        return self.played_out and not self.miscounted

    @property
    def miscounted(self) -> bool:
        return self.played is not None and self.played.meld_answer != self.meld

    def advice(self) -> list[Topic]:
        """What to work on: first what failed the deal, then the misses among the questions."""
        found = [Topic.of(Skill.COUNTING)] if self.miscounted else []
        if self.game and self.played and not self.passed:
            found += topics(
                Answer.objects.filter(
                    learner_id=self.game.learner_id,
                    source=Source.GAME,
                    answered__range=(self.game.started, self.played.finished),
                )
            )
        if self.questions and self.questions.finished:
            found += topics(answer for _, answer in answers_of(self.questions))
        return list(dict.fromkeys(found))
