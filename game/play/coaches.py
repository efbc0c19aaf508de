"""Each game's coach, so that a screen need not ask which game it is showing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from game.core.agent import Choice, ShouldStop
from game.core.verdicts import Hint, Review, Verdict
from game.noughts.coach import reasons, verdicts
from game.noughts.coach.reasons import Explanation
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.ultimate import coach
from game.ultimate.review import judge, review


class ReviewFunction(Protocol):
    def __call__(
        self, start: Any, moves: Sequence[int], you: str, reverse: bool, resigned: str = "", /
    ) -> Iterator[Review]: ...


class Coach(NamedTuple):
    """Its functions take positions of its own game.

    review   (start, moves, you, reverse, resigned): the progress so far, and last the verdicts
    judge    (position, move, reverse, you): the verdict on one move, which is right if "good"
    hint     (reverse, position, should_stop): the best moves, and why
    explain  (position, choice, discreet): what an agent says about its move, if anything

    `you` is the reader's mark and `resigned` that of the side that gave up, if any. With `reverse`,
    both sides are trying not to win. If `discreet`, the words must not help someone who plays for
    a star.
    """

    review: ReviewFunction
    judge: Callable[[Any, int, bool, str], Verdict]
    hint: Callable[[bool, Any, ShouldStop], Hint]
    explain: Callable[[Any, Choice, bool], Explanation | None]
    authority: str  # For its verdicts on who was ahead.


HELD = Explanation("Reasons after the game", "This game counts, so my reasons wait for the review.")


def _explain_noughts(before: Any, choice: Choice, discreet: bool) -> Explanation:
    is_held = discreet and reasons.is_spoiler(before, choice.reason)
    return HELD if is_held else reasons.explain(before, choice)


def _explain_ultimate(before: Any, choice: Choice, discreet: bool) -> Explanation | None:
    words = coach.explain(before, choice.square, choice.reason, discreet)
    return Explanation(*words) if words else None


COACHES: dict[Game, Coach] = {
    NOUGHTS: Coach(
        verdicts.review, verdicts.judge, verdicts.hint, _explain_noughts, "with best play"
    ),
    ULTIMATE: Coach(review, judge, coach.hint, _explain_ultimate, "in the Coach's view"),
}
