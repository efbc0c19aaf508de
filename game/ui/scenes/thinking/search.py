"""The Search tab: a small tree whole, or the open branch of a large one, a row for each move."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise

from game.core.lines import FREE, MARKS, other
from game.core.text import plural
from game.noughts.thinking.search import Path, SearchStage, SearchStep, SearchWalk, TreeNode, label
from game.noughts.thinking.tree import Span
from game.noughts.thinking.whole_tree import WholeTreeWalk
from game.ui.kit import (
    Box,
    Button,
    Canvas,
    Colour,
    Controls,
    Pen,
    Widget,
    between,
    blend,
    draw_mark,
    rounded,
    theme,
)
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.tab import BODY, EXTRAS, WalkTab

_SIZES = (256, 160, 96, 96)  # Of a board, when so many rows are in view.
_ZOOM_STEP = 16  # Few sizes, so that the marks stay cached.
_PILL_HEIGHT, _NARROW_PILL, _WIDE_PILL = 28, 108, 142
_MARGIN = 0.04  # Of a board, round its squares.
_GUTTER, _TREE = BODY.column(0, 184), BODY.column(190, BODY.width - 190)
_MIDDLE = _TREE.centre[0] - 60
_PITCHES = (250, 200, 150)  # The widest for each row, from the second.
_COUNT = BODY.row(0, 124).column(-400, 400)
# Four rows fill the height.
_ROW = (BODY.height - _SIZES[-1] - _PILL_HEIGHT - 2) / (len(_SIZES) - 1)
_GAP = _ROW - _SIZES[-1] - _PILL_HEIGHT - 2
_ENDINGS = ("speed", "traps", "choose")
_TIE_BREAKS: list[tuple[SearchStage, str]] = [
    ("speed", "1  the game ends in"),
    ("traps", "2  wins minus losses"),
]
_LINKS = ((theme.FAINT, 2), (theme.TEXT, 3), (theme.ACCENT, 4))
_RESULT_COLOURS = {1: theme.CROSS, 0: theme.TEXT, -1: theme.NOUGHT}

TreeLayout = dict[Path, tuple[TreeNode, Box]]  # Each board in view, and where it is.


class SearchTab(WalkTab[SearchStep]):
    def __init__(
        self, host: Host, controls: Controls, walk: SearchWalk, switch: Callable[[], object]
    ) -> None:
        """`switch` turns pruning on or off."""
        super().__init__(host, controls, walk)
        self.walk, self._switch = walk, switch
        self._is_whole = isinstance(walk, WholeTreeWalk)
        self._layout = lru_cache(2)(self._lay_out)  # Every frame needs this step's and the last.

    def widgets(self) -> list[Widget]:
        walk, over = self.walk, self.walk.over(self.step)
        tip = "Skip the boards that cannot change the choice."
        if walk.breaks_ties:
            tip = "Perfect needs every move's exact result for its tie-breaks. Try Minimax."
        return [
            *super().widgets(),
            Button(
                "step over",
                EXTRAS.column(0, 128),
                partial(self.go, over),
                label="STEP OVER",
                enabled=over is not None,
                tip="Get a whole branch's result in one step.",
            ),
            Button(
                "pruning",
                EXTRAS.column(136, 310),
                self._switch,
                label=f"ALPHA-BETA PRUNING: {'ON' if walk.pruning else 'OFF'}",
                lit=walk.pruning,
                enabled=not walk.breaks_ties,
                tip=tip,
            ),
            *(
                Widget(_name(path), box, partial(self._click, node), group="tree")
                for path, (node, box) in self._layout(self.step).items()
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        (stage, here, _), layout = self.step, self._layout(self.step)
        places, lit = self._moving(layout), self._lit()
        self._draw_links(canvas, places, lit)
        for path, (node, _) in layout.items():
            edge = theme.ACCENT if path in lit else theme.TEXT if path == here else None
            dropped = stage in _ENDINGS and len(path) == 1 and path not in lit
            greyed = node.skipped or (dropped and not self._is_whole)
            self._draw_board(canvas, node, places[path], edge, greyed)
        following = self.walk.after(self.step) if self._is_whole else None
        asked = following.path if following and following.stage in ("end", "carry") else None
        for path, (node, _) in layout.items():
            is_crowded = bool(path) and _TREE.width / (10 - node.position.marks) < _WIDE_PILL + 4
            pill = _pill(places[path], _NARROW_PILL if is_crowded else _WIDE_PILL)
            if path == here and stage == "carry" and lit and self.share < 1:
                _draw_result(canvas, pill, None)
                source = _pill(places[min(lit)]).centre  # The result is carried up from there.
                pill = Box.around(between(source, pill.centre, self.share), *pill[2:])
            _draw_result(canvas, pill, node.span, node.skipped, path == asked)
        self._draw_tie_break(canvas, places)
        self._draw_margins(canvas, layout)

    def _click(self, node: TreeNode) -> None:
        self.go(self.walk.clicked(self.step, node))

    def _lay_out(self, step: SearchStep) -> TreeLayout:
        """The last few rows. Of the top one, only the board that the others come from."""
        if self._is_whole:
            return _whole_layout(self.walk.rows(step))
        top, *rows = self.walk.rows(step)[-len(_SIZES) :]
        head = next(node for node in top if node.path == step.path[: len(node.path)])
        size = _SIZES[len(rows)]
        above = Box(_MIDDLE - size / 2, BODY.y + (0 if rows else 120), size, size)
        layout = {head.path: (head, above)}
        for row, widest in zip(rows, _PITCHES, strict=False):
            pitch, above = min(widest, _TREE.width / len(row)), layout[row[0].path[:-1]][1]
            side = min(size, (pitch - 12) // _ZOOM_STEP * _ZOOM_STEP)
            half, y = (
                pitch * len(row) / 2,
                _pill(above).bottom + _GAP * (2 if len(rows) == 1 else 1),
            )
            left = theme.clamp(above.centre[0], _TREE.x + half, _TREE.right - half) - half
            for place, node in enumerate(row):
                layout[node.path] = (
                    node,
                    Box(left + pitch * (place + 0.5) - side / 2, y, side, side),
                )
        return layout

    def _moving(self, layout: TreeLayout) -> dict[Path, Box]:
        """Where each board is just now. A new one comes out of the board above it."""
        before, places, share = self._layout(self.before), {}, self.share
        for path, (_, end) in layout.items():
            sources = (path[:length] for length in range(len(path), -1, -1))
            start = next((before[source][1] for source in sources if source in before), end)
            grown = (start.width - end.width) * (1 - share) if path in before else 0
            side = end.width + round(grown / _ZOOM_STEP) * _ZOOM_STEP
            places[path] = Box.around(between(start.centre, end.centre, share), side)
        return places

    def _lit(self) -> set[Path]:
        """The boards that this step picks."""
        stage, path, _ = self.step
        if stage in _ENDINGS:
            return {(move,) for move in self.walk.left_after(stage)}
        return {(*path, move) for move in self.walk.best_below(path) if stage == "carry"}

    def _draw_links(self, canvas: Canvas, places: dict[Path, Box], lit: set[Path]) -> None:
        """The way to this step's board is white, and that of a picked one yellow, on top."""
        here = self.step.path
        ranks = {path: 2 if path in lit else int(path == here[: len(path)]) for path in places}
        for path in sorted(places, key=ranks.__getitem__):
            if path and path[:-1] in places:
                start, end = _pill(places[path[:-1]]).at(0.5, 1), places[path].at(0.5, 0)
                middle = (start[1] + end[1]) / 2
                colour, width = _LINKS[ranks[path]]
                for a, b in pairwise([start, (start[0], middle), (end[0], middle), end]):
                    stroke = Box.around(between(a, b, 0.5), abs(a[0] - b[0]), abs(a[1] - b[1]))
                    canvas.surface.fill(colour, canvas.rect(stroke.inset(-width / 2)))

    def _draw_board(
        self, canvas: Canvas, node: TreeNode, box: Box, edge: Colour | None, greyed: bool
    ) -> None:
        hover = self._controls.look(_name(node.path)).hover
        rim = edge or blend(theme.EDGE, theme.TEXT, hover)
        canvas.art(("tree board", rim, bool(edge)), box, partial(_paint_board, rim, bool(edge)))
        position, squares = node.position, box.inset(box.width * _MARGIN).grid(3, 3)
        if node.path:
            tint = blend(theme.GROUND, theme.MARK_COLOURS[other(position.turn)], 0.3)
            canvas.panel(squares[node.path[-1]].inset(1), tint, None, radius=5)
        for cell, square in zip(position.cells, squares, strict=True):
            if cell != FREE:
                draw_mark(canvas, MARKS[cell == "O"], square, glow=False)
        for first, _, last in position.winning_lines:
            canvas.line([squares[first].centre, squares[last].centre], theme.TEXT, box.width / 32)
        if greyed:
            corners = [box.inset(-1).at(x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
            canvas.wash(corners, theme.PANEL, 0.72)

    def _draw_tie_break(self, canvas: Canvas, places: dict[Path, Box]) -> None:
        walk, stage = self.walk, self.step.stage
        if not walk.breaks_ties or stage not in _ENDINGS:
            return
        for line, (each, heading) in enumerate(_TIE_BREAKS[: 1 if stage == "speed" else 2]):
            for move, words in walk.tie_break(each).items():
                box = Box.around(_pill(places[move,]).at(0.5, 1), 112, 32).moved(0, 28 + 40 * line)
                if self._is_whole:  # The room beneath is taken.
                    box = Box(places[move,].right + 4, places[move,].y + 12 + 36 * line, 112, 32)
                ink = theme.ACCENT if move in walk.left_after(each) else theme.QUIET
                canvas.text(words, box, theme.HEADING, ink, "centre")
            if not self._is_whole:
                canvas.text(heading, Box(_GUTTER.x, box.y, _GUTTER.width, box.height), theme.BODY)

    def _draw_margins(self, canvas: Canvas, layout: TreeLayout) -> None:
        """Who chooses in each row, and how many boards there are."""
        walk, top = self.walk, min(map(len, layout))
        rows = {len(path): each for path, each in layout.items() if each[0].position.moves}
        for node, board in rows.values():
            mark, box = node.position.turn, Box(_GUTTER.x, board.centre[1] - 34, _GUTTER.width, 40)
            role, best = walk.role(mark)
            canvas.text(role, box, theme.HEADLINE, theme.MARK_COLOURS[mark])
            canvas.text(f"{mark} takes the {best}", box.row(38, 28), theme.LEAD)
        seen, both, hint, deep = _COUNT.grid(1, 4)
        count = f"Boards so far: {walk.boards_seen(self.step):,}"
        canvas.text(count, seen, theme.HEADING, align="right")
        totals = f"of {walk.top.boards:,}"
        if walk.pruning:
            totals += f" with pruning, {walk.unpruned_boards:,} without"
        canvas.text(totals, both, theme.LEAD, theme.ACCENT if walk.pruning else theme.TEXT, "right")
        click = (
            "Call a board's result, then click it."
            if self._is_whole
            else "Click a board to open it."
        )
        if () not in self.step.called:
            canvas.text(click, hint, theme.LEAD, theme.QUIET, "right")
        if top:
            words = f"The top board is {plural(top, 'move')} into the search."
            canvas.text(words, deep, theme.LEAD, theme.ACCENT, "right")


def _whole_layout(rows: list[list[TreeNode]]) -> TreeLayout:
    """The endings are evenly spaced, and any other board is above the middle of its moves."""
    endings = sorted(node.path for row in rows for node in row if node.position.finished)
    pitch = 166 if len(endings) > 4 else 216  # Either leaves room for Perfect's tie-breaks.
    across = {
        path: _TREE.centre[0] + pitch * (place - (len(endings) - 1) / 2)
        for place, path in enumerate(endings)
    }
    for node in (node for row in rows[::-1] for node in row if node.position.moves):
        first, last = (across[*node.path, node.position.moves[end]] for end in (0, -1))
        across[node.path] = (first + last) / 2
    side, top = _SIZES[-1], BODY.y + _ROW * (len(_SIZES) - len(rows)) / 2
    return {
        node.path: (node, Box(across[node.path] - side / 2, top + _ROW * depth, side, side))
        for depth, row in enumerate(rows)
        for node in row
    }


def _name(path: Path) -> str:
    return f"board {''.join(map(str, path))}".strip()


def _paint_board(rim: Colour, bold: bool, pen: Pen) -> None:
    inner, reach = 0.935 if bold else 0.97, 1 - 2 * _MARGIN
    pen.fill(rounded((0, 0), 1, 1, 0.2), rim)
    pen.fill(rounded((0, 0), inner, inner, inner - 0.8), theme.GROUND)
    for third in (-reach / 3, reach / 3):
        pen.stroke([(third, -0.85), (third, 0.85)], 0.035, theme.EDGE)
        pen.stroke([(-0.85, third), (0.85, third)], 0.035, theme.EDGE)


def _pill(board: Box, width: float = _WIDE_PILL) -> Box:
    """Where a board's result goes."""
    return Box(board.centre[0] - width / 2, board.bottom + 2, width, _PILL_HEIGHT)


def _draw_result(
    canvas: Canvas, box: Box, span: Span | None, skipped: bool = False, is_next: bool = False
) -> None:
    """An exact result is solid. One that is only narrowed down is an outline."""
    fill, edge, ink = theme.GROUND, theme.EDGE, theme.QUIET
    words = label(span) if span else "skipped" if skipped else "next: ?" if is_next else "?"
    if span and span.exact:
        fill, edge, ink = _RESULT_COLOURS[span.low], _RESULT_COLOURS[span.low], theme.GROUND
    elif span or is_next:
        edge = ink = theme.TEXT if span else theme.ACCENT
    canvas.panel(box, fill, edge, radius=box.height / 2, line=2)
    style = theme.HEADING if box.width > _NARROW_PILL else theme.ACTION
    canvas.text(words, box.inset(4, 0), style, ink, "centre")
