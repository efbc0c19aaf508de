"""The wall: the exam as tiles that flip as the champion learns, large on the stage or small."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction

import numpy as np
import pygame

from game.core.phrases import percent
from game.lab.report import Report
from game.lab.skills import skill_exam
from game.ui.kit import Box, Canvas, Controls, Widget, draw_symbol, theme
from game.ui.kit.controls import ARROWS
from game.ui.scenes.lab import close_up, spotlight
from game.ui.scenes.lab.captions import about_champion
from game.ui.scenes.lab.learning import LAST_FEW, NEARLY_ALWAYS, Learning
from game.ui.scenes.scene import Host, draw_panel
from game.ui.views.tile_wall import TileWall

_INSIDE = Box(42, 68, 776, 470)
_SENTENCE, _NOTE = _INSIDE.row(6, 38), _INSIDE.row(43, 58)
_TILES = _INSIDE.row(108, 356).column(192, _INSIDE.width - 192)
_SENTENCE_STYLE, _ROW_STYLE = theme.Style("heading", 28), theme.Style("heading", 20)
_BAND = theme.blend(theme.PANEL, theme.GROUND, 0.6)


@dataclass
class _KeyedWidget(Widget):
    _: KW_ONLY
    on_key: Callable[[int], bool]

    def key(self, key: int) -> bool:
        return self.on_key(key)


class Wall:
    def __init__(self, host: Host, controls: Controls, report: Report) -> None:
        self._host, self._controls = host, controls
        exam = skill_exam(report.recipe.game)
        self.learning = Learning(exam, report)
        self.large = TileWall(_TILES, exam.tile_counts, least_height=24)
        self._small = TileWall(spotlight.BOX.inset(16).row(28, 236), exam.tile_counts, row_gap=6)
        self._cursor = 0  # The keyboard's tile.
        self._pointed: int | None = None
        self._fewest_wrong = min(len(self.learning.wrong_tiles), LAST_FEW + 1)
        self._show_tiles(animate=False)

    def enter(self) -> None:
        """It has come on stage."""
        if self._host.animated:
            self.large.ripple(from_blank=True)

    def widgets(self) -> list[Widget]:
        skills = zip(self.learning.exam.skills, self.large.rows, strict=True)
        report = self.learning.report
        about = "It is the best net of this try." if report.chasing else about_champion(report)
        return [
            _KeyedWidget("wall", _TILES, on_key=self._move_cursor),
            *(
                Widget(skill.name, _label_box(row), tip=skill.about, group="skills")
                for skill, row in skills
            ),
            Widget("crowned", close_up.CHAMPION, tip=about),
        ]

    def update(self, dt: float, report: Report, is_large: bool) -> bool:
        """Whether the picture has changed."""
        learning, animated, before = self.learning, self._host.animated, self._pointed
        if report is not learning.report:
            self._follow(report, is_large)
        self._pointed = self._tile_pointed_at()
        moving = learning.update(dt) | self.large.update(dt) | self._small.update(dt)
        is_revealing = learning.example and learning.example_age < close_up.REVEAL_SECONDS + 0.1
        is_pulsing = learning.is_nearly_there and self._host.focused
        is_lively = animated and is_large and bool(is_revealing or is_pulsing)
        return moving or is_lively or before != self._pointed

    def draw_large(self, canvas: Canvas, news: str) -> None:
        """The sentence, any `news` of the run and the tiles on the stage, and a board beside it."""
        learning, report = self.learning, self.learning.report
        if report.finished or learning.is_nearly_there:
            colour = theme.GOOD if report.finished else theme.ACCENT
            canvas.text(learning.sentence, _SENTENCE, theme.HEADLINE, colour, "centre")
        else:
            canvas.text(learning.sentence, _SENTENCE, _SENTENCE_STYLE, align="centre")
        colour = theme.ACCENT if news and not report.chasing else theme.QUIET
        canvas.paragraph(news or self._note(), _NOTE, theme.NOTE, colour, "centre", middle=True)
        self._draw_labels(canvas)
        self.large.draw(canvas, dimmed=learning.is_nearly_there)
        if learning.is_nearly_there:
            self.large.draw_alarms(canvas, pulsing=self._host.animated)
        shown = self._close_up()
        close_up.draw_close_up(canvas, learning, shown)
        self.large.ring(canvas, learning.exam.tile_of[shown.question], theme.TEXT)

    def draw_small(self, canvas: Canvas) -> None:
        draw_panel(canvas, spotlight.BOX, "THE EXAM")
        self._small.draw(canvas)

    def _follow(self, report: Report, is_large: bool) -> None:
        was_wrong = self.learning.wrong_tiles
        self.learning.follow(report)
        self._show_tiles(self._host.animated)
        wrong = len(self.learning.wrong_tiles)
        if is_large and wrong and wrong < self._fewest_wrong:
            self._host.sound("countdown")
        elif len(was_wrong) and not wrong and self._host.animated:
            self.large.ripple(was_wrong[0])
        self._fewest_wrong = min(self._fewest_wrong, wrong)

    def _show_tiles(self, animate: bool) -> None:
        for wall in (self.large, self._small):
            wall.show(self.learning.fills, animate)

    def _tile_pointed_at(self) -> int | None:
        controls = self._controls
        if not controls.attention or controls.attention.id != "wall":
            return None
        if controls.by_keyboard or not controls.pointer:
            return self._cursor
        return self.large.tile_at(controls.pointer)

    def _move_cursor(self, key: int) -> bool:
        """An arrow that would leave the wall is not used, so the focus moves on."""
        tile, wrong = None, self.learning.wrong_tiles
        if key in ARROWS:
            tile = self.large.neighbour(self._cursor, *ARROWS[key])
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and len(wrong):
            tile = int(wrong[wrong.searchsorted(self._cursor, "right") % len(wrong)])
        self._cursor = self._cursor if tile is None else tile
        return tile is not None

    def _note(self) -> str:
        if self._pointed is not None and self._controls.by_keyboard:
            return "The arrows pick a tile, and Enter finds the next wrong one."
        recipe = self.learning.report.recipe
        if recipe.sits_exam:
            return "Each tile is a question, and fills when the champion gets it right."
        return f"Each tile is a question in an exam that {recipe.name}'s nets never see."

    def _close_up(self) -> close_up.CloseUp:
        """The tile pointed at, or else what was just learned, or else something still to learn."""
        learning = self.learning
        if self._pointed is not None:
            return close_up.of_tile(learning, self._pointed)
        if learning.example:
            seconds = learning.example_age if self._host.animated else math.inf
            return close_up.of_learned(learning, learning.example, seconds)
        return close_up.of_tile(learning, int((learning.fills < 1).argmax()))

    def _draw_labels(self, canvas: Canvas) -> None:
        learning, exam, shares = self.learning, self.learning.exam, self.learning.shares
        left = np.bincount(exam.skill_of[learning.wrong_tiles], minlength=len(shares))
        for skill, row, share, wrong in zip(
            exam.skills, self.large.rows, shares, left, strict=True
        ):
            box = _label_box(row)
            band = box._replace(width=_INSIDE.width).inset(-8, -3)
            canvas.panel(band, _BAND, None, radius=8)
            canvas.paragraph(skill.name, box.column(0, 130), _ROW_STYLE, middle=True)
            figure = box.column(-58, 58)
            if not wrong:
                draw_symbol(canvas, "tick", Box.around(figure.at(0.75, 0.5), 26), theme.GOOD)
            elif learning.is_nearly_there:
                canvas.text(f"{wrong} left", figure, theme.LABEL, theme.BAD, "right")
            else:
                colour = theme.GOOD if share >= NEARLY_ALWAYS else theme.ACCENT
                canvas.text(f"{percent(Fraction(share))}%", figure, _ROW_STYLE, colour, "right")


def _label_box(row: Box) -> Box:
    return Box(_INSIDE.x, row.y, row.x - _INSIDE.x - 8, row.height)
