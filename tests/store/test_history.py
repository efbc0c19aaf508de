"""The record behind Your games."""

import json
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, strategies

from game.core.errors import FormatError, NoughtsError
from game.core.results import Result
from game.noughts.coach.verdicts import review
from game.noughts.rules import START, Position
from game.play import practise
from game.play.games import NOUGHTS, ULTIMATE
from game.play.history import KEPT_REVIEWS, Asked, awaiting_review, habits
from game.play.match import Match
from game.play.players import Player
from game.store.history import HISTORY, ULTIMATE_HISTORY, reasons_of, review_of
from game.store.nemesis import NEMESIS
from game.store.saves import Saves
from tests.support import SAMPLES, corrupt, killed
from tools.tour.history import fill, reviewed

YOU, EASY = Player.human(), Player.opponent("easy")
WON, NO_BLOCK, FORKED = (0, 3, 1, 4, 2), (0, 4, 1, 2, 3, 6), (1, 4, 7, 0, 8, 6, 3, 2)


def played(moves, match=None):
    match = match or Match((YOU, EASY))
    for move in moves:
        match.play(move)
    return match


def listed(saves, game=NOUGHTS):
    return [past.moves for past in saves.history.games(game)]


def test_only_a_persons_whole_games_against_the_computer_are_listed_and_once(home):
    with closing(Saves(home)) as saves:
        saves.end_game(played(WON, Match((YOU, YOU))))
        saves.end_game(played(WON, Match((EASY, EASY))))
        saves.end_game(played([2], Match((YOU, EASY), Position("XX.OO...."))))
        saves.end_game(played(WON[2:], played(WON).practice_from(2)))
        assert listed(saves) == []
        saves.end_game(match := played(WON))
        match.undo()
        saves.end_game(played([8, 5], match))
        saves.resign_game(played([4]))
    with closing(Saves(home)) as again:
        resigned, won = again.history.games(NOUGHTS)
        assert (resigned.moves, resigned.result, resigned.resigned) == ((4,), Result.LOSS, True)
        assert (won.moves, won.result, won.day, won.assisted) == (
            WON,
            Result.WIN,
            date.today(),
            False,
        )


def test_every_game_is_kept_and_only_old_reviews_go(home):
    past = reviewed(played(NO_BLOCK))
    with closing(Saves(home)) as saves:
        fill(saves, [past], KEPT_REVIEWS)
        saves.end_game(played(WON))
    with closing(Saves(home)) as saves:
        assert listed(saves) == [WON, *[NO_BLOCK] * KEPT_REVIEWS]
        *_, kept, oldest = saves.history.games(NOUGHTS)
    assert (review_of(kept), review_of(oldest)) == (review_of(past), None)
    assert (oldest.result, oldest.findings.summary) == (Result.LOSS, past.findings.summary)


def test_a_nemesis_game_that_a_kill_cut_short_is_listed_by_its_level(home):
    whole = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
    with closing(Saves(home)) as saves:
        saves.nemesis.change(seed=whole.seed, name="Gnash", levels=whole.levels[:1])
        rival = saves.nemesis.record.player(whole.levels[0])
        match = played([40], Match((YOU, rival), ULTIMATE.start, against_nemesis=True))
        match.resigned = True
        saves.nemesis.slot.keep_finished(match)
        folder = killed(saves)
    with closing(Saves(folder)) as again:
        (past,) = again.history.games(ULTIMATE)
        assert past.rival[1:] == ("Gnash, level 1", whole.levels[0].face)


def test_damage_and_reset_lose_nothing(home):
    with closing(Saves(home)) as saves:
        saves.end_game(played(WON))
        saves.end_game(played(NO_BLOCK))
    (home / "history.json").write_text("{", encoding="utf-8")
    with closing(Saves(home)) as saves:
        assert listed(saves) == [NO_BLOCK, WON]
        assert "history.json.damaged" in saves.notices.messages[0]
        past = saves.history.games(NOUGHTS)[0]
        copy = saves.reset_progress() / "history.json"
        saves.history.enter_findings(past, reviewed(played(NO_BLOCK)).findings)  # A late review.
        assert (listed(saves), len(HISTORY.load(copy.read_bytes()))) == ([], 2)


def test_a_stored_review_is_the_review():
    past = reviewed(played(FORKED))
    (again,) = HISTORY.load(HISTORY.dump((past,)))
    assert again == past
    assert review_of(again) == next(review(START, FORKED, "X"))
    assert review_of(replace(past, findings=past.findings._replace(packed="junk"))) is None


def test_habits_count_ten_games_without_help_and_compare_only_with_ten_more():
    no_block, forked, won = (
        reviewed(played(moves)) for moves in (NO_BLOCK, FORKED, (4, 1, 0, 2, 8))
    )
    helped = replace(forked, assisted=True)
    games = (helped, helped, helped, no_block, no_block, *[won] * 7, forked, *[no_block] * 9)

    def figures(games):
        return [(each.name, len(each.places), each.games, each.earlier) for each in habits(games)]

    assert figures(games[:4]) == [("Missing a block", 1, 1, None)]
    assert figures(games) == [
        ("Missing a block", 2, 10, None),
        ("Allowing a forced win", 1, 10, None),
    ]
    assert figures((*games, forked, forked)) == [
        ("Missing a block", 2, 10, 9),
        ("Allowing a forced win", 1, 10, 1),
    ]


def test_the_version_1_samples():
    helped, lost = HISTORY.load((SAMPLES / "v4" / "history.json").read_bytes())
    assert (helped.assisted, helped.findings, lost.moves, lost.mended) == (
        True,
        None,
        NO_BLOCK,
        (4,),
    )
    assert lost.findings.mistakes == ((4, "allows-win", 1),)
    assert practise.due((lost,), date.today()) == ([], [])
    (past,) = ULTIMATE_HISTORY.load((SAMPLES / "v4" / "ultimate-history.json").read_bytes())
    assert (past.rival.name, past.day, past.replay().finished) == (
        "Medium",
        date(2026, 12, 1),
        True,
    )
    assert past.findings.summary
    assert habits((past,))
    assert list(awaiting_review((past,))) == [past]  # An earlier Coach made its review.
    assert ULTIMATE_HISTORY.load(ULTIMATE_HISTORY.dump((past,))) == (past,)


def test_the_version_2_samples():
    for name, codec in (("history", HISTORY), ("ultimate-history", ULTIMATE_HISTORY)):
        content = (SAMPLES / "v5" / f"{name}.json").read_bytes()
        past, *_ = games = codec.load(content)
        assert codec.dump(games) == content
        assert review_of(past).summary.sentence == past.findings.summary
        assert past.asked == (Asked(past.findings.mistakes[0], date(2027, 1, 4), True),)
        assert len(reasons_of(past)) == len(past.moves)


@pytest.mark.parametrize(
    ("name", "codec"), [("history", HISTORY), ("ultimate-history", ULTIMATE_HISTORY)]
)
@given(data=strategies.data())
def test_any_damage_loads_or_is_our_error(name, codec, data):
    folder = SAMPLES / data.draw(strategies.sampled_from(["v4", "v5"]))
    document = json.loads((folder / f"{name}.json").read_bytes())
    del document["checksum"]
    corrupt(document["data"], data)
    with suppress(FormatError):
        games = codec.load(json.dumps(document).encode())
        assert codec.load(codec.dump(games)) == games
        assert all(place.habit for place in practise.due(games, date.today()).today)
        for past in games:
            with suppress(NoughtsError):
                past.replay(reasons=reasons_of(past))
            review_of(past)
