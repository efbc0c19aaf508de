"""The Nemesis's card on the menu. The screens behind it are imported late, as they are large."""

from game.play.nemesis import Nemesis
from game.ui.kit import Box, Button, Canvas, Look, Widget, theme
from game.ui.scenes.feature_card import FOOT_HEIGHT, FeatureCard
from game.ui.scenes.nemesis import words
from game.ui.scenes.nemesis.portrait import draw_lineage, draw_with_shadow
from game.ui.scenes.scene import Host
from game.ui.views.faces import Mood

_BUTTON_WIDTH = 136


def nemesis_label(record: Nemesis) -> str:
    return f"{record.name}, level {len(record.levels)}" if record.levels else "Meet your Nemesis"


def open_nemesis(host: Host) -> None:
    from game.ui.scenes.nemesis.match import face_nemesis

    face_nemesis(host)


class NemesisCard(FeatureCard):
    id = "nemesis"

    @property
    def play_label(self) -> str:
        label = words.next_step(self.host.saves.nemesis)
        return "PLAY NEMESIS" if label.startswith("PLAY") else label

    def play(self) -> None:
        open_nemesis(self.host)

    def widgets(self) -> list[Widget]:
        return [
            Button(
                "ancestors",
                self._foot.column(-_BUTTON_WIDTH, _BUTTON_WIDTH),
                self._open_ancestors,
                label="ANCESTORS",
                enabled=bool(self.host.saves.nemesis.record.levels),
                tip="Play an earlier level, keep it, or give your Nemesis a name.",
            )
        ]

    def draw(self, canvas: Canvas, look: Look) -> None:
        host, record = self.host, self.host.saves.nemesis.record
        above = self.box.row(0, self.box.height - FOOT_HEIGHT)
        face = words.nemesis_face(record)
        mood: Mood = "thinking" if look.hover else "calm"
        if record.levels:
            mood = "sulking" if record.beaten >= len(record.levels) else mood
        draw_with_shadow(
            canvas, host, face, above.column(6, above.height).inset(10).moved(0, 4), mood
        )
        text = above.column(above.height + 10, above.width - above.height - 26)
        level, sentences = _standing(record)
        canvas.text(words.title(record), text.row(20, 42), theme.HEADLINE)
        canvas.text(level, text.row(62, 32), theme.HEADING, theme.ACCENT)
        canvas.paragraph(sentences, text.row(100, 80), theme.BODY, theme.QUIET)
        strip = self._foot.column(0, self._foot.width - _BUTTON_WIDTH - 10)
        draw_lineage(canvas, strip.inset(0, -6), record.levels)

    @property
    def _foot(self) -> Box:
        return self.box.row(-FOOT_HEIGHT, FOOT_HEIGHT).inset(22, 13).moved(0, -6)

    def _open_ancestors(self) -> None:
        from game.ui.scenes.nemesis.ancestors import AncestorsScene

        self.host.push(AncestorsScene(self.host))


def _standing(record: Nemesis) -> tuple[str, str]:
    """The card's line about the level, and the sentences under it."""
    if not record.levels:
        return "Level 1", "Beat it, and it works on a bad habit. Later, it thinks ahead."
    level, score = record.levels[-1], words.score(record)
    if record.conquered:
        return f"All {level.number} levels beaten!", f"{score}."
    if record.evolving:
        return f"Level {level.number} beaten!", f"It is ready to evolve.\n{score}."
    then = "This is its last level." if level.is_last else "Beat it, and it evolves."
    return f"Level {level.number}", f"{then}\n{score}."
