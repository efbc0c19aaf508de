"""Either game's board view, for a screen that shows a game without asking which it is."""

from collections.abc import Callable
from typing import Any, Protocol

from game.play.games import NOUGHTS, ULTIMATE, Game
from game.ui.kit import Box, Canvas, Widget
from game.ui.views.board import BoardView
from game.ui.views.ultimate_board import UltimateBoardView


class AnyBoardView(Protocol):
    box: Box
    squares: list[Box]  # By move.

    def show(self, position: Any, /, animate: bool = True) -> None: ...

    def update(self, dt: float) -> bool:
        """Whether it is still moving."""
        ...

    def widgets(self, click: Callable[[int], object]) -> list[Widget]: ...

    def draw(self, canvas: Canvas) -> None: ...


_VIEWS: dict[Game, Callable[[Box], AnyBoardView]] = {
    NOUGHTS: BoardView,
    ULTIMATE: UltimateBoardView,
}


def board_view(game: Game, box: Box) -> AnyBoardView:
    return _VIEWS[game](box)
