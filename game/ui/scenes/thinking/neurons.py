"""The Neurons tab: one neuron's sum up close, above the whole net."""

from functools import partial

import numpy as np

from game.core.lines import FREE, other
from game.lab.anatomy import Anatomy
from game.noughts.thinking.neurons import NeuronStep, NeuronWalk
from game.noughts.thinking.sums import whole, written_sum
from game.ui.kit import Box, Canvas, Controls, Widget, arrows, between, blend, draw_mark, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.tab import BODY, EXTRAS, WalkTab
from game.ui.views.board import BoardView
from game.ui.views.creatures import draw_creature, patch_box
from game.ui.views.net import NetView, draw_number, sign_colour

_HEADING, _LABEL, _SIDE = 30, 26, 216
_UPPER, _LOWER = BODY.row(0, _HEADING + _SIDE + _LABEL), BODY.row(-280, 280)
_TRY, _WEIGHTS, _SUM = (
    _UPPER.column(0, _SIDE),
    _UPPER.column(262, 2 * _SIDE + 24),
    _UPPER.column(-430, 430),
)
_NEURONS, _SCORES = _LOWER.column(0, _LOWER.width - 270), _LOWER.column(-246, 246)
_CREATURE = 150
_CHIPS = (7, 4)  # Across and down, for the weights of a later layer.
_MOST_TERMS = 12
_ORDER = ("start", "try", "weigh", "add", "compare", "contrast", "layer", "score", "choose")


def _under_heading(part: Box) -> Box:
    return part.row(_HEADING, part.height - _HEADING)


class NeuronsTab(WalkTab[NeuronStep]):
    def __init__(
        self, host: Host, controls: Controls, walk: NeuronWalk, anatomy: Anatomy | None = None
    ) -> None:
        super().__init__(host, controls, walk)
        self.walk, self._anatomy = walk, anatomy
        self._board = BoardView(_TRY.row(_HEADING, _SIDE), "try", theme.PANEL)
        self._board.show(walk.position, animate=False)
        field, margin = _under_heading(_NEURONS), (_CREATURE + 10) * bool(anatomy)
        self._creature = Box(field.x, field.y + 4, _CREATURE, _CREATURE)
        field = field.column(margin, field.width - margin)
        self._view = NetView(walk.net, field, _under_heading(_SCORES).inset(0, 2), anatomy)
        self._targets: dict[int, list[Widget]] = {}  # By page. Hundreds are slow to list afresh.

    @property
    def sentence(self) -> str:
        if self.step.stage != "start" or not self._anatomy:
            return super().sentence
        if self._anatomy.exact:
            return (
                "Each patch of this creature is the group of neurons with its colour: one neuron, "
                "turned and mirrored, which a child inherits whole."
            )
        return (
            "Each patch of this creature is a run of genes: the numbers inside the neurons with "
            "its colour, give or take a part of one."
        )

    def widgets(self) -> list[Widget]:
        page = self._view.page_of(self.step)
        if page not in self._targets:
            self._targets[page] = self._list_targets(page)
        return [*super().widgets(), *self._targets[page]]

    def _list_targets(self, page: int) -> list[Widget]:
        view, step, pages = self._view, self.step, len(self._view.pages)
        paging = _NEURONS.row(0, _HEADING).column(-220, 220)
        return [
            *(each for each in self._board.widgets(self._try) if each.index in self.walk.scores),
            *(arrows("page", paging, self._turn, page > 0, page < pages - 1) if pages > 1 else ()),
            *view.neuron_widgets(step, self.pick),
            *view.square_widgets(self.walk, self._try),
            *self._patch_widgets(),
        ]

    def pick(self, layer: int, neuron: int) -> None:
        self.go(self.walk.at_neuron(self.step, layer, neuron))

    def draw(self, canvas: Canvas) -> None:
        walk, step, view = self.walk, self.step, self._view
        is_only = step.layer == walk.numbers.last
        headings = (
            (_TRY, "TRY A SQUARE", "try"),
            (_WEIGHTS, f"THE WEIGHTS OF {walk.name(step).upper()}", "weigh"),
            (_SUM, "ADD THEM UP" if is_only else "ADD THEM UP: DOES IT FIRE?", "add"),
            (_NEURONS, f"ALL {walk.net.hidden:,} NEURONS: THE LIT ONES VOTE", "layer"),
            (_SCORES, "THE TOP SCORE WINS", "score"),
        )
        for number, (part, words, stage) in enumerate(headings, 1):
            if part is _NEURONS and walk.numbers.last != 2:
                words = (
                    "THE NET HAS NO OTHER NEURONS"
                    if is_only
                    else "LAYER BY LAYER: THE LAST ONE VOTES"
                )
            ink = theme.ACCENT if self._reached(stage) else theme.FAINT
            canvas.text(f"{number}  {words}", part.row(0, _HEADING - 2), theme.ACTION, ink)
        canvas.line([_LOWER.moved(0, -4).at(0, 0), _LOWER.moved(0, -4).at(1, 0)], theme.EDGE)
        self._draw_try(canvas)
        (self._draw_grids if step.layer == 1 else self._draw_chips)(canvas)
        if self._reached("add"):
            self._draw_sum(canvas)
        view.draw(canvas, walk, step, self.share)
        if self._reached("weigh") or self._anatomy:
            view.ring(canvas, step)
        if len(view.pages) > 1:
            page = f"page {view.page_of(step) + 1} of {len(view.pages)}"
            canvas.text(page, _NEURONS.row(0, _HEADING).column(-190, 160), align="centre")
        self._draw_creature(canvas)
        units = walk.numbers.units(step.layer)
        canvas.paragraph(units, EXTRAS, theme.BODY, theme.QUIET, "centre", middle=True)

    def _reached(self, stage: str) -> bool:
        return _ORDER.index(self.step.stage) >= _ORDER.index(stage)

    def _try(self, square: int) -> None:
        self.go(self.walk.at_square(self.step, square))

    def _turn(self, pages: int) -> None:
        first = self._view.pages[self._view.page_of(self.step) + pages][0]
        self.pick(first.layer, first.neurons[0])

    def _patch_widgets(self) -> list[Widget]:
        """A patch leads to the first of its neurons."""
        if not self._anatomy:
            return []
        firsts: dict[int, tuple[int, int]] = {}
        for layer, patches in self._anatomy.patches.items():
            for patch, neuron in zip(*np.unique(patches, return_index=True), strict=True):
                firsts.setdefault(int(patch), (layer, int(neuron)))
        count = len(self._anatomy.look)
        return [
            Widget(
                f"patch {patch}",
                patch_box(self._creature, patch, count),
                partial(self.pick, *neuron),
                group="patches",
            )
            for patch, neuron in firsts.items()
        ]

    def _draw_creature(self, canvas: Canvas) -> None:
        if not self._anatomy:
            return
        look, patches, _ = self._anatomy
        draw_creature(canvas, look, self._creature)
        patch = patch_box(self._creature, patches[self.step.layer][self.step.neuron], len(look))
        canvas.panel(patch.inset(-2), None, theme.GROUND, radius=6, line=5)
        canvas.panel(patch.inset(-2), None, theme.TEXT, radius=6, line=3)
        words = Box(self._creature.x, self._creature.bottom + 8, _CREATURE, 72)
        canvas.paragraph("Click a patch to see its neurons.", words, theme.BODY, align="centre")

    def _draw_try(self, canvas: Canvas) -> None:
        board, step, position = self._board, self.step, self.walk.position
        if self._reached("try"):
            board.tint(canvas, [step.square], theme.ACCENT, ring=True)
            is_new = step.stage == "try" or step.square != self.before.square
            drawn = self.share if is_new else 1
            draw_mark(canvas, position.turn, board.squares[step.square], drawn, glow=False)
        board.draw(canvas)
        colour = theme.MARK_COLOURS[position.turn]
        canvas.text(position.state, _TRY.row(-_LABEL, _LABEL), theme.BODY, colour, "centre")

    def _draw_grids(self, canvas: Canvas) -> None:
        """A first-layer neuron's weights, as two boards: for the net's marks, and the others."""
        walk, step, turn = self.walk, self.step, self.walk.position.turn
        weights, inputs = walk.numbers.weights(1, step.neuron), walk.fired[step.square][0]
        cells = walk.position.play(step.square).cells
        flown = self.share if step.stage == "weigh" else 1
        halves = _under_heading(_WEIGHTS).grid(2, gap=24)
        for side, (mark, half) in enumerate(zip((turn, other(turn)), halves, strict=True)):
            boxes = half.row(0, _SIDE).grid(3, 3, gap=4)
            if not self._reached("weigh"):
                for box in boxes:
                    canvas.panel(box, None, radius=8)
                continue
            for square, box in enumerate(boxes):
                counts = bool(inputs[2 * square + side]) and flown > 0.9
                _draw_weight(canvas, box, weights[2 * square + side], counts, lower=12)
            for square, box in enumerate(boxes):
                if FREE != cells[square] == mark:
                    centre = between(self._board.squares[square].centre, box.at(0.5, 0.27), flown)
                    draw_mark(canvas, mark, Box.around(centre, 34), glow=False)
            whose = f"for {mark}, {'the other side' if side else 'its own mark'}"
            colour = theme.MARK_COLOURS[mark]
            canvas.text(whose, half.row(-_LABEL, _LABEL), theme.BODY, colour, "centre")

    def _draw_chips(self, canvas: Canvas) -> None:
        """A later neuron's weights. If there are too many, the last chip sums up the rest."""
        walk, step = self.walk, self.step
        weights = walk.numbers.weights(step.layer, step.neuron)
        fired = walk.fired[step.square][step.layer - 1]
        boxes = _WEIGHTS.row(_HEADING, _SIDE).grid(*_CHIPS, gap=4)
        shown = len(weights) if len(weights) <= len(boxes) else len(boxes) - _CHIPS[0]
        for weight, counts, box in zip(weights[:shown], fired, boxes, strict=False):
            _draw_weight(canvas, box, weight, counts)
        if shown < len(weights):
            rest = whole(weights[shown:][fired[shown:]].sum(), signed=True)
            words = f"of its other {len(weights) - shown:,} weights, the lit ones make {rest}"
            canvas.text(
                words, boxes[shown]._replace(width=_WEIGHTS.width), theme.LEAD, align="centre"
            )
        words = f"lit where that neuron of layer {step.layer - 1} fired"
        canvas.text(words, _WEIGHTS.row(-_LABEL, _LABEL), theme.BODY, theme.QUIET, "centre")

    def _draw_sum(self, canvas: Canvas) -> None:
        walk, step, box = self.walk, self.step, _under_heading(_SUM)
        weights = walk.numbers.weights(step.layer, step.neuron)
        terms, total = weights[walk.fired[step.square][step.layer - 1]], walk.total(step)
        if step.layer == 1:  # In the order in which they are drawn: one board, then the other.
            inputs = walk.fired[step.square][0]
            terms = np.concatenate([weights[side::2][inputs[side::2]] for side in (0, 1)])
        words = f"all {len(terms):,} lit weights"
        if len(terms) <= _MOST_TERMS:
            words = written_sum(terms.tolist()) or "no weight is lit"
        canvas.paragraph(words, box.row(0, 66), theme.CAPTION, align="centre", middle=True)
        canvas.text(f"= {whole(total)}", box.row(66, 52), theme.FIGURE, align="centre")
        if step.layer == walk.numbers.last or not self._reached("compare"):
            return
        fires, vote = walk.fires(step), walk.vote(step)
        threshold = walk.numbers.threshold(step.layer, step.neuron)
        # The threshold is in the middle, and the ends are as far as this neuron's total can go.
        reach = max(np.abs(weights).sum() / 2, abs(total - threshold), 1)
        filled = 0.5 + 0.45 * np.sign(total - threshold) * (abs(total - threshold) / reach) ** 0.5
        filled *= self.share if step.stage in ("compare", "contrast") else 1
        track, colour = box.inset(24, 0).row(134, 20), theme.GOOD if fires else theme.QUIET
        canvas.panel(track, theme.GROUND, radius=10)
        canvas.bar(track.column(0, max(track.height, round(track.width * filled))), colour)
        canvas.bar(Box.around(track.centre, 4, 36), theme.TEXT)
        canvas.text(f"threshold {whole(threshold)}", box.row(166, 30), theme.NOTE, align="centre")
        verdict = "It stays off"
        if fires:
            verdict = "It fires" if vote is None else f"It fires, and votes {whole(vote, True)}"
        canvas.text(verdict, box.row(-40, 36), theme.HEADING, colour, "centre")


def _draw_weight(canvas: Canvas, box: Box, weight: float, counts: bool, lower: float = 0) -> None:
    """A weight that counts is bright, with a rim. `lower` leaves room above it for a mark."""
    colour = sign_colour(weight)
    if counts:
        canvas.panel(box, blend(theme.GROUND, colour, 0.2), theme.TEXT, radius=8, line=2)
    else:
        canvas.panel(box, theme.GROUND, radius=8)
    ink = theme.TEXT if counts else theme.QUIET
    draw_number(canvas, whole(weight, True), box.inset(3, 0).moved(0, lower), ink)
