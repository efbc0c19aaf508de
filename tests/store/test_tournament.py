import json
import os
from contextlib import suppress

from hypothesis import given, strategies

from game.core.errors import FormatError
from game.play.marking.book import MarkBook, Marked
from game.play.marking.marks import BotMark
from game.play.tournament.final import finalists
from game.store import files
from game.store.results_folder import ResultsFolder, open_latest
from game.store.savefile import Notices
from game.store.tournament import TOURNAMENT
from tests.support import SAMPLES, corrupt, fill_the_disk, read_csv
from tools.tour.pupils import class_of, save_as_latest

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


def test_a_full_disk_is_reported_until_there_is_room(home, tmp_path, monkeypatch):
    results = class_of(3, tmp_path / "class")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        folder = save_as_latest(results, home)
    assert "cannot write" in folder.problem
    folder.write(results, None)
    assert not folder.problem
    assert open_latest(home, Notices())[0].board.standings() == results.board.standings()


def test_a_table_that_is_held_open_keeps_to_one_other_name(home, tmp_path, monkeypatch):
    results = class_of(3, tmp_path / "class")
    book, folder = MarkBook(results.board.players), ResultsFolder.dated(home / "tournaments")
    replace = os.replace

    def refuse_held(source, target):
        if target.name in ("marks.csv", "standings.csv") and target.exists():
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_held)
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0)
    for entrant in range(3):
        book.add([Marked(entrant, BotMark(50))])
        folder.write(results, book)
    assert [path.stem for path in folder.written.values()] == ["marks-2", "games", "standings-2"]
    assert [row["mark"] for row in read_csv(folder.table("marks.csv"))] == ["50"] * 3
    assert len(list(folder.path.glob("*.csv"))) == 5
