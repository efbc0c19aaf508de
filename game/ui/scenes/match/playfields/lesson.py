"""Ultimate's rules, taught on the board during a game: one step for each of a person's moves."""

from game.core.lines import CENTRE, FREE, SQUARE_NAMES, SQUARES, other
from game.ui.kit import Action, Box, Button, Canvas, theme
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate.rules import UltimatePosition

POINTING, SENDING, WINNING, CLOSING = STEPS = range(4)
_BANNER = Box(24, 62, 1232, 38)
_SENTENCES = {
    POINTING: "Point at a dot. Its place in its small board picks the board that {rival} plays in.",
    SENDING: "Each square sends the other side to the board in the same place.",
    WINNING: "Three in a row wins a small board. Three won boards in a row win the game.",
    CLOSING: "A won or full board is closed. Whoever is sent there may play in any open one.",
}


def skip_button(skip: Action) -> Button:
    return Button("skip", _BANNER.inset(4).column(-84, 84), skip, label="SKIP")


def sentence(step: int, position: UltimatePosition) -> str:
    if step != SENDING or not position.history:
        return _SENTENCES[step].format(rival=other(position.turn))
    place, mover = SQUARE_NAMES[position.history[-1] % 9], position.turn
    took = f"{other(mover)} took a {place} square"
    if position.target is None:
        return f"{took}, but the {place} board is closed, so {mover} may play in any open one."
    return f"{took}, so {mover} must play in the {place} board."


def draw_step(canvas: Canvas, step: int, board: UltimateBoardView, pointed: int | None) -> None:
    position = board.position
    canvas.panel(_BANNER, theme.blend(theme.GROUND, theme.ACCENT, 0.14), theme.ACCENT, radius=10)
    count = f"RULE {step + 1} OF {len(STEPS)}"
    canvas.text(count, _BANNER.column(16, 110), theme.LABEL, theme.ACCENT)
    canvas.text(sentence(step, position), _BANNER.inset(130, 0), theme.LEAD, align="centre")
    if step == POINTING and pointed in position.moves:
        board.arrow(canvas, pointed, theme.ACCENT)
    elif step == SENDING and position.history:
        board.arrow(canvas, position.history[-1], theme.ACCENT)
    elif step == WINNING:
        board.trail(canvas, board.boards[0].centre, board.boards[8].centre, theme.ACCENT)
        for index in (0, 4, 8):
            board.ghost_claim(canvas, index, position.turn)
        board.caption(canvas, 9 * CENTRE + CENTRE, "for example", theme.ACCENT)
    elif step == CLOSING:
        _draw_closed_board(canvas, board)


def _draw_closed_board(canvas: Canvas, board: UltimateBoardView) -> None:
    """Label a closed board. If there is none yet, show how an idle one would look closed."""
    position = board.position
    closed = [index for index in SQUARES if position.boards[index] != FREE]
    idle = [index for index in SQUARES if index not in position.playable_boards]
    for index in (closed or idle)[:1]:
        if not closed:
            board.ghost_claim(canvas, index, position.turn)
        text = "closed" if closed else "closed, if it were won"
        board.caption(canvas, 9 * index + CENTRE, text, theme.ACCENT)
