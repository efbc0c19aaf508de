"""The show in which the Nemesis evolves, and its talk in a match."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from types import SimpleNamespace

import pytest

from game.play.nemesis import BUDGETS, Lesson, NoLesson, position_after
from game.ui.scenes.lab.show import Beat
from game.ui.scenes.nemesis.breeding import BreedingScene
from game.ui.scenes.nemesis.evolution import EvolutionScene
from game.ui.scenes.nemesis.lines import LINES, Occasion
from game.ultimate.mistakes import Mistake
from game.workers.nemesis import Evolver, Progress
from tests.ui.nemeses import WHOLE, at_level_1, record, with_levels
from tests.ultimate.games import random_game
from tools.tour.nemesis import beat, open_show, reveal
from tools.tour.steps import play_out, top

GAME = next(end.history for seed in range(9) if (end := random_game(seed)[-1]).winner)
# O's 13 sends X to the centre board, which X can then take. 11 would have given nothing.
LESSON = Lesson((36, 4, 37), 13, 11, "gives-board")


@pytest.fixture
def game(game):
    return at_level_1(game)


@cache
def an_evolution():
    return Evolver().work_out(replace(with_levels(1), beaten=1))


def show_after(game, beaten, lost_game=GAME):
    """The show, with a stand-in for its worker that has not reported anything yet."""
    saves, games = game.app.saves.nemesis, {beaten: lost_game} if lost_game else {}
    saves.change(levels=WHOLE.levels[:beaten], beaten=beaten, lost_games=games)
    coming = SimpleNamespace(record=saves.record, result=None, problem="", mistakes=())
    coming.generations, coming.progress = {}, Progress("reviewing", 0.5)
    coming.learn = coming.poll = coming.stop = lambda *_: None
    game.app.push(EvolutionScene(game.app, coming, lambda: None))
    game.wait(0.1)
    return coming


def deliver(game, coming, lesson):
    level = replace(WHOLE.levels[len(coming.record.levels)], lesson=lesson)
    coming.result = an_evolution()._replace(level=level)
    game.wait(0.1)


def find_the_mistake(coming):
    verdict = SimpleNamespace(move=LESSON.played, cause=LESSON.cause)
    coming.mistakes = (Mistake(LESSON.position, verdict),)


def tiles(game):
    return {move: tile.words for move, tile in game.scene.panel.diagram.tiles.items()}


@pytest.mark.long
def test_a_real_win_leads_through_the_mistake_and_the_breeding_to_the_lesson(game):
    game.click("play")
    beat(game)
    lost = game.scene.match.position.history
    open_show(game)
    breeding, began = top(game, BreedingScene), {}
    while game.scene is breeding:
        began.setdefault(breeding.beat, game.app.clock)
        game.wait(0.1)
    assert [each.value for each in began if each] == [1, 2, 3, 4]
    assert began[Beat.SELECTION] - began[Beat.COMPETE] > 5
    reveal(game)
    level = record(game).levels[1]
    board, played, now, *_ = level.lesson
    assert lost[: len(board) + 1] == (*board, played)
    assert game.scene.panel.diagram.position == position_after(board)
    assert tiles(game) == {played: "1", now: "2"}
    assert "%" not in game.words()
    game.click("play")
    match = game.scene.match
    assert match.players[1].face == level.face
    assert now in [each.square for each in match.players[1].agent.choices(position_after(board))]


def test_while_it_waits_it_shows_your_game_and_then_the_mistake(game):
    coming = show_after(game, 5)
    game.wait(2)
    assert game.scene.panel.diagram.position.history == GAME[:16]
    assert "looking for its mistakes" in game.words()
    find_the_mistake(coming)
    game.wait(0.1)
    assert tiles(game) == {13: "1"}
    assert "Level 5 played here, and let you take the centre board." in game.words()


def test_after_the_first_time_the_breeding_is_a_click_away(game):
    deliver(game, show_after(game, 5), LESSON)
    game.wait(20)
    assert "Level 6 plays here, and leaves you no board to take." in game.words()
    game.click("bred")
    assert "HOW LEVEL 6 WAS BRED" in game.words()
    game.click("skip")
    assert game.widget("play").label == "PLAY LEVEL 6"


@pytest.mark.parametrize(
    ("beaten", "lesson", "said", "marked"),
    [
        (5, NoLesson.NOT_MENDED, "has not mended this", {13: "1"}),
        (5, NoLesson.NO_MISTAKE, "made no plain mistake", {}),
        (5, NoLesson.NO_GAME, "there is no lesson", {}),
        (len(WHOLE.levels) - len(BUDGETS), NoLesson.SEARCHES, "it thinks ahead", {}),
        (len(WHOLE.levels) - 1, NoLesson.SEARCHES, "now sees further than level", {}),
    ],
)
def test_with_no_lesson_it_says_why_and_claims_none(game, beaten, lesson, said, marked):
    coming = show_after(game, beaten, () if lesson is NoLesson.NO_GAME else GAME)
    if marked:
        find_the_mistake(coming)
    deliver(game, coming, lesson)
    assert said in game.words()
    assert tiles(game) == marked
    assert not any(claim in game.words() for claim in ("LEARNED", "plays here", "positions"))
    assert not any(writing.cut for writing in game.writings())
    game.click("bred", "next", "next", "next", "next")
    assert "mistake" not in game.words()


def test_a_lesser_lesson_says_that_it_is_not_the_worst(game):
    coming = show_after(game, 5)
    deliver(game, coming, LESSON._replace(is_worst=False))
    assert "A worse mistake is not mended." in game.words()
    assert not any(writing.cut for writing in game.writings())


def test_the_portrait_shows_the_name_that_it_is_given(game):
    deliver(game, show_after(game, 5), LESSON)
    game.click("name")
    game.type("Gnash")
    game.click("accept")
    assert "Gnash" in [writing.text for writing in game.writings()]


def test_it_speaks_in_a_game_that_counts_but_its_reasons_wait(game):
    def is_saying(occasion):
        return any(line in game.words() for line in LINES[occasion][0])

    game.app.saves.nemesis.change(last_played=date.today() - timedelta(9), losses=2)
    game.click("play")
    assert is_saying(Occasion.MISSED_YOU)
    assert "It leads 2 to 0" in game.words()
    play_out(game, well=True, moves=1)
    assert "Reasons come after the game." in game.words()
    while "X" not in game.scene.match.position.boards:
        play_out(game, well=True, moves=1)
    assert is_saying(Occasion.LOSES_BOARD) or is_saying(Occasion.WAS_TRAPPED)
    game.click("undo", "help")
    assert is_saying(Occasion.YOU_UNDID)
    assert "Reasons come after" not in game.words()
    assert "Practice game: it won't count." in game.words()
