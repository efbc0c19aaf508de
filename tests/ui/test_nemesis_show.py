"""The show in which the Nemesis evolves, and its talk in a match."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from game.lab.nemesis import evolve_level
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nemesis import BUDGETS, Lesson, NoLesson, position_after
from game.play.players import Player
from game.ui.scenes.nemesis import talk, words
from game.ui.scenes.nemesis.evolution import EvolutionScene
from game.ui.scenes.nemesis.lines import LINES, Occasion
from game.ui.views.tile_wall import TileWall
from game.ultimate.exam import HABITS, faulty_moves, shipped_exam
from tests.ui.nemeses import TAUGHT, WHOLE, at_level_1, record
from tests.ultimate.games import random_game
from tools.tour.nemesis import beat, open_show, reveal
from tools.tour.steps import play_out

GAME = next(end.history for seed in range(9) if (end := random_game(seed)[-1]).winner)
# O's 13 sends X to the centre board, which X can then take. 11 would have given nothing.
LESSON = Lesson((36, 4, 37), 13, 11, "gives-board", (0.31, 0.12))


@pytest.fixture
def game(game):
    return at_level_1(game)


@cache
def an_evolution():
    return evolve_level(TAUGHT.seed, TAUGHT.levels[:1], TAUGHT.lost_games[1])


def show_after(game, beaten, lost_game=GAME):
    """The show, with a stand-in for its worker that has no result yet."""
    saves, games = game.app.saves.nemesis, {beaten: lost_game} if lost_game else {}
    saves.change(levels=WHOLE.levels[:beaten], beaten=beaten, lost_games=games)
    coming = SimpleNamespace(record=saves.record, result=None, problem="")
    coming.learn = coming.poll = coming.stop = lambda *_: None
    game.app.push(EvolutionScene(game.app, coming, lambda: None))
    game.wait(0.1)
    return coming


def deliver(game, coming, lesson):
    level = replace(WHOLE.levels[len(coming.record.levels)], lesson=lesson)
    coming.result = an_evolution()._replace(level=level)
    game.wait(0.1)


def tiles(game):
    return {move: tile.words for move, tile in game.scene.lesson.diagram.tiles.items()}


@pytest.mark.long
def test_a_real_win_leads_to_a_lesson_from_that_game_which_the_next_level_follows(game):
    game.click("play")
    beat(game)
    lost = game.scene.match.position.history
    open_show(game)
    reveal(game)
    level = record(game).levels[1]
    board, played, now, *_ = level.lesson
    assert lost[: len(board) + 1] == (*board, played)
    assert tiles(game) == {played: "1", now: "2"}
    game.click("play")
    match = game.scene.match
    assert match.players[1].face == level.face
    assert now in [each.square for each in match.players[1].agent.choices(position_after(board))]


def test_one_mistake_runs_through_the_show_while_the_real_answers_fill_the_wall(game, monkeypatch):
    coming, shown = show_after(game, 5), []
    monkeypatch.setattr(TileWall, "show", lambda _, fills, animate: shown.append(list(fills)))
    game.wait(1)
    assert game.scene.replay.diagram.position.history[:10] == GAME[:10]
    deliver(game, coming, LESSON)
    assert (tiles(game), game.widget("play").label) == ({13: "5"}, "PLAY LEVEL 6")
    while not game.scene.revealed:
        assert game.scene.lesson.diagram.position == LESSON.position
        assert "Level 5 played here, and let you take the centre board." in game.words()
        assert "Now" not in game.words()
        game.wait(1)
    assert tiles(game) == {13: "5", 11: "6"}
    assert "Level 6 plays here, and leaves you no board to take." in game.words()
    assert "Gave away a board: 3 times in 10. Now 1." in game.words()
    assert shown[:-1] == [list(~brood.wrong) for brood in an_evolution().broods]
    game.click("again")
    assert tiles(game) == {13: "5"}


@pytest.mark.parametrize("habit", HABITS)
def test_the_words_for_each_habit_fit(game, habit):
    _, history, better, faulty = shipped_exam().on(habit).questions[0]
    deliver(game, show_after(game, 9), Lesson(history, faulty[0], better, habit, (0.14, 0.11)))
    game.click("skip")
    written = {writing.text for writing in game.writings() if not writing.cut}
    assert written == {writing.text for writing in game.writings()}
    assert {str(number) for number in range(1, 11)} <= written  # No level leaves the strip.


@pytest.mark.parametrize(
    ("rates", "said"),
    [
        ((0.62, 0.29), "6 times in 10. Now 3."),
        ((0.14, 0.07), "14 times in 100. Now 7."),
        ((0.26, 0.14), "26 times in 100. Now 14."),
        ((0.3, 0.03), "30 times in 100. Now 3."),
        ((0.3, 0), "30 times in 100. Now under 1."),
    ],
)
def test_rounding_neither_flatters_the_change_nor_claims_a_cure(rates, said):
    assert words.change(LESSON._replace(rates=rates)) == f"Gave away a board: {said}"


@pytest.mark.parametrize(
    ("beaten", "lesson", "said"),
    [
        (5, NoLesson.NOT_MENDED, "Level 6 has grown."),
        (5, NoLesson.NO_MISTAKE, "Level 6 has grown."),
        (5, NoLesson.NO_GAME, "Level 6 has grown."),
        (len(WHOLE.levels) - len(BUDGETS), NoLesson.SEARCHES, "takes no more lessons"),
        (len(WHOLE.levels) - 1, NoLesson.SEARCHES, "thinks further ahead"),
    ],
)
def test_with_no_lesson_it_says_only_that_it_has_grown(game, beaten, lesson, said):
    deliver(game, show_after(game, beaten, () if lesson is NoLesson.NO_GAME else GAME), lesson)
    assert said in game.words()
    assert not any(claim in game.words() for claim in ("played here", "plays here", "times in"))
    assert not any(writing.cut for writing in game.writings())


def test_it_says_not_that_again_only_where_the_level_before_would_have_had_the_fault():
    levels, rng, remarks = TAUGHT.levels[:2], Random(0), 0
    habit = levels[1].lesson.cause
    for _ in range(4):
        match = Match((Player.human(), TAUGHT.player(levels[1])), ULTIMATE.start)
        while not (position := match.position).finished:
            is_its_turn = position.turn == match.mark_of(1)
            match.play(move := rng.choice(position.moves))
            if remark := talk.on_avoided_mistake(levels, match):
                remarks += 1
                assert is_its_turn
                assert remark.startswith("Not that again. Level 1 would have")
                assert move not in faulty_moves(position, habit)
                assert set(levels[0].choices(position)) <= set(faulty_moves(position, habit))
            assert not talk.on_avoided_mistake(levels[:1], match)
    assert remarks


def test_it_says_so_after_its_move_and_at_most_twice_a_game(game, monkeypatch):
    def always(levels, match):
        is_its_move = match.moves[-1].before.turn == match.mark_of(1)
        return f"Not that again, {len(match.moves)}" if levels and is_its_move else ""

    monkeypatch.setattr(talk, "on_avoided_mistake", always)
    game.app.saves.nemesis.change(**vars(replace(TAUGHT, person_is_x=True)))
    game.click("play")
    said = set()
    for _ in range(4):
        play_out(game, well=True, moves=1)
        game.until(lambda: game.scene.match.awaits_human)
        said.add(game.scene.table.speech)
    assert {each for each in said if "again," in each} == {"Not that again, 2", "Not that again, 4"}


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
