"""While the review asks for a better move, neither its board nor its words point at one."""

import pygame
import pytest

from game.core.lines import SQUARE_NAMES
from game.noughts.coach.verdicts import judge
from game.play.games import NOUGHTS, ULTIMATE
from game.ui.scenes.match.review import moment as moments
from game.ui.scenes.match.review.moment import Moment
from game.ui.views.board import KEY_DIGITS
from game.ultimate import review as ultimate
from game.ultimate.rules import START
from tests.support import UNFINISHED
from tests.ui.test_review import review_a_missed_win_in_2
from tests.ultimate.games import random_game


@pytest.fixture
def words_of(monkeypatch):
    """What a moment's panel says, without the time that drawing it would take."""
    said = []
    monkeypatch.setattr(moments, "draw_heading", lambda *_: None)
    monkeypatch.setattr(moments, "draw_story", lambda _, *story: said.append(story))

    def words_of(moment):
        moment.draw_words(None, "")
        title, finding, note = said.pop()
        return f"{title} {finding} {note.title} {note.sentence}"

    return words_of


def marked(diagram):
    return {*diagram.tiles, *(move for line, _ in diagram.links for move in line)}


def test_a_missed_block_is_named_only_once_it_is_found(game):
    game.paste("0 4 1 8 2")
    game.click("next")
    assert "Find a better move" in game.words()
    assert "top right" not in game.words()
    assert marked(game.scene.diagram) == {8}
    assert not game.widget("cost").enabled
    game.press(pygame.K_KP9)
    assert "top right" in game.words()
    assert game.widget("cost").enabled


@pytest.mark.long
@pytest.mark.parametrize("reverse", [False, True])
def test_no_3x3_question_marks_or_names_a_free_square_even_after_a_miss(game, words_of, reverse):
    moment, asked = Moment(game.scene, NOUGHTS, "X"), 0
    game.app.prefer(muted=True)
    for position in UNFINISHED:
        errors = [
            each for move in position.moves if (each := judge(position, move, reverse)).better
        ]
        for error, tried in zip(errors, errors[1:] + errors[:1], strict=True):
            moment.pose(position, error, asks=True, reverse=reverse)
            for known in ({error.move}, {error.move, tried.move}):
                words = words_of(moment)
                assert moment.is_open
                assert marked(moment.diagram) == known
                assert not any(SQUARE_NAMES[move] in words for move in {*position.moves} - known)
                moment.key(ord(KEY_DIGITS[tried.move]))
                moment.update(0)
            asked += 1
    assert asked > 3_000


@pytest.mark.long
def test_no_ultimate_question_marks_a_move_or_picks_out_a_board_to_play_in(game, words_of):
    moment, causes, shown = Moment(game.scene, ULTIMATE, "X"), set(), 0
    moment.thinker.warm_up = lambda: None
    positions = random_game(1)
    *_, review = ultimate.review(START, positions[-1].history)
    for position, verdict in zip(positions, review.verdicts, strict=False):
        moment.pose(position, verdict, asks=True, reverse=False)
        if moment.is_open:
            diagram, board = moment.diagram, verdict.better[0] // 9
            assert marked(diagram) & {*position.moves} == {verdict.move}
            assert not {*diagram.emphasis.boards} & {*position.playable_boards}
            if board != verdict.move // 9 and board != verdict.move % 9:
                assert SQUARE_NAMES[board] not in words_of(moment)
            causes.add(verdict.cause)
            shown += len(diagram.tiles) > 1
    assert {"missed-win", "gives-board", "passes-board", "misses-block"} <= causes
    assert shown


def test_pointing_does_not_say_what_a_move_would_do(game):
    review_a_missed_win_in_2(game)
    before = game.words()
    game.hover("square 69")
    assert game.words() == before
    assert "Find a better move" in before


@pytest.mark.parametrize("turns", [4, 5])
def test_a_forced_win_of_more_than_four_moves_is_shown_and_not_asked(game, turns):
    review = review_a_missed_win_in_2(game)
    verdict = review.verdict._replace(turns=turns)
    review.moment.pose(review.match.start, verdict, asks=True, reverse=False)
    assert review.moment.is_open == (turns == 4) != (verdict.instead in game.words())
