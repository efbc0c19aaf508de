"""A net at work on one board: its neurons, lit where they fire, and the score of each square.

card    neurons that are drawn together: one alone, or the turned and mirrored copies of a pattern
page    as many rows of cards as fit the view
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from game.core.phrases import format_score
from game.lab.anatomy import Anatomy
from game.noughts.net.network import Net
from game.noughts.net.patterns import find_patterns
from game.noughts.thinking.neurons import NeuronStep, NeuronWalk
from game.ui.kit import Box, Canvas, Colour, Widget, blend, theme
from game.ui.views.board import BoardView
from game.ui.views.creatures import colour_of

# The least room for a card: of a pattern, of a neuron with its vote, and of one with no vote.
_PATTERN, _VOTER, _RELAY = (98, 106), (76, 78), (26, 34)
_LINE, _LAYER_LABEL, _LAYER_GAP, _SUM = 22, 64, 16, 34
_LAMPS_ACROSS = 4
_NUMBER_STYLES = (theme.HEADING, theme.ACTION)


class NeuronCard(NamedTuple):
    layer: int
    neurons: range
    box: Box

    @property
    def lamps(self) -> list[Box]:
        """A square for each of its neurons."""
        return _lamps(self.box, len(self.neurons))


@lru_cache(maxsize=1024)
def _lamps(card: Box, count: int) -> list[Box]:
    inside = card.inset(6, _LINE + 4) if count > 1 else card
    cells = inside.grid(min(count, _LAMPS_ACROSS), math.ceil(count / _LAMPS_ACROSS))
    return [Box.around(cell.centre, min(cell.width, cell.height) - 2) for cell in cells[:count]]


def draw_number(canvas: Canvas, text: str, box: Box, colour: Colour) -> None:
    """As large as fits, in a size that is in use already: a new size stalls a frame."""
    fitting = (style for style in _NUMBER_STYLES if canvas.text_width(text, style) <= box.width)
    canvas.text(text, box, next(fitting, theme.LABEL), colour, "centre")


def sign_colour(number: float) -> Colour:
    return theme.POSITIVE if number > 0 else theme.NEGATIVE if number else theme.QUIET


class NetView:
    def __init__(self, net: Net, box: Box, board: Box, anatomy: Anatomy | None = None) -> None:
        """The neurons go in `box` and the scores on `board`. An anatomy colours them by patch."""
        self._anatomy = anatomy
        self._field, self._sum = box.row(0, box.height - _SUM), box.row(-_SUM, _SUM)
        self._is_deep = len(net.weights) > 2
        self._board = BoardView(board, "score", theme.PANEL)
        self.pages = list(self._paginate(list(self._rows(net, bool(anatomy and anatomy.exact)))))

    def page_of(self, step: NeuronStep) -> int:
        """The page with the step's neuron."""
        firsts = ((page[0].layer, page[0].neurons[0]) for page in self.pages)
        return sum(first <= (step.layer, step.neuron) for first in firsts) - 1

    def cards(self, step: NeuronStep) -> list[NeuronCard]:
        return self.pages[self.page_of(step)] if self.pages else []

    def neuron_widgets(self, step: NeuronStep, pick: Callable[[int, int], object]) -> list[Widget]:
        """`pick` is given a layer and a neuron."""
        return [
            Widget(f"neuron {layer} {neuron}", lamp, partial(pick, layer, neuron), group="neurons")
            for card in self.cards(step)
            for layer in [card.layer]
            for neuron, lamp in zip(card.neurons, card.lamps, strict=True)
        ]

    def square_widgets(self, walk: NeuronWalk, pick: Callable[[int], object]) -> list[Widget]:
        return [each for each in self._board.widgets(pick) if each.index in walk.scores]

    def draw(self, canvas: Canvas, walk: NeuronWalk, step: NeuronStep, share: float = 1) -> None:
        """Neurons light up from first to last as `share` goes from 0 to 1."""
        cards, done = self.cards(step), step.done
        layers = [fired.tolist() for fired in walk.fired[step.square]]
        for place, card in enumerate(cards):
            is_new = step.stage == "score" or (step.stage == "layer" and card.layer == done)
            known = card.layer <= done and not (is_new and place > share * len(cards))
            fired = layers[card.layer][card.neurons.start : card.neurons.stop]
            votes = card.layer + 1 == walk.last and step.knows_votes
            vote = float(walk.weights(walk.last, 0)[card.neurons[0]]) if votes else None
            self._draw_card(canvas, card, fired if known else [False] * len(fired), vote, known)
            if self._is_deep and (place == 0 or card.layer != cards[place - 1].layer):
                label = Box(self._field.x, card.box.y, _LAYER_LABEL, card.box.height)
                canvas.text(f"layer {card.layer}", label, theme.LABEL, theme.QUIET)
        if step.stage in ("score", "choose") and cards:
            canvas.text(self._score_sum(walk, step), self._sum, theme.NOTE, align="centre")
        self._draw_scores(canvas, walk, step)

    def ring(self, canvas: Canvas, step: NeuronStep) -> None:
        """Mark the step's neuron, and its card if that is a patch."""
        for card in self.cards(step):
            if card.layer == step.layer and step.neuron in card.neurons:
                if self._anatomy and len(card.neurons) > 1:
                    canvas.panel(card.box.inset(-2), None, theme.TEXT, radius=13, line=3)
                lamp = card.lamps[card.neurons.index(step.neuron)].inset(-2)
                canvas.panel(lamp, None, theme.TEXT, radius=lamp.width / 2, line=3)

    def _rows(self, net: Net, by_pattern: bool) -> Iterator[tuple[float, list[NeuronCard]]]:
        """Each row's height, and its cards as if it lay at the top of the view."""
        margin = _LAYER_LABEL * self._is_deep
        across = self._field.column(margin, self._field.width - margin)
        room = (across.width // _VOTER[0]) * (across.height // _VOTER[1])
        patterns = find_patterns(net) if by_pattern or net.hidden > room else None
        for layer, size in enumerate(net.layers[1:-1], 1):
            groups = [range(neuron, neuron + 1) for neuron in range(size)]
            width, height = _VOTER if layer + 1 == len(net.weights) else _RELAY
            if patterns:
                groups, (width, height) = [pattern.copies for pattern in patterns], _PATTERN
            rows = math.ceil(len(groups) / (across.width // width))
            columns = math.ceil(len(groups) / rows)
            span = min(across.width, columns * width * 1.5)
            cells = Box(across.centre[0] - span / 2, across.y, span, height).grid(columns)
            for first in range(0, len(groups), columns):
                row = zip(groups[first : first + columns], cells, strict=False)
                gap = _LAYER_GAP * (first + columns >= len(groups) and layer + 1 < len(net.weights))
                yield height + gap, [NeuronCard(layer, group, box.inset(2)) for group, box in row]

    def _paginate(self, rows: list[tuple[float, list[NeuronCard]]]) -> Iterator[list[NeuronCard]]:
        page: list[NeuronCard] = []
        used = 0.0
        for place, (height, cards) in enumerate(rows, 1):
            page += [card._replace(box=card.box.moved(0, used)) for card in cards]
            used += height
            if place == len(rows) or used + rows[place][0] > self._field.height:
                spare = (self._field.height - used) / 2
                yield [card._replace(box=card.box.moved(0, spare)) for card in page]
                page, used = [], 0.0

    def _draw_card(
        self, canvas: Canvas, card: NeuronCard, fired: list[bool], vote: float | None, known: bool
    ) -> None:
        first = card.neurons[0]
        colour, edge = theme.GOOD if vote is None else sign_colour(vote), theme.EDGE
        if self._anatomy:
            edge = colour_of(self._anatomy.look, self._anatomy.patches[card.layer][first])
        if self._anatomy or len(fired) > 1:
            fill = blend(theme.GROUND, edge, 0.2)
            canvas.panel(card.box, fill, edge, radius=card.box.width / 8, line=2)
        for lamp, on in zip(card.lamps, fired, strict=True):
            look = (colour, None) if on else (theme.GROUND, theme.FAINT)
            canvas.dot(lamp.centre, lamp.width / 2 - 1.5, *look)
        if vote is None:
            return
        if len(fired) == 1:
            ink = theme.GROUND if fired[0] else blend(theme.FAINT, theme.QUIET, 0.4)
            canvas.text(format_score(vote, True), card.box, theme.ACTION, ink, "centre")
            return
        inside = card.box.inset(2, 4)
        each = f"{format_score(vote, True)} each"
        canvas.text(each, inside.row(0, _LINE), theme.LABEL, theme.TEXT, "centre")
        if known:
            total = sum(fired) * vote
            place = inside.row(-_LINE, _LINE)
            canvas.text(
                f"= {format_score(total, True)}", place, theme.ACTION, sign_colour(total), "centre"
            )

    def _score_sum(self, walk: NeuronWalk, step: NeuronStep) -> str:
        last, score = walk.last, walk.scores[step.square]
        shown = [n for card in self.cards(step) if card.layer + 1 == last for n in card.neurons]
        votes = (walk.weights(last, 0) * walk.fired[step.square][-1])[shown]
        ayes, noes = (format_score(abs(votes[votes * sign > 0].sum())) for sign in (1, -1))
        parts = f"{ayes} − {noes}"
        if len(shown) < walk.net.layers[-2]:
            rest = score - votes.sum()
            parts += f" {'−' if rest < 0 else '+'} {format_score(abs(rest))} from the rest"
        return f"Lit votes: {parts} {walk.equals} {format_score(score)}"

    def _draw_scores(self, canvas: Canvas, walk: NeuronWalk, step: NeuronStep) -> None:
        board, chosen = self._board, walk.moves if step.stage == "choose" else ()
        board.show(walk.position, animate=False)
        if step.stage == "score":
            board.tint(canvas, [step.square], theme.TEXT, ring=True)
        for square in chosen:
            canvas.panel(board.squares[square].inset(3), theme.ACCENT, None, radius=8)
        board.draw(canvas)
        for square in step.scored:
            ink = theme.GROUND if square in chosen else theme.TEXT
            draw_number(
                canvas, format_score(walk.scores[square]), board.squares[square].inset(7), ink
            )
