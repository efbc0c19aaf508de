import pytest

from game.core.results import Result
from game.noughts.rules import START, Position
from game.play import ladder
from game.play.games import NOUGHTS, ULTIMATE
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTER, ULTIMATE_ROSTER

X_WINS, DRAW = (0, 3, 1, 4, 2), (0, 4, 8, 1, 7, 6, 2, 5, 3)


def after(records, opponent, squares, x_seat=0, assisted=False):
    match = Match((Player.human(), Player.opponent(opponent)), START, x_seat)
    if assisted:
        match.take_help()
    for square in squares:
        match.play(square)
    return ladder.with_game(records, ladder.challenge(match))


@pytest.mark.parametrize(
    ("opponent", "squares", "stars"),
    [("easy", X_WINS, 1), ("medium", DRAW, 0), ("loser", X_WINS, 0), ("loser", DRAW, 1)],
)
def test_goals(opponent, squares, stars):
    assert ladder.stars(after({}, opponent, squares), NOUGHTS, ROSTER[opponent]) == stars


def test_a_draw_must_be_held_with_each_mark():
    records = after(after({}, "hard", DRAW), "hard", DRAW)
    assert ladder.stars(records, NOUGHTS, ROSTER["hard"]) == 1
    assert ladder.stars(after(records, "hard", DRAW, x_seat=1), NOUGHTS, ROSTER["hard"]) == 2


def test_help_earns_no_star_or_streak_but_counts_in_the_record():
    assert after({}, "easy", X_WINS, assisted=True) == {"easy": ladder.Record(wins=1)}


def test_a_miss_ends_a_streak_and_the_best_is_kept():
    records = after(after(after({}, "easy", X_WINS), "easy", X_WINS), "easy", X_WINS, x_seat=1)
    assert records["easy"] == ladder.Record(2, 0, 1, streak=0, best_streak=2, met_as="X")


def test_only_a_person_against_the_roster_from_the_empty_board_counts():
    you, easy = Player.human(), Player.opponent("easy")
    for match in (
        Match((you, you)),
        Match((easy, easy)),
        Match((you, easy), Position("XX.OO....")),
    ):
        assert ladder.challenge(match) is None


def test_ultimate_has_a_star_for_each_mark_and_records_of_its_own():
    easy = ULTIMATE_ROSTER["easy"]
    records = ladder.with_game({}, ladder.Challenge(ULTIMATE, easy, "X", True, Result.WIN))
    records = ladder.with_game(records, ladder.Challenge(ULTIMATE, easy, "O", True, Result.DRAW))
    assert (ladder.total_stars(records, ULTIMATE), ladder.all_stars(ULTIMATE)) == (1, 10)
    assert (ladder.total_stars(records, NOUGHTS), ladder.all_stars(NOUGHTS)) == (0, 12)
    assert ladder.match_against(records, ULTIMATE, easy, Player.human()).mark_of(0) == "O"


def test_the_next_opponent_is_the_next_with_a_star_to_win():
    def after_playing(opponent, done):
        records = dict.fromkeys(done, ladder.Record(met_as="OX"))
        attempt = ladder.Challenge(NOUGHTS, ROSTER[opponent], "X", True, Result.WIN)
        return ladder.next_opponent(records, attempt).id

    assert after_playing("easy", []) == "sabotaged"
    assert after_playing("easy", ["sabotaged"]) == "medium"
    assert after_playing("net", ["easy"]) == "sabotaged"
    assert after_playing("hard", ROSTER) == "minimax"
