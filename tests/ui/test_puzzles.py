from dataclasses import replace
from datetime import timedelta

import pygame
import pytest

from game.play import puzzle_progress
from game.play.games import ULTIMATE
from game.play.puzzle_progress import (
    OPEN,
    SHOWN,
    SOLVED,
    Practice,
    PuzzleAttempt,
    with_daily,
    with_practice,
)
from game.ui.kit import clipboard
from game.ui.scenes.puzzles.daily import DailyScene
from game.ui.scenes.puzzles.rules import RulesScene
from game.ui.views.board import SQUARE_KEYS
from game.ultimate.puzzles import daily_puzzle, respond
from game.ultimate.rules import name_move
from tools.tour.puzzles import FRIDAY, play_right, play_wrong, solving_of
from tools.tour.steps import play_out

WARMED_UP = PuzzleAttempt(outcome=SHOWN)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A list whose one member is the time."""
    now = [FRIDAY]
    monkeypatch.setattr(puzzle_progress, "local_time", lambda: now[0])
    return now


def open_today(game):
    game.app.prefer(knows_ultimate=True, cards={"ultimate": "puzzle"})
    game.app.saves.puzzles.update(lambda progress: with_practice(progress, (1, 0), WARMED_UP))
    game.click("ultimate", "play")


def attempt(game):
    return game.app.saves.puzzles.value.attempt_on(FRIDAY.date())


@pytest.mark.parametrize("way_in", [("puzzle", "play"), ("more puzzles",)])
def test_a_newcomer_is_taught_the_rules_first_and_once(game, way_in):
    game.click("ultimate", *way_in, "back")
    assert not game.app.preferences.knows_ultimate
    game.click(way_in[-1], "square 2")
    assert "so O must play in the top right board" in game.words()
    game.click("next", "next", "next")
    position = solving_of(game).position
    game.click("rules")
    assert isinstance(game.scene, RulesScene)
    game.click("skip", "back", way_in[-1])
    assert solving_of(game).position == position


def test_a_wrong_move_is_answered_on_the_board_and_can_be_tried_again(game):
    open_today(game)
    start = solving_of(game).position
    play_wrong(game)
    *_, move, reply = game.scene.board.position.history
    assert respond(start, 3, move).reply == reply
    assert "by taking the centre board" in game.words()
    game.click("retry")
    assert game.scene.board.position == start
    play_wrong(game, slower=True)
    assert "That wins, but not in 3" in game.words()
    game.click("retry", f"square {start.history[0]}")
    assert "Not there" in game.words()
    assert (attempt(game).misses, attempt(game).tried[0]) == (2, move)


def test_a_wrong_square_is_marked_and_costs_one_life_however_often_it_is_played(game):
    open_today(game)
    play_wrong(game)
    (move,) = attempt(game).tried
    game.click("hint", f"square {move}")
    game.reopen()
    game.click("play")
    for _ in range(3):
        (mark,) = (each.ink for each in game.writings() if each.text == "tried")
        assert game.app.display.canvas().rect(game.widget(f"square {move}").box).contains(mark)
        game.click(f"square {move}")
        assert solving_of(game).miss
        game.click("retry")
    assert attempt(game) == PuzzleAttempt(1, 1, hints_showing=1, tried=(move,))
    play_right(game, moves=1)
    assert ("tried" in game.words(), attempt(game).tried) == (False, ())


def test_a_result_survives_a_restart_and_spoils_nothing(game):
    open_today(game)
    play_wrong(game)
    game.click("hint", "another hint")
    assert name_move(solving_of(game).puzzle.solution()[0]) in game.words()
    game.reopen()
    game.click("play")
    play_right(game)
    game.reopen()
    assert "1 day in a row" in game.words()
    game.click("play", "share")
    assert clipboard.read().splitlines() == [
        f"Noughts & Neurons {FRIDAY.date()}: {daily_puzzle(FRIDAY.date()).task}",
        "🟥🟨🟨🟩",
        "Solved in 2 tries, with 2 hints",
        "1 day in a row",
    ]


@pytest.mark.long
def test_the_answer_plays_out_and_the_day_does_not_count(game):
    open_today(game)
    play_right(game, moves=1)
    game.click("answer")
    assert "Today will then not count" in game.words()
    game.click("keep trying")
    assert attempt(game).outcome == OPEN
    game.click("answer", "show")
    assert not game.scene.board.position.finished
    game.wait(5)
    assert game.scene.board.position.winner == solving_of(game).puzzle.position.turn
    assert attempt(game).outcome == SHOWN
    assert "O wins by taking the centre board" in game.words()
    game.click("back")
    assert "in a row" not in game.words()


def test_a_puzzle_stays_its_own_days_after_midnight(game, clock):
    open_today(game)
    clock[0] += timedelta(1)
    play_right(game)
    assert attempt(game) == PuzzleAttempt(outcome=SOLVED)
    game.click("back", "play")
    play_right(game)
    assert "2 days in a row" in game.words()


def test_the_words_follow_midnight_with_no_touch(game, clock):
    open_today(game)
    play_right(game)
    game.wait(3)
    assert "TODAY'S PUZZLE" in game.scene.title
    assert "new one tomorrow" in game.words()
    clock[0] += timedelta(1)
    assert game.app.prepare_frame(1)
    assert "FRIDAY'S PUZZLE" in game.words()
    assert "tomorrow" not in game.words()
    game.click("onward")
    assert solving_of(game).puzzle == daily_puzzle(clock[0].date())


@pytest.mark.parametrize("way_in", ["play", "more puzzles"])
def test_hints_and_right_moves_are_still_there_after_leaving(game, way_in):
    open_today(game)
    game.app.saves.puzzles.update(lambda progress: replace(progress, practice=Practice(4)))
    game.click("back", way_in, "hint", "back", way_in)
    assert solving_of(game).hinted_line
    assert game.scene.attempt.hints == 1
    play_right(game, moves=1)
    game.click("hint", "another hint")
    before = vars(solving_of(game))
    game.reopen()
    game.click(way_in)
    assert vars(solving_of(game)) == before
    assert game.scene.attempt.hints == 3


def test_a_second_click_or_enter_plays_no_move(game):
    def double_click(position):
        game.send(pygame.MOUSEMOTION, pos=position, buttons=(0, 0, 0))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
            game.send(kind, pos=position, button=pygame.BUTTON_LEFT)
            game.wait(0.1)

    open_today(game)
    solving = solving_of(game)
    wrong = next(move for move in solving.position.moves if move != solving.puzzle.solution()[0])
    square = game.hover(f"square {wrong}")
    double_click(square)
    assert solving.miss
    game.wait(1)
    double_click(square)
    assert not solving.miss
    play_wrong(game)
    game.press(pygame.K_RETURN, pygame.K_RETURN)
    double_click(game.hover("hint"))
    assert attempt(game)[:2] == (2, 1)


def test_each_action_keeps_its_place(game):
    open_today(game)
    places = {}
    for _ in ("today's", "more puzzles"):
        for act in (play_wrong, lambda game: game.click("hint"), play_right):
            act(game)
            for widget in game.scene.controls.widgets:
                assert places.setdefault(widget.id, widget.box) == widget.box, widget.id
        game.click("onward")


def test_a_first_puzzle_is_a_warm_up_of_one_move_and_comes_once(game):
    game.app.prefer(knows_ultimate=True)
    game.click("ultimate", "puzzle", "play")
    play_wrong(game)
    game.click("retry")
    play_right(game, moves=1)
    game.click("onward")
    assert solving_of(game).puzzle == daily_puzzle(FRIDAY.date())
    assert attempt(game) == PuzzleAttempt()
    game.click("back", "play")
    assert isinstance(game.scene, DailyScene)


def earlier(game, change, *arguments):
    game.app.saves.puzzles.update(lambda progress: change(progress, *arguments))


def test_after_the_third_miss_it_can_be_finished_but_does_not_count(game):
    earlier(game, with_daily, FRIDAY - timedelta(1), PuzzleAttempt(outcome=SOLVED))
    open_today(game)
    for on_the_card in ("2 lives left", "1 life left", "Today's won't count"):
        assert "Today still counts" in game.words()
        play_wrong(game)
        game.click("back")
        assert on_the_card in game.words()
        game.click("play")
    assert "Today won't count: no lives left" in game.words()
    assert not game.scene.cost_of_answer
    play_right(game)
    assert "Your streak ends at 1 day" in game.words()
    game.click("share")
    assert clipboard.read().splitlines()[1:] == ["🟥🟥🟥🟩", "Solved in 4 tries", "Out of lives"]


def test_a_missed_day_can_be_played_and_is_no_part_of_a_streak(game):
    thursday = FRIDAY.date() - timedelta(1)
    earlier(game, with_daily, FRIDAY - timedelta(2), PuzzleAttempt(outcome=SOLVED))
    open_today(game)
    game.click(f"day {thursday}")
    assert solving_of(game).puzzle == daily_puzzle(thursday)
    assert "no part of a streak" in game.words()
    assert "Today still counts" in game.words()
    assert not game.scene.cost_of_answer
    play_right(game)
    game.click("share")
    assert clipboard.read().endswith("Played late")
    game.click("onward")
    play_right(game)
    assert "1 day in a row Best: 1" in game.words()


def test_leaving_after_midnight_says_what_it_costs(game, clock):
    open_today(game)
    clock[0] += timedelta(1)
    game.wait(1.1)
    assert "Friday still counts" in game.words()
    for way_out in ("back", f"day {clock[0].date()}"):
        game.click(way_out)
        assert "Friday will then not count" in game.words()
        game.click("keep trying")
    game.press(pygame.K_ESCAPE)
    game.click("leave", "play", f"day {FRIDAY.date()}")
    assert "no part of a streak" in game.words()


def test_it_can_be_solved_on_the_number_pad(game):
    open_today(game)
    solving, keys = solving_of(game), {square: key for key, square in SQUARE_KEYS.items()}
    for move in solving.puzzle.solution()[::2]:
        if solving.position.target is None:
            game.press(keys[move // 9])
        game.press(keys[move % 9])
        game.wait(0.2)
    assert attempt(game) == PuzzleAttempt(outcome=SOLVED)
    game.press(pygame.K_RETURN)
    assert not isinstance(game.scene, DailyScene)


def test_more_puzzles_follow_the_player_and_leaving_dodges_no_miss(game):
    game.app.prefer(knows_ultimate=True)
    game.click("ultimate", "more puzzles")
    for _ in range(2):
        play_right(game)
        game.click("onward")
    puzzle = solving_of(game).puzzle
    game.click("answer")
    assert "You will then go down to level 2" in game.words()
    game.click("keep trying")
    play_wrong(game)
    game.click("back", "more puzzles")
    assert (solving_of(game).puzzle, puzzle.level) == (puzzle, 3)
    play_right(game)
    assert "You go down to level 2" in game.words()


def test_puzzles_touch_neither_the_ladder_nor_the_unfinished_game(game):
    game.app.prefer(knows_ultimate=True)
    game.click("ultimate", "easy")
    if game.scene is game.app.stack[0]:
        game.click("play")
    play_out(game, well=True, moves=2)
    position = game.scene.match.position
    game.click("back")
    open_today(game)
    play_wrong(game)
    game.click("answer", "show", "onward")
    play_right(game)
    game.reopen()
    assert game.app.saves.unfinished[ULTIMATE].position == position
    assert game.app.saves.records.value == {}
