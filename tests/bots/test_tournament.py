import errno
import json
import shutil
import signal
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise, permutations, product
from random import Random
from threading import Thread

import psutil
import pytest

from game import api
from game.cli import main
from game.core.errors import RefusedError
from game.play.bots import process, tether
from game.play.games import NOUGHTS
from game.play.marking.answer_set import AnswerSet
from game.play.marking.book import Waiting, waiting_words
from game.play.marking.marks import mark_bot
from game.play.players import Player
from game.play.roster import ROSTER
from game.play.series import GameRecord
from game.play.tally import Tally, margin_of
from game.play.tournament import exact
from game.play.tournament.event import Tournament
from game.play.tournament.final import champions, finalists, result_words
from game.play.tournament.pairing import BotFaults, SeatedGame, play_pairing
from game.play.tournament.standings import Scoreboard
from game.store.results import Entry, write_games, write_results
from game.workers.tournament import run_tournament
from tests.support import MAIN, ROOT, SAMPLES, is_gone, posix_only, read_csv, wait_for
from tools.tour.pupils import class_of

CASES = ROOT / "tests" / "bots" / "cases"
FIRST = "return position.moves[0]"
DICE = "import random\nreturn random.choice(position.moves)"


def tally_of(*pairs):
    """Each pair is two winners and a tag: pairs with the same tag are the same games."""
    tally = Tally()
    for first, second, tag in pairs:
        tally.add("X", GameRecord((tag,), first))
        tally.add("O", GameRecord((tag,), second))
    return tally


def test_exact_pairings_give_the_odds_that_fractions_do():
    kinds = ("easy", "hard", "loser")
    meetings = exact.Meetings(Tournament(NOUGHTS, tuple(map(Player.opponent, kinds)), 1))
    answers = (AnswerSet.of_agent(ROSTER[kind].agent()) for kind in kinds)
    pairings = [pairing for each in enumerate(answers) for pairing in meetings.enter(*each)]
    assert len(pairings) == 3
    for solved in chain(*pairings):
        assert solved.odds == pytest.approx(api.odds(kinds[solved.x], kinds[solved.o]), abs=1e-12)
        assert solved.odds[("X", None, "O").index(solved.sample.winner)] > 0


@pytest.mark.long
def test_bots_with_the_same_answers_get_the_same_standings(run, tmp_path):
    cases = ("returns_nothing", "dice", "blocks")
    for copy, case in product(range(3), cases):
        shutil.copy(CASES / f"{case}.py", tmp_path / f"{copy}{case}.py")
    standings = run(tmp_path, "easy")["by name"]
    for case in cases:
        copies = [standings[f"{copy}{case}"] for copy in range(3)]
        assert len({(each["share"], each["margin"], each["forfeits"]) for each in copies}) == 1
    assert len({each["share"] for each in standings.values()}) == 4


@pytest.mark.long
def test_a_3x3_game_starts_afresh_and_a_bot_that_remembers_replays_it(run, write):
    bot = write("turns = [-1, 0] * 3\ndef move(position): return position.moves[turns.pop()]")
    games = run(bot, "easy", "--games", 6)["games"]
    assert len(games) == 6
    for game in games:
        fresh, position = api.get_agent(bot), api.Position()
        for square in game["moves"]:
            if game[position.turn.lower()] == str(bot):
                assert list(api.chances(fresh, position)) == [square]
            position = position.play(square)
        assert position.finished


def test_exact_pairings_have_no_games_and_no_margin(run, write):
    bot = write(FIRST)
    results = run(bot, "HARD", "hard", "medium")

    def share(rival):
        as_x, as_o = api.odds(bot, rival), api.odds(rival, bot)
        return (as_x.x + as_o.o + (as_x.draw + as_o.draw) / 2) / 2

    assert results["games"] == []
    assert [each["agent"] for each in results["standings"]] == ["hard", "medium", str(bot)]
    assert results["by name"]["mine"] == {
        "agent": str(bot),
        "name": "mine",
        "share": pytest.approx((share("hard") + share("medium")) / 2),
        "margin": 0,
        "forfeits": 0,
    }


def test_a_bot_is_played_only_where_its_failure_can_arise(run, write):
    fussy = write(f"assert position.cells != '........X'\n{FIRST}", "fussy.py")
    first, last = write(FIRST, "first.py"), write("return position.moves[-1]", "last.py")
    results = run(fussy, first, last, "--games", 4)
    seats = [(game["x"], game["o"]) for game in results["games"]]
    assert seats == [(str(fussy), str(last)), (str(last), str(fussy))] * 2
    forfeited = results["games"][1]
    assert (forfeited["moves"], forfeited["winner"]) == ([8], "X")
    assert "AssertionError (fussy.py, line 2)" in forfeited["forfeit"]
    assert [results["by name"][name]["forfeits"] for name in ("fussy", "last")] == [2, 0]


def test_ultimate_is_played_in_pairs_that_share_an_opening(run, write):
    games = run(write(FIRST), write(FIRST, "twin.py"), "--game", "ultimate", "--games", 6)["games"]
    assert len({tuple(game["moves"][:4]) for game in games}) == 3
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one["x"], one["o"], one["moves"][:4]) == (
            other["o"],
            other["x"],
            other["moves"][:4],
        )
        end = api.UltimatePosition(one["moves"])
        assert (end.finished, end.winner, one["forfeit"]) == (True, one["winner"], None)


@pytest.mark.long
def test_who_is_out_and_when_is_the_same_with_any_number_of_workers(run, write, tmp_path):
    write("while True: pass", "endless.py")
    write("def move(position)\n    pass", "broken.py")
    write(DICE, "dice.py")
    flags = ["--game", "ultimate", "--games", 4, "--seed", 1, "--move-seconds", 0.5]
    results = run(tmp_path, "easy", *flags, "--workers", 1)
    assert run(tmp_path, "easy", *flags, "--workers", 3) == results
    assert [results["by name"][name]["forfeits"] for name in ("broken", "dice")] == [12, 0]
    assert results["by name"]["broken"]["share"] == 0
    late = [game for game in results["games"] if "more than 0.5 s" in (game["forfeit"] or "")]
    assert sum(bool(game["moves"]) for game in late) == 3
    assert len(late) == results["by name"]["endless"]["forfeits"] >= 8


def test_if_both_are_out_neither_scores(run, write):
    one, other = write("import nothing\ndef move(p): pass"), write("def mvoe(p): pass", "b.py")
    results = run(one, other, "--games", 2)
    assert [(each["share"], each["forfeits"]) for each in results["standings"]] == [(0, 2)] * 2
    assert [(game["moves"], game["winner"]) for game in results["games"]] == [([], None)] * 2


def test_a_bot_remembers_a_pairing_and_no_more(run, write):
    bot = write(
        """
        games = []
        def move(position):
            games.extend([1] * (position.marks < 6))
            assert len(games) <= 2
            return position.moves
        """
    )
    games = run(bot, "easy", "rookie", "--game", "ultimate", "--games", 4)["games"]
    assert [bool(game["forfeit"]) for game in games[:8]] == [False, False, True, True] * 2


def test_a_bot_is_told_its_time(run, write):
    bot = write(f"from game.api import move_seconds\nassert move_seconds() == 30\n{FIRST}")
    results = run(bot, "easy", "--game", "ultimate", "--games", 2, "--move-seconds", 30)
    assert results["by name"]["mine"]["forfeits"] == 0
    assert api.move_seconds() == 2


@pytest.mark.parametrize("game", ["noughts", "ultimate"])
def test_a_bot_that_never_moves_scores_nothing_from_its_rivals_forfeits(run, write, tmp_path, game):
    write("print(position.moves[0])", "a_prints.py")
    write("def move(position)", "b_broken.py")
    write("return 1 / 0", "c_divides.py")
    write(DICE, "d_works.py")
    results = run(tmp_path, "--game", game, "--games", 4)
    assert [(each["name"], each["share"]) for each in results["standings"]] == [
        *[("d_works", 1), ("a_prints", 0), ("b_broken", 0), ("c_divides", 0)]
    ]
    won = {game[game["winner"].lower()] for game in results["games"] if game["winner"]}
    assert won == {str(tmp_path / "d_works.py")}


def test_a_bot_that_prints_its_move_is_said_to_return_nothing(write):
    event = Tournament(
        NOUGHTS, (Player.find(write("print(4)"), NOUGHTS), Player.opponent("easy")), 0
    )
    board = Scoreboard(event)
    board.add(chain.from_iterable(run_tournament(event, workers=1)))
    assert board.verdict() == "Easy wins."  # There is no luck in that.
    assert board.standings()[1].usual_forfeit.brief == "returned nothing, line 2"


def test_an_empty_table_of_games_is_not_called_the_games(tmp_path, capsys):
    assert main(["tournament", "easy", "hard", "--csv", str(tmp_path / "e.csv")]) == 0
    assert "worked out exactly, so" in (said := capsys.readouterr().err)
    assert "The games are in" not in said
    assert read_csv(tmp_path / "e.csv") == []


def test_repeats_never_narrow_a_margin_and_a_sweep_has_one():
    pairs = [("X", "O", 1), (None, "X", 2), ("X", None, 3), ("X", "O", 4), ("X", "X", 5)]
    assert tally_of(*pairs, *pairs[:1] * 50).margin == tally_of(*pairs).margin
    assert tally_of(*pairs[:1] * 50).margin > 0.9
    for winners in (("X", "O"), ("O", "X"), (None, None)):
        sweep = tally_of(*((*winners, tag) for tag in range(10)))
        assert 0.1 < sweep.margin < 0.3
        assert margin_of([sweep], rivals=4) == pytest.approx(sweep.margin / 4, abs=1e-6)


@pytest.mark.parametrize(("pairs", "rivals"), [(10, 1), (50, 1), (10, 5)])
def test_the_margin_covers_the_truth_about_95_times_in_100(pairs, rivals):
    rng, covered = Random(1), 0
    for _ in range(1000):
        tallies = [
            tally_of(
                *((*rng.choices(["X", None, "O"], [41, 22, 37], k=2), n) for n in range(pairs))
            )
            for _ in range(rivals)
        ]
        share = sum(tally.share for tally in tallies) / rivals
        covered += abs(share - 0.5) <= margin_of(tallies, rivals)
    assert 930 <= covered <= 975


def test_close_places_are_not_called():
    board = Scoreboard(Tournament(NOUGHTS, tuple(map(Player.opponent, list(ROSTER)[:3])), 0))
    for number in range(20):
        winner = "XO"[number % 2]
        board.add(
            SeatedGame(*(one, 2)[:: -1 if number % 2 else 1], GameRecord((number,), winner))
            for one in (0, 1)
        )
        board.add([SeatedGame(*(0, 1)[:: -1 if number % 2 else 1], GameRecord((number,), "X"))])
    assert not board.partial
    assert board.verdict() == "The top two are too close to call."
    assert [[each.entrant for each in run] for run in board.close_calls()] == [[0, 1]]


def duel(pairs_won, games=40):
    """Easy and Hard after 20 different pairs of games. Hard sweeps so many, and Easy the rest."""
    players = Player.opponent("easy"), Player.opponent("hard")
    board = Scoreboard(Tournament(NOUGHTS, players, 0, games))
    for pair in range(20):
        first, second = "OX" if pair < pairs_won else "XO"
        board.add([SeatedGame(0, 1, GameRecord((pair,), first))])
        board.add([SeatedGame(1, 0, GameRecord((pair,), second))])
    return board


def test_nobody_wins_until_the_gap_is_wider_than_both_margins_together():
    first, second = duel(13).standings()
    assert max(first.margin, second.margin) < first.share - second.share
    assert duel(13).verdict() == "The top two are too close to call."
    assert duel(16).verdict() == "Hard wins."
    assert duel(16, games=100).verdict() == "Hard leads."


def test_places_are_too_close_to_call_only_if_all_their_margins_overlap(tmp_path):
    board = class_of(30, tmp_path).board
    assert all(upper.is_close_to(lower) for upper, lower in pairwise(board.standings()[:20]))
    assert len(board.close_calls()) > 2
    for run in board.close_calls():
        assert max(p.share - p.margin for p in run) <= min(p.share + p.margin for p in run)


def ranked(players, *shares):
    """A finished tournament in which a higher figure beats a lower, and equal ones draw."""
    board = Scoreboard(Tournament(NOUGHTS, tuple(players), 0))
    for x, o in permutations(range(len(players)), 2):
        odds = shares[x] > shares[o], shares[x] == shares[o], shares[x] < shares[o]
        board.add([exact.SolvedGame(x, o, odds, GameRecord((), None))])
    return board


@pytest.mark.parametrize(
    ("kinds", "shares", "entrants"),
    [
        ("hbbb", (9, 3, 2, 1), [1, 2]),
        ("hbhh", (9, 1, 5, 3), [0, 2]),
        ("hbbb", (9, 3, 3, 1), [1, 2]),
        ("hbbbb", (9, 3, 3, 3, 1), [1, 2, 3]),
    ],
)
def test_who_is_in_the_final(write, kinds, shares, entrants):
    players = [Player.find({"h": "hard", "b": write(FIRST)}[kind], NOUGHTS) for kind in kinds]
    assert [each.entrant for each in finalists(ranked(players, *shares)).placings] == entrants


def test_a_tie_for_second_goes_by_lot_and_not_by_the_alphabet():
    board, seconds = ranked([Player.opponent("easy")] * 4, 9, 3, 3, 3), set()
    for seed in range(20):
        board.tournament = replace(board.tournament, seed=seed)
        (first, second), drawn_from = finalists(board)
        assert (first.entrant, drawn_from) == (0, 3)
        seconds.add(second.entrant)
    assert seconds == {1, 2, 3}


@pytest.mark.parametrize(
    ("shares", "winners", "words"),
    [
        ((2, 1), [1, 1], "Bo won both games against Al."),
        ((2, 1), [0, None], "Al won one game against Bo, and drew the other."),
        ((2, 1), [1, 0], "Al and Bo won a game each. Al takes the title for finishing higher"),
        ((1, 1), [None, None], "Al and Bo drew both games. They were level in the tournament too"),
    ],
)
def test_the_finals_result_in_words(shares, winners, words):
    best = champions(ranked([Player.opponent("easy")] * 2, *shares).standings(), winners)
    assert result_words(["Al", "Bo"], winners, best).startswith(words)


def test_the_slow_bots_are_named_until_they_are_left_behind():
    board = Scoreboard(Tournament(NOUGHTS, tuple(map(Player.opponent, ROSTER)), 0))
    assert not waiting_words(board)
    board.add([Waiting((3, 0, 1, 2))])
    assert waiting_words(board) == "Waiting for Hard, Easy and 2 others"
    board.withdraw(0)
    assert waiting_words(board) == "Waiting for Hard, Sabotaged and Medium"


def test_going_on_without_an_entrant_is_as_if_it_had_never_entered():
    players = [Player.opponent("easy")] * 4
    board = ranked(players, 4, 3, 2, 9)
    board.withdraw(3)
    assert (board.standings(), board.progress) == (ranked(players[:3], 4, 3, 2).standings(), 1)


def test_equal_shares_share_a_place():
    assert [each.place for each in duel(10).standings()] == [1, 1]
    assert [each.place for each in duel(11).standings()] == [1, 2]


def test_the_files_are_as_they_were_first_released(tmp_path):
    board = Scoreboard(Tournament(NOUGHTS, (Player.opponent("easy"),) * 2, 0))
    board.add([SeatedGame(0, 1, GameRecord((0, 3, 1, 4, 2), "X"))])
    files = [tmp_path / f"tournament-{name}.csv" for name in ("games", "standings")]
    write_results(*files, board, [Entry("easy", "Easy"), Entry("zoë.py", "=Zoë")])
    assert list(map(read_csv, files)) == [read_csv(SAMPLES / "v3" / file.name) for file in files]


NOT_TEXT = [
    *("=1+1", " @x", "-a", "007", "1/2", "1e5", "50%", "True", "#N/A", "#DIV/0!", "(1)", "($1.50)"),
    *("May 2", "2-may", "SEPT2", "March 3rd, 2020", "Mon 5 Jan", "2020-01-02T10:30Z"),
    *("10 pm", "9:30 a.m.", "7 A", "$5", "5 €", "£1,000", "1 1/2", "٣"),
]


@pytest.mark.parametrize(
    "name", [*NOT_TEXT, "May", "Mark 2", "Team 7", "p1", "7a", "7b/bot.py", "#ann"]
)
def test_only_what_a_spreadsheet_would_change_is_guarded(tmp_path, name):
    entry, path = Entry(name, name), tmp_path / "games.csv"
    write_games(path, [(entry, entry, GameRecord((), None))], partial=False)
    (row,) = read_csv(path)
    assert row["x"] == row["o_name"] == "'" * (name in NOT_TEXT) + name


def test_a_name_stays_text(write, tmp_path):
    name = "May 2"
    bot, path = write(f"NAME = {name!r}\ndef move(p): return p.moves"), tmp_path / "games.csv"
    assert main(["match", str(bot), "easy", "--games", "3", "--csv", str(path)]) == 0
    assert [row["x_name"] for row in read_csv(path)] == [f"'{name}", "Easy", f"'{name}"]


@pytest.mark.long
@posix_only
@pytest.mark.parametrize("how", [signal.SIGINT, getattr(signal, "SIGKILL", 9)])
def test_stopping_keeps_what_was_played_and_leaves_no_process(write, tmp_path, how):
    bot = write(
        """
        games = []
        def move(position):
            games.extend([1] * (position.marks < 6))
            if len(games) == 3:
                __import__("time").sleep(1)
                open("stuck", "w").close()
                sum(range(10**14))
            return position.moves
        """
    )
    path = tmp_path / "games.csv"
    path.write_text("last week's", encoding="utf-8")
    flags = ["--game", "ultimate", "--move-seconds", "999", "--json", "--csv", path]
    with subprocess.Popen([*MAIN, "tournament", bot, "easy", *flags], stdout=subprocess.PIPE) as it:
        wait_for((tmp_path / "stuck").exists)
        family = psutil.Process(it.pid).children(recursive=True)
        it.send_signal(how)
        printed = it.stdout.read()
    wait_for(lambda: all(map(is_gone, family)))
    if how == signal.SIGINT:
        assert (len(json.loads(printed)["games"]), json.loads(printed)["partial"]) == (2, True)
        rows = read_csv(path) + read_csv(tmp_path / "games-standings.csv")
        assert Counter(row["partial"] for row in rows) == {"true": 4}
        assert (tmp_path / "games.csv.bak").read_text(encoding="utf-8") == "last week's"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "from 2 to 64 entrants, not 1"),
        ("easy Easy", "not 1"),
        ("many", "not 65"),
        ("easy empty", "no 3×3 bot in empty"),
        ("easy hard --games 5", "must be even"),
        ("easy hard --games 0", "at least 2"),
        ("easy hard --games 2000000", "limit is 1,000,000"),
        ("easy hard --workers 0", "--workers must be from 1"),
        ("easy hard --seed -1", "--seed must be from 0"),
        ("easy master", "master plays Ultimate"),
        ("easy gone.py", "no such file"),
        ("easy hard --marks nowhere/marks.csv", "cannot write --marks"),
        ("easy hard --csv a.csv --marks a.csv", "are the same file"),
        ("easy hard --csv a.csv --marks a-standings.csv", "--marks is the same file"),
        ("easy hard --csv nowhere/games.csv", "cannot write --csv"),
    ],
)
def test_refusals(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "many").mkdir()
    for number in range(65):
        (tmp_path / "many" / f"{number}.py").write_text(
            "def move(position): return 0", encoding="utf-8"
        )
    assert main(["tournament", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.long
@posix_only
@pytest.mark.parametrize("closed", ["<&-", "<&- 2>&-"])
def test_bots_play_with_standard_streams_closed(write, closed):
    command = [*MAIN, "tournament", write(DICE), "easy", "--games", "2", "--json"]
    printed = subprocess.check_output(["sh", "-c", f'exec "$@" {closed}', "sh", *command])
    assert [game["forfeit"] for game in json.loads(printed)["games"]] == [None, None]


@pytest.mark.parametrize("refused", ["process", "thread", "python"])
def test_a_process_that_the_system_refuses_is_no_forfeit(write, monkeypatch, refused):
    def refuse(*_, **__):
        if refused == "thread":
            raise RuntimeError("can't start new thread")
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    if refused == "python":
        monkeypatch.setattr(process, "_RUN", "import os; os._exit(1)")
    else:
        monkeypatch.setattr(
            *((Thread, "start") if refused == "thread" else (tether, "start")), refuse
        )
    players = Player.find(write(FIRST), NOUGHTS), Player.opponent("easy")
    games = play_pairing(Tournament(NOUGHTS, players, 0), (0, 1), {0: BotFaults(), 1: BotFaults()})
    with pytest.raises(RefusedError, match="a process could not be started"):
        next(games)
    with pytest.raises(RefusedError):
        mark_bot(players[0].bot)
