"""Going through one habit's positions, each with the review's own question."""

from game.core.errors import NoughtsError
from game.core.state import State
from game.core.verdicts import Verdict
from game.play.history import Place
from game.store.history import review_of
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, draw_symbol, theme
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.match.review import story
from game.ui.scenes.match.review.moment import Moment
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title

_TILES = story.FOOT.inset(16, 14).row(34, 90)
_IN_A_ROW = 12
_IN_VIEW = 2 * _IN_A_ROW


def practise_habit(host: Host, name: str, places: list[Place]) -> None:
    questions: dict[Place, tuple[State, Verdict]] = {}
    for past in {place.past.id: place.past for place in places}.values():
        try:
            moves = past.replay().moves
        except NoughtsError:
            continue
        if review := review_of(past):
            own = (place for place in places if place.past is past)
            questions |= {one: (moves[one.at].before, review.verdicts[one.at]) for one in own}
    if questions:
        host.push(PractiseScene(host, name, questions))
    else:
        message = "The saved reviews of these games cannot be read. Open each game to mend its own."
        host.push(Dialog(host, "Nothing to practise", message))


class PractiseScene(Scene):
    def __init__(
        self, host: Host, name: str, questions: dict[Place, tuple[State, Verdict]]
    ) -> None:
        """`questions` has the position before each mistake, and the verdict on it."""
        super().__init__(host)
        self.name, self._questions, self.places = name, questions, list(questions)
        self.results: dict[int, bool] = {}  # By question: whether the first try was right.
        self.moment = Moment(self, self.places[0].past.game, "", self._settled)
        self._ask(0)

    def widgets(self) -> list[Widget]:
        is_open, is_last = self.moment.is_open, self.number == len(self.places) - 1
        label = "FINISH" if is_last else "SKIP" if is_open else "NEXT"
        onward = Button(
            "next", story.LOWER_ROW, self._go_on, label=label, lit=not is_open, style=theme.ACTION
        )
        back = self.back_button()
        back.action = self.host.pop  # Esc first takes back a half-typed move.
        return [*self.moment.widgets(), onward, back]

    def key(self, key: int) -> None:
        self.moment.key(key)

    def back(self) -> None:
        if not self.moment.take_back_key():
            super().back()

    def update(self, dt: float) -> bool:
        return self.moment.update(dt)

    def close(self) -> None:
        self.moment.close()

    def draw(self, canvas: Canvas) -> None:
        past, at = self.places[self.number]
        draw_title(canvas, "PRACTISE")
        words = f"{self.name} · move {at + 1} against {past.rival.name}"
        canvas.text(words, TOP_BAR.column(256, 920), theme.LEAD, theme.QUIET)
        self.moment.draw_board(canvas)
        self.moment.draw_words(canvas, f"Position {self.number + 1} of {len(self.places)}")
        draw_panel(canvas, story.FOOT, "RIGHT AT THE FIRST TRY")
        first = self.number - self.number % _IN_VIEW
        tiles = _TILES.grid(_IN_A_ROW, 2, gap=6)
        for number, tile in zip(range(first, len(self.places)), tiles, strict=False):
            self._draw_tile(canvas, number, tile)

    def _draw_tile(self, canvas: Canvas, number: int, tile: Box) -> None:
        is_up, result = number == self.number, self.results.get(number)
        fill = theme.blend(theme.GROUND, theme.GOOD, 0.18 * bool(result))
        canvas.panel(tile, fill, theme.ACCENT if is_up else theme.EDGE, 8, 2.5 if is_up else 1)
        if result is not None or number < self.number:
            symbol, colour = ("tick", theme.GOOD) if result else ("dash", theme.QUIET)
            draw_symbol(canvas, symbol, Box.around(tile.centre, 22), colour)
        else:
            canvas.text(
                str(number + 1), tile, theme.SMALL, theme.TEXT if is_up else theme.FAINT, "centre"
            )

    def _ask(self, number: int) -> None:
        self.number, place = number, self.places[number]
        self.moment.you = place.past.mark
        self.moment.pose(*self._questions[place], asks=True, reverse=place.past.reverse)
        self.moment.take_focus()

    def _settled(self, at_first_try: bool) -> None:
        self.results[self.number] = at_first_try
        if at_first_try:
            self.host.saves.history.enter_mended(self.places[self.number])

    def _go_on(self) -> None:
        if self.number + 1 < len(self.places):
            self._ask(self.number + 1)
            return
        self.host.pop()
        right, total = sum(self.results.values()), len(self.places)
        rest = "" if right == total else " The rest will be asked again."
        self.host.toast(f"{right} of {total} at the first try.{rest}")
