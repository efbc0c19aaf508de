"""The Neurons tab: the whole net, from marks to score, or one of its neurons up close."""

from functools import partial

import numpy as np

from game.core.lines import SQUARE_NAMES, other
from game.core.phrases import format_score
from game.core.text import plural
from game.lab.anatomy import Anatomy
from game.noughts.thinking.neurons import NeuronStep, NeuronWalk
from game.ui.kit import (
    Box,
    Button,
    Canvas,
    Controls,
    Widget,
    arrows,
    blend,
    draw_mark,
    draw_symbol,
    theme,
)
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.close_up import draw_close_up
from game.ui.scenes.thinking.tab import BODY, EXTRAS, WalkTab
from game.ui.views.board import BoardView
from game.ui.views.creatures import draw_creature, patch_box
from game.ui.views.net import NetView

_HEADING = 36
_IN, _NEURONS, _OUT = BODY.column(0, 384), BODY.column(430, 488), BODY.column(-228, 228)
_FIELD = _NEURONS.row(_HEADING + 4, BODY.height - _HEADING - 4)
_MIDDLE = _FIELD.centre[1]
_BOARD = Box(BODY.x, _MIDDLE - 96, 192, 192)
_INPUTS = (
    Box(_IN.right - 156, _MIDDLE - 184, 156, 156),
    Box(_IN.right - 156, _MIDDLE + 28, 156, 156),
)
_SCORE, _SCORES = (
    Box(_OUT.x, _MIDDLE - 190, _OUT.width, 110),
    _OUT.row(-_OUT.width - 8, _OUT.width),
)
_CREATURE = Box.around((_BOARD.centre[0], _BOARD.bottom + 94), 132)


class NeuronsTab(WalkTab[NeuronStep]):
    def __init__(
        self, host: Host, controls: Controls, walk: NeuronWalk, anatomy: Anatomy | None = None
    ) -> None:
        super().__init__(host, controls, walk)
        self.walk, self._anatomy = walk, anatomy
        self._board = BoardView(_BOARD, "try", theme.PANEL)
        self._board.show(walk.position, animate=False)
        self._view = NetView(walk.net, _FIELD.inset(10, 8), _SCORES, anatomy)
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
        squares = [
            each for each in self._board.widgets(self._try) if each.index in self.walk.scores
        ]
        always = [*super().widgets(), *squares, *self._patch_widgets()]
        if self.step.is_close_up:
            out = partial(self.go, self.walk.zoomed_out(self.step))
            return [
                *always,
                Button("whole net", EXTRAS.inset(130, 0), out, label="SEE THE WHOLE NET"),
            ]
        page = self._view.page_of(self.step)
        if page not in self._targets:
            self._targets[page] = self._list_targets(page)
        return [*always, *self._targets[page]]

    def _list_targets(self, page: int) -> list[Widget]:
        view, pages, paging = self._view, len(self._view.pages), EXTRAS.inset(100, 0)
        return [
            *(arrows("page", paging, self._turn, page > 0, page < pages - 1) if pages > 1 else ()),
            *view.neuron_widgets(self.step, self._look_inside),
            *view.square_widgets(self.walk, self._try),
        ]

    def draw(self, canvas: Canvas) -> None:
        self._draw_board(canvas)
        self._draw_creature(canvas)
        if self.step.is_close_up:
            draw_close_up(canvas, self.walk, self.step, self.share)
        else:
            self._draw_whole(canvas)

    def _try(self, square: int) -> None:
        self.go(self.walk.at_square(self.step, square))

    def _look_inside(self, layer: int, neuron: int) -> None:
        self.go(self.walk.at_neuron(self.step, layer, neuron))

    def _pick_out(self, layer: int, neuron: int) -> None:
        self.go(self.step._replace(layer=layer, neuron=neuron))

    def _turn(self, pages: int) -> None:
        first = self._view.pages[self._view.page_of(self.step) + pages][0]
        self._pick_out(first.layer, first.neurons[0])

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
                patch_box(_CREATURE, patch, count),
                partial(self._pick_out, *neuron),
                group="patches",
            )
            for patch, neuron in firsts.items()
        ]

    def _draw_creature(self, canvas: Canvas) -> None:
        if not self._anatomy:
            return
        look, patches, _ = self._anatomy
        draw_creature(canvas, look, _CREATURE)
        patch = patch_box(_CREATURE, patches[self.step.layer][self.step.neuron], len(look))
        canvas.panel(patch.inset(-2), None, theme.GROUND, radius=6, line=5)
        canvas.panel(patch.inset(-2), None, theme.TEXT, radius=6, line=3)

    def _draw_board(self, canvas: Canvas) -> None:
        board, step, position = self._board, self.step, self.walk.position
        words = position.state
        if step.stage != "start":
            board.tint(canvas, [step.square], theme.ACCENT, ring=True)
            is_new = step.stage == "try" or step.square != self.before.square
            drawn = self.share if is_new else 1
            draw_mark(canvas, position.turn, board.squares[step.square], drawn, glow=False)
            words = SQUARE_NAMES[step.square] + "?"
        board.draw(canvas)
        colour = theme.MARK_COLOURS[position.turn]
        canvas.text(words, _BOARD.row(0, 30).moved(0, -36), theme.NOTE, colour, "centre")

    def _draw_whole(self, canvas: Canvas) -> None:
        walk, step, view = self.walk, self.step, self._view
        headings = (
            (_IN, "MARKS IN", ("try",)),
            (_NEURONS, plural(walk.net.hidden, "neuron").upper(), ("layer", "vote")),
            (_OUT, "ONE SCORE OUT", ("score", "choose")),
        )
        for part, words, stages in headings:
            ink = theme.ACCENT if step.stage in ("start", *stages) else theme.QUIET
            canvas.text(words, part.row(0, _HEADING), theme.HEADING, ink, "centre")
        self._draw_wires(canvas)
        self._draw_inputs(canvas)
        view.draw(canvas, walk, step, self.share)
        if step.stage in ("try", "layer") or self._anatomy:
            view.ring(canvas, step)
        is_out = step.stage in ("score", "choose")
        canvas.panel(_SCORE, theme.GROUND, theme.ACCENT if is_out else theme.FAINT, line=2)
        score = format_score(walk.scores[step.square]) if is_out else "?"
        canvas.text(score, _SCORE.inset(8), theme.FIGURE, align="centre")
        above = _SCORES.row(0, 30).moved(0, -36)
        canvas.text("the top score wins", above, theme.NOTE, theme.QUIET, "centre")
        hint = f"Click {'a patch, ' * bool(self._anatomy)}a neuron or a free square."
        if len(view.pages) > 1:
            hint = f"page {view.page_of(step) + 1} of {len(view.pages)}"
        canvas.text(hint, EXTRAS, theme.LEAD, theme.QUIET, "centre")

    def _draw_inputs(self, canvas: Canvas) -> None:
        step, turn = self.step, self.walk.position.turn
        inputs = self.walk.fired[step.square][0]
        arrow = Box.around((_BOARD.right + 18, _MIDDLE), 36)
        draw_symbol(canvas, "right", arrow, theme.QUIET)
        for side, (mark, grid) in enumerate(zip((turn, other(turn)), _INPUTS, strict=True)):
            colour, label = theme.MARK_COLOURS[mark], grid.row(0, 30).moved(0, -34)
            canvas.text(f"an {mark} here?", label, theme.NOTE, colour, "centre")
            for square, box in enumerate(grid.grid(3, 3, gap=4)):
                on = step.stage != "start" and bool(inputs[2 * square + side])
                canvas.panel(box, colour if on else theme.GROUND, radius=8)
                if step.stage != "start":
                    ink = theme.GROUND if on else theme.QUIET
                    canvas.text(f"{on:d}", box, theme.HEADLINE, ink, "centre")

    def _draw_wires(self, canvas: Canvas) -> None:
        """Every input reaches every neuron, so the wires go to the box that holds them all."""
        unlit, lit = blend(theme.PANEL, theme.FAINT, 0.8), blend(theme.PANEL, theme.GOOD, 0.6)
        inward = lit if self.step.done else unlit
        outward = lit if self.step.stage in ("score", "choose") else unlit
        canvas.panel(_FIELD, blend(theme.PANEL, theme.RAISED, 0.5), theme.FAINT)
        for part in _FIELD.grid(1, 5):
            for row in (row for grid in _INPUTS for row in grid.grid(1, 3)):
                canvas.line([row.at(1, 0.5), part.at(0, 0.5)], inward)
            canvas.line([part.at(1, 0.5), _SCORE.at(0, 0.5)], outward)
