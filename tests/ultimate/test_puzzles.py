import json
import re
import zlib
from collections import Counter
from datetime import date, timedelta
from itertools import islice
from random import Random

import pytest

from game.core.assets import asset
from game.core.lines import LINE_NAMES, SQUARE_NAMES
from game.play.puzzle_solving import Solving
from game.ultimate.agents import shipped_net
from game.ultimate.judge import judge_of
from game.ultimate.proofs import Prover
from game.ultimate.puzzles import LEVELS, Puzzle, daily_puzzle, practice_puzzle, respond
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import search
from tools import brute_force, puzzle_mine

MONDAY = date(2027, 1, 4)
LISTS = json.loads(asset("puzzles.json").read_bytes())
SHIPPED = [
    (level, game)
    for lists in LISTS.values()
    for level, games in zip(LEVELS, lists, strict=True)
    for game in games
]
SAMPLE = [
    Puzzle(UltimatePosition.parse(game), level) for level, game in Random(0).sample(SHIPPED, 140)
]


def days(count):
    return [daily_puzzle(MONDAY + timedelta(day)) for day in range(count)]


def test_a_sample_is_proved_again_by_brute_force():
    assert {puzzle.level for puzzle in SAMPLE} == set(LEVELS)
    for puzzle in SAMPLE:
        history, turns, solution = puzzle.position.history, puzzle.turns, puzzle.solution()
        assert brute_force.moves_that_win(history, turns) == [solution[0]]
        assert len(solution) == 2 * turns - 1
        assert UltimatePosition(history + solution).winner == puzzle.position.turn
        for done in range(turns):  # No faster win at any point, so the defence is the longest.
            assert not brute_force.can_win(history + solution[: 2 * done], turns - done - 1)


def test_every_move_along_a_solution_gets_a_true_response():
    kinds = Counter()
    for puzzle in SAMPLE[:28]:
        solution = puzzle.solution()
        for done in range(puzzle.turns):
            history, turns = puzzle.position.history + solution[: 2 * done], puzzle.turns - done
            position = UltimatePosition(history)
            assert puzzle.turns_left(position) == turns
            winning = brute_force.moves_that_win(history, turns)
            kinds["several right"] += len(winning) > 1
            for move in position.moves:
                right, reply, slower, settled = respond(position, turns, move)
                assert right == (move in winning)
                assert settled or done
                if position.play(move).finished:
                    assert reply is slower is None
                elif right:
                    assert not brute_force.can_win((*history, move, reply), turns - 2)
                elif slower:
                    assert slower > turns
                    assert brute_force.move_wins(history, move, min(slower, 4)) == (slower <= 4)
                else:
                    assert not brute_force.can_win(
                        (*history, move, reply), 3 if settled else turns - 1
                    )
                kinds["right" if right else "slower" if slower else "spoiled"] += 1
    assert len(+kinds) == 4


def along_solutions():
    """A solver at each turn after its first, and how many moves it has made."""
    for puzzle in SAMPLE[:28]:
        solving = Solving(puzzle)
        for done, move in enumerate(puzzle.solution()[:-1:2], 1):
            solving.play(move)
            yield solving, done


def remarks_on_wrong_moves(solving):
    position = solving.position
    for move in position.moves:
        if not respond(position, solving.puzzle.turns_left(position), move).right:
            solving.play(move)
            yield move, solving.remark.sentence


def test_a_right_move_is_told_how_many_are_left():
    for solving, done in along_solutions():
        assert f"Now win in {solving.puzzle.turns - done} more move" in solving.remark.sentence


def test_a_slower_win_is_counted_from_the_start_of_the_puzzle():
    checked = 0
    for solving, done in along_solutions():
        for move, sentence in remarks_on_wrong_moves(solving):
            if (said := re.search(r"takes (\d+) moves", sentence)) and int(said[1]) - done <= 4:
                history, left = solving.position.history, int(said[1]) - done
                assert brute_force.move_wins(history, move, left)
                assert not brute_force.move_wins(history, move, left - 1)
                checked += 1
    assert checked


def test_a_spoiled_move_is_said_never_to_win_only_where_that_is_proved(monkeypatch):
    def ending():
        solving = Solving(daily_puzzle(MONDAY + timedelta(4)))
        sentences = (sentence for _, sentence in remarks_on_wrong_moves(solving))
        return {said for each in sentences for said in re.findall(r"you cannot.*?\.", each)}

    assert ending() == {"you cannot force a win."}
    monkeypatch.setattr("game.ultimate.puzzles._EFFORT", 1)
    assert "you cannot force a win in time." in ending()


def boards_named(sentence):
    """The boards to take and their line, read back from the words."""
    taken = sentence.partition("by taking ")[2].partition(".")[0]
    (line,) = (line for line, name in LINE_NAMES.items() if taken.endswith(name))
    boards = taken.rpartition(", for ")[0]
    return {b for b in range(9) if SQUARE_NAMES[b] in boards} or set(line), line


def check_boards(sentence, history, play):
    """By brute force: the play is a forced win, the defence is the longest, and it takes those."""
    turns, (needed, line) = (len(play) + 1) // 2, boards_named(sentence)
    for done in range(turns):
        reached = history + play[: 2 * done]
        assert brute_force.move_wins(reached, play[2 * done], turns - done)
        assert not done or not brute_force.can_win(reached, turns - done - 1)
    before, after = brute_force.grid_after(history), brute_force.grid_after(history + play)
    assert {after.owners[board] for board in line} == {before.mover}
    assert needed == {board for board in line if before.owners[board] != before.mover}


def test_the_boards_that_an_answer_or_a_reply_names_are_those_of_a_forced_win():
    kinds = Counter()
    for puzzle in SAMPLE[:14]:
        solving, history = Solving(puzzle), puzzle.position.history
        for move, sentence in remarks_on_wrong_moves(solving):
            if "You " in sentence:
                check_boards(sentence, history, puzzle.solution())
            else:
                after, reply = puzzle.position.play(move), solving.miss.response.reply
                play = Prover().winning_line(after, 4, move=reply)
                assert ("can force" in sentence) == (len(play) > 1)
                check_boards(sentence, after.history, play)
            kinds[re.search(r"(You can|You had|and wins|can force)", sentence)[1]] += 1
        solving.play_answer()
        check_boards(f"by taking {solving.won_with.words}", history, puzzle.solution())
    assert len(kinds) == 4


def test_a_wrong_move_is_punished_with_a_win_where_there_is_one():
    punished = 0
    for puzzle in SAMPLE:
        for move in puzzle.position.moves:
            after = puzzle.position.play(move)
            if any(after.play(reply).winner for reply in after.moves):
                assert after.play(respond(puzzle.position, puzzle.turns, move).reply).winner
                punished += 1
    assert punished


def test_the_levels_are_what_the_manual_says():
    for puzzle in SAMPLE:
        position, move = puzzle.position, puzzle.solution()[0]
        glance = search(judge_of(shipped_net()), position, 0).lines[0].moves[0]
        assert (glance != move) == (puzzle.level in (3, 5, 7))
        assert (position.play(move).boards[move // 9] == position.turn) == (puzzle.level == 1)


@pytest.mark.long
def test_no_two_are_alike_when_turned_or_share_an_ending():
    assert len(SHIPPED) >= 2000
    seen = set()
    for level, game in SHIPPED:
        ending = puzzle_mine.ending_of(Puzzle(UltimatePosition.parse(game), level))
        assert seen.isdisjoint(ending)
        seen |= ending


def test_the_tool_mines_the_shipped_puzzles_from_its_seed():
    mined = json.loads(puzzle_mine.as_json(islice(puzzle_mine.mine(puzzle_mine.SEED), 12)))
    for found, shipped in zip(mined["calendar"], LISTS["calendar"], strict=True):
        assert found == shipped[: len(found)]


def test_the_calendar_is_the_same_in_every_release():
    """Players compare results by date. Never change these figures to suit a change."""
    assert str(daily_puzzle(MONDAY).position) == (
        "36 3 27 4 39 32 48 35 75 29 19 16 64 17 77 52 70 67 42 59 50 46 14 53 76 5 49 56 25 65"
    )
    calendar = [(str(puzzle.position), puzzle.turns) for puzzle in days(7 * 121)]
    assert zlib.crc32(repr(calendar).encode()) == 4016894331


def test_the_calendar_does_not_repeat_for_two_years_and_hardens_through_the_week():
    calendar = days(2 * 366)
    assert len({puzzle.position.key for puzzle in calendar}) == len(calendar)
    assert [puzzle.level for puzzle in calendar[:14]] == [*LEVELS, *LEVELS]
    assert [puzzle.turns for puzzle in calendar[:7]] == [1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize("day", [date.min, date(1970, 1, 1), date.max])
def test_any_date_has_a_puzzle(day):
    assert daily_puzzle(day).level == day.isoweekday()


def test_more_puzzles_go_on_without_end_by_coming_back_turned():
    count = len(LISTS["practice"][3])
    laps = [practice_puzzle(4, lap * count) for lap in range(9)]
    assert len({puzzle.position.key for puzzle in laps}) == 8
    for puzzle in laps:
        assert len(brute_force.moves_that_win(puzzle.position.history, puzzle.turns)) == 1
        assert puzzle.position.marks == laps[0].position.marks
        assert not puzzle_mine.ending_of(puzzle).isdisjoint(puzzle_mine.ending_of(laps[0]))
