import json
from contextlib import closing, suppress

from hypothesis import given, strategies

from game.core.errors import FormatError
from game.play.tournament.final import finalists
from game.play.tournament.standings import Scoreboard
from game.store.saves import Saves
from game.store.tournament import TOURNAMENT
from tests.support import SAMPLES, corrupt, fill_the_disk
from tools.tour.pupils import class_of

SAMPLE = (SAMPLES / "v4" / "tournament.json").read_bytes()


def test_version_1_opens_whole():
    results = TOURNAMENT.load(SAMPLE)
    board, names = results.board, [player.name for player in results.board.tournament.players]
    assert names == ["Zoë", "table-1 / bot", "table-2 / bot", "slow", "Hard"]
    assert (board.extent, board.withdrawn, board.partial) == (
        "6 games and 3 exact pairings",
        [3],
        False,
    )
    assert board.standings()[-1].usual_forfeit.brief == "returned nothing, line 2"
    assert [path.name for path in (*results.folders, results.left_out[0].path)] == ["7b", "ed.zip"]
    if results.folders[0].is_absolute():  # Its paths are not Windows'.
        assert TOURNAMENT.dump(results) == SAMPLE


@given(data=strategies.data())
def test_any_damage_loads_or_is_our_error(data):
    document = json.loads(SAMPLE)
    del document["checksum"]
    corrupt(document["data"], data)
    with suppress(FormatError):
        results = TOURNAMENT.load(json.dumps(document).encode())
        assert results.board.verdict()
        assert finalists(results.board)
        assert TOURNAMENT.dump(results)


def last_in(home):
    with closing(Saves(home)) as saves:
        return saves.tournament.results


def test_partial_results_never_replace_complete_ones(home, tmp_path):
    whole = class_of(4, tmp_path / "class")
    part = whole._replace(board=Scoreboard(whole.board.tournament))
    part.board.add(whole.board.games()[:3])
    with closing(Saves(home)) as saves:
        for results, played in ((part, 3), (whole, 12), (part, 12)):
            saves.tournament.keep(results)
            assert last_in(home).board.played == played
    assert last_in(home).board.standings() == whole.board.standings()


def test_it_is_saved_once_the_disk_has_room(home, tmp_path, monkeypatch):
    with closing(Saves(home)) as saves:
        with monkeypatch.context() as patch:
            fill_the_disk(patch)
            saves.tournament.keep(class_of(3, tmp_path / "class"))
        assert list(saves.notices.unsaved) == ["tournament"]
        saves.flush()
        assert not saves.notices.unsaved
        assert last_in(home).board.played == 6
