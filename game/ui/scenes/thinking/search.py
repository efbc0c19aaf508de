"""The Search tab: the open branch of the tree, a row for each move."""

from collections.abc import Callable
from functools import partial

from game.core.lines import other
from game.noughts.thinking.search import Path, SearchStage, SearchStep, SearchWalk, Twig, label
from game.noughts.thinking.tree import Span, aim
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Controls
from game.ui.kit.geometry import Box, Point, between
from game.ui.kit.theme import Colour, blend
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.tab import BODY, EXTRAS, WalkTab
from game.ui.views.board import BoardView

_ROWS, _BOARD, _PILL = 4, 96, (100, 26)
_NODE = _BOARD + _PILL[1] + 2  # A board and its result.
_DROP = (BODY.height - _NODE) / (_ROWS - 1)
_GUTTER, _TREE = BODY.strip(0, 170), BODY.strip(180, BODY.width - 180)
_PITCHES = (250, 200, 150)  # The widest for each row, from the second.
_KEY, _COUNT = (BODY.band(0, _NODE).strip(left, width) for left, width in ((0, 470), (-400, 400)))
_ENDINGS = ("speed", "traps", "choose")
_TIE_BREAKS: list[tuple[SearchStage, str]] = [
    ("speed", "1  the game ends in"),
    ("traps", "2  wins minus losses"),
]
_RESULT_COLOURS = {1: theme.CROSS, 0: theme.TEXT, -1: theme.NOUGHT}

Layout = dict[Path, tuple[Twig, Point]]  # Each board in view, with the centre of its picture.


class SearchTab(WalkTab[SearchStep]):
    def __init__(
        self, host: Host, controls: Controls, walk: SearchWalk, switch: Callable[[], object]
    ) -> None:
        """`switch` turns pruning on or off."""
        super().__init__(host, controls, walk)
        self.walk, self._switch = walk, switch

    def widgets(self) -> list[Widget]:
        walk, over = self.walk, self.walk.over(self.step)
        tip = "Alpha-beta pruning skips the boards that cannot change the choice."
        if walk.breaks_ties:
            tip = "Perfect needs every move's exact result for its tie-breaks. Try Minimax."
        return [
            *super().widgets(),
            Button(
                "step over",
                EXTRAS.strip(0, 128),
                partial(self.go, over),
                label="STEP OVER",
                enabled=over is not None,
                tip="Get the next board's result in one step, without opening its branch.",
            ),
            Button(
                "pruning",
                EXTRAS.strip(136, 310),
                self._switch,
                label=f"SKIP WHAT CANNOT MATTER: {'ON' if walk.pruning else 'OFF'}",
                lit=walk.pruning,
                enabled=not walk.breaks_ties,
                tip=tip,
            ),
            *(
                Widget(
                    _name(path), Box.around(centre, _BOARD), partial(self._open, twig), group="tree"
                )
                for path, (twig, centre) in self._layout(self.step).items()
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        (stage, here), layout = self.step, self._layout(self.step)
        places, lit = self._moving(layout), self._lit()
        for path, (twig, _) in layout.items():
            if path and path[:-1] in layout:
                start, end = _pill(places[path[:-1]]).at(0.5, 1), _board(places[path]).at(0.5, 0)
                colour, width = (theme.RAISED, 2) if twig.skipped else (theme.FAINT, 2)
                if path in lit or path == here[: len(path)]:
                    colour, width = theme.ACCENT if path in lit else theme.TEXT, 3
                canvas.line([start, end], colour, width)
        for path, (twig, _) in layout.items():
            edge = theme.ACCENT if path in lit else theme.TEXT if path == here else None
            dropped = stage in _ENDINGS and bool(path) and path not in lit
            self._draw_board(canvas, twig, _board(places[path]), edge, twig.skipped or dropped)
        for path, (twig, _) in layout.items():
            place, words = places[path], "skipped" if twig.skipped else "?"
            if path == here and stage == "carry" and lit and self.share < 1:
                _draw_result(canvas, _pill(place), None)
                place = between(places[min(lit)], place, self.share)  # The result is carried up.
            _draw_result(canvas, _pill(place), twig.span, words)
        self._draw_tie_break(canvas, places)
        self._draw_margins(canvas, layout)

    def _open(self, twig: Twig) -> None:
        self.go(self.walk.opened(twig))

    def _layout(self, step: SearchStep) -> Layout:
        """The last few rows. Of the top one, only the board that the others come from."""
        top, *rows = self.walk.rows(step)[-_ROWS:]
        head = next(twig for twig in top if twig.path == step.path[: len(twig.path)])
        y = BODY.y + _BOARD / 2
        layout = {head.path: (head, (_TREE.centre[0] - 60, y))}
        for depth, (row, widest) in enumerate(zip(rows, _PITCHES, strict=False), 1):
            pitch = min(widest, _TREE.width / len(row))
            half, parent = pitch * len(row) / 2, layout[row[0].path[:-1]][1][0]
            left = theme.clamp(parent, _TREE.x + half, _TREE.right - half) - half
            for place, twig in enumerate(row):
                layout[twig.path] = twig, (left + pitch * (place + 0.5), y + depth * _DROP)
        return layout

    def _moving(self, layout: Layout) -> dict[Path, Point]:
        """Where each board is just now. A new one comes out of the board above it."""
        before, places = self._layout(self.before), {}
        for path, (_, end) in layout.items():
            sources = (path[:length] for length in range(len(path), -1, -1))
            start = next((before[source][1] for source in sources if source in before), end)
            places[path] = between(start, end, self.share)
        return places

    def _lit(self) -> set[Path]:
        """The boards that this step picks."""
        stage, path = self.step
        if stage in _ENDINGS:
            return {(move,) for move in self.walk.left_after(stage)}
        return {(*path, move) for move in self.walk.best_below(path) if stage == "carry"}

    def _draw_board(
        self, canvas: Canvas, twig: Twig, box: Box, edge: Colour | None, greyed: bool
    ) -> None:
        hover = self._controls.look(_name(twig.path)).hover
        rim = edge or blend(theme.EDGE, theme.TEXT, hover)
        canvas.panel(box, theme.GROUND, rim, radius=10, line=3 if edge else 1.5)
        board = BoardView(box.inset(4))
        board.show(twig.position, animate=False)
        if twig.path:
            tint = blend(theme.GROUND, theme.MARK_COLOURS[other(twig.position.turn)], 0.3)
            canvas.panel(board.squares[twig.path[-1]].inset(1), tint, None, radius=5)
        board.draw(canvas)
        if greyed:
            corners = [box.inset(-1).at(x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
            canvas.wash(corners, theme.PANEL, 0.72)

    def _draw_tie_break(self, canvas: Canvas, places: dict[Path, Point]) -> None:
        walk, stage = self.walk, self.step.stage
        if not walk.breaks_ties or stage not in _ENDINGS:
            return
        for line, (each, heading) in enumerate(_TIE_BREAKS[: 1 if stage == "speed" else 2]):
            for move, words in walk.tie_break(each).items():
                box = _pill(places[move,]).inset(-6, 0).moved(0, 44 * (line + 1))
                ink = theme.ACCENT if move in walk.left_after(each) else theme.QUIET
                canvas.text(words, box, theme.HEADING, ink, "centre")
            canvas.text(heading, Box(_GUTTER.x, box.y, 176, box.height), theme.BODY)

    def _draw_margins(self, canvas: Canvas, layout: Layout) -> None:
        walk, top = self.walk, min(map(len, layout))
        for depth, twig in {len(path): twig for path, (twig, _) in layout.items()}.items():
            if depth > top:
                mark, y = other(twig.position.turn), layout[twig.path][1][1]
                box = Box(_GUTTER.x, y - 32, _GUTTER.width, 66)
                words = f"{mark} tries\neach {'square' if depth == 1 else 'reply'}"
                canvas.paragraph(words, box, theme.HEADING, theme.MARK_COLOURS[mark])
        *wishes, hint, above = _KEY.grid(1, 4)
        for (mark, colour), row in zip(theme.MARK_COLOURS.items(), wishes, strict=True):
            best = aim(mark, walk.reverse)
            canvas.text(f"{mark} prefers", row.strip(0, 112), theme.HEADING, colour)
            for place, result in enumerate((best, 0, -best)):
                pill = Box.around(row.strip(118 + 124 * place, _PILL[0]).centre, *_PILL)
                _draw_result(canvas, pill, Span(result, result))
                if place:
                    word = Box(pill.x - 24, pill.y, 24, pill.height)
                    canvas.text("to", word, colour=theme.QUIET, align="centre")
        canvas.text("Click any board to open its branch.", hint, theme.BODY, theme.QUIET)
        if top:
            deep = f"The top board is {top} move{'s' * (top > 1)} into the search."
            canvas.text(deep, above, theme.BODY, theme.ACCENT)
        seen, both, note = _COUNT.band(0, 31), _COUNT.band(31, 31), _COUNT.band(66, 48)
        count = f"Boards so far: {walk.boards_seen(self.step):,}"
        canvas.text(count, seen, theme.HEADING, align="right")
        plain, pruned = walk.boards_both_ways()
        totals = f"{pruned:,} with pruning, {plain:,} without" if walk.pruning else f"of {plain:,}"
        canvas.text(totals, both, theme.LEAD, theme.ACCENT if walk.pruning else theme.TEXT, "right")
        memory = "Our opponents reach the same results\nsooner, by remembering boards."
        canvas.paragraph(memory, note, theme.BODY, theme.QUIET, "right")


def _name(path: Path) -> str:
    return f"board {''.join(map(str, path))}".strip()


def _board(centre: Point) -> Box:
    return Box.around(centre, _BOARD)


def _pill(centre: Point) -> Box:
    return Box.around((centre[0], centre[1] + _BOARD / 2 + _PILL[1] / 2 + 2), *_PILL)


def _draw_result(canvas: Canvas, box: Box, span: Span | None, otherwise: str = "?") -> None:
    """An exact result is solid. One that is only narrowed down is an outline."""
    fill, edge, ink = theme.GROUND, theme.EDGE, theme.QUIET
    if span and span.exact:
        fill, edge, ink = _RESULT_COLOURS[span.low], _RESULT_COLOURS[span.low], theme.GROUND
    elif span:
        edge = ink = theme.TEXT
    canvas.panel(box, fill, edge, radius=box.height / 2)
    canvas.text(label(span) if span else otherwise, box.inset(4, 0), theme.ACTION, ink, "centre")
