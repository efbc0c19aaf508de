"""How the Nemesis looks at each level, and what it says."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pygame
import pytest

from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nemesis import BUDGETS, Nemesis
from game.play.players import Player
from game.ui.kit import Box, Canvas
from game.ui.scenes.nemesis import talk, words
from game.ui.scenes.nemesis.lines import LINES, Occasion
from game.ui.views.faces import Pose, draw_face
from game.ui.views.monster.growth import Form, Stage, form_of, still_to_come
from tests.ui.nemeses import WHOLE

LEVELS = WHOLE.levels
FORMS = [form_of(level.face) for level in LEVELS]


def picture(face, pose=None):
    canvas = Canvas(pygame.Surface((320, 200), pygame.SRCALPHA))
    draw_face(canvas, face, Box(300, 100, 600, 600), pose or Pose())
    return canvas.surface


def pixels(face, pose=None):
    return pygame.image.tobytes(picture(face, pose), "RGBA")


def test_it_passes_through_every_stage_in_order_and_is_larger_at_every_level():
    stages = [form.stage for form in FORMS]
    assert (stages, set(stages)) == (sorted(stages), set(Stage))
    assert all((form.stage >= Stage.THIRD_EYE) == bool(form.nodes) for form in FORMS)
    assert stages.count(Stage.CROWN) == 1
    areas = [pygame.mask.from_surface(picture(level.face), 200).count() for level in LEVELS]
    assert all(before < after for before, after in pairwise(areas))


@pytest.mark.parametrize("plain_levels", [3, 30])
def test_it_grows_however_soon_or_late_it_starts_to_search(plain_levels):
    budgets = [0] * plain_levels + list(BUDGETS)
    forms = [Form(LEVELS[0].look, *each) for each in enumerate(budgets, 1)]
    assert all(before.growth < after.growth for before, after in pairwise(forms))
    for met in range(plain_levels + 1, len(forms) + 1):
        assert [form.nodes for form in still_to_come(forms[:met])] == budgets[met:]
    unknown, *searchers = still_to_come(forms[:plain_levels])
    assert (unknown, len(searchers)) == (None, len(BUDGETS))


@pytest.mark.parametrize("level", [LEVELS[0], LEVELS[6], LEVELS[-1]])
def test_each_mood_and_each_gene_shows(level):
    poses = [Pose(), Pose(blinking=True), Pose("thinking"), Pose("gloating"), Pose("sulking")]
    assert len({pixels(level.face, pose) for pose in poses}) == len(poses)
    mutant = replace(level, look=level.look[:-8] + bytes([level.look[-8] ^ 128]) + level.look[-7:])
    assert pixels(mutant.face) != pixels(level.face)


def test_a_face_from_an_older_or_a_damaged_save_is_drawn_as_a_hatchling():
    assert pixels("creature:" + LEVELS[0].look.hex()) == pixels(LEVELS[0].face)
    for face in ("creature:", "creature:zz", LEVELS[0].face + "x"):
        assert picture(face).get_bounding_rect()


def test_the_show_names_what_is_new():
    news = [words.novelty(level, last) for last, level in pairwise(LEVELS)]
    assert news[3:6] == ["New: horns", "New: a tail", "It has grown"]
    assert news[-1] == "New: a crown"


@pytest.mark.parametrize(
    ("wins", "draws", "losses", "said"),
    [
        (0, 0, 0, "No score yet"),
        (5, 0, 3, "You lead 5 to 3"),
        (1, 2, 4, "It leads 4 to 1, with 2 draws"),
        (1, 0, 1, "1 win each"),
    ],
)
def test_the_score(wins, draws, losses, said):
    games = dict.fromkeys(range(wins), (40,))
    assert words.score(Nemesis(1, lost_games=games, draws=draws, losses=losses)) == said


@pytest.mark.parametrize("occasion", Occasion)
def test_no_line_comes_again_before_all_the_others(occasion):
    for face, lines in zip((LEVELS[0].face, LEVELS[-1].face), LINES[occasion], strict=True):
        said = [talk.say(occasion, face) for _ in range(3 * len(lines))]
        assert all(
            set(said[at : at + len(lines)]) == set(lines)
            for at in range(len(lines), 2 * len(lines))
        )


def test_it_remarks_only_on_a_board_just_taken_and_calls_it_a_trap_only_if_it_was():
    rng, heard = Random(1), set()
    for _ in range(25):
        match = Match((Player.human(), Player.human()), ULTIMATE.start)
        match.play(40)
        while not match.finished:
            earlier, before = match.moves[-1].before, match.position
            match.play(rng.choice(before.moves))
            heard.add(occasion := talk.on_last_move(match))
            if match.finished:
                assert (
                    occasion
                    == {"O": Occasion.WINS, "X": Occasion.LOSES, None: Occasion.DRAWS}[
                        match.position.winner
                    ]
                )
            elif not takes_a_board(before, match.moves[-1].square):
                assert occasion is None
            else:
                replies = map(earlier.play, earlier.moves)
                trap = all(
                    any(takes_a_board(each, move) for move in each.moves) for each in replies
                )
                its = Occasion.TRAPPED_YOU if trap else Occasion.TAKES_BOARD
                yours = Occasion.WAS_TRAPPED if trap else Occasion.LOSES_BOARD
                assert occasion == (its if before.turn == "O" else yours)
    assert heard > set(talk.MOODS)


def takes_a_board(position, move):
    return position.play(move).boards[move // 9] == position.turn


def test_it_notices_a_long_absence():
    match, today = Match((Player.human(), Player.human()), ULTIMATE.start), date(2027, 3, 9)

    def after(days):
        return talk.on_meeting(Nemesis(1, last_played=today - timedelta(days)), match, today)

    assert [after(-400), after(2), after(3)] == [Occasion.GREETS] * 2 + [Occasion.MISSED_YOU]
