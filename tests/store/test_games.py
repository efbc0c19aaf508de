import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given, strategies

from game.core.errors import FormatError, NoughtsError
from game.noughts.agents.builtin import shipped_champion
from game.noughts.agents.rulebook import Rulebook
from game.noughts.coach.reasons import explain
from game.play.games import NOUGHTS, ULTIMATE
from game.play.ladder import Record
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTER, ROSTERS
from game.store.games import GAME, ULTIMATE_GAME
from game.store.profile import PREFERENCES, RECORDS, Preferences
from game.store.saves import Saves
from game.ultimate import coach
from game.ultimate.agents import SearchAgent, shipped_net
from game.workers.thinking import choose_move
from tests.support import SAMPLES, corrupt, fill_the_disk

V2 = SAMPLES / "v2"
CODECS = {NOUGHTS: GAME, ULTIMATE: ULTIMATE_GAME}
FILES = ("game.json", "ultimate-game.json", "ladder.json", "settings.json")


def self_play(player, game, moves):
    match = Match((player, player), game.start)
    for seed in range(moves):
        match.play(choose_move(player.agent, match.position, lambda: True, seed))
    return match


def editable(path):
    document = json.loads(path.read_bytes())
    del document["checksum"]
    return document


@pytest.fixture
def used(home):
    home.mkdir()
    for name in FILES:
        shutil.copy(V2 / name, home)
    return home


def test_the_version_2_samples(used):
    saves = Saves(used)
    assert not saves.notices.messages
    assert saves.preferences.value == Preferences(
        3, True, True, False, "fast", False, (1000, 700), "ultimate", True
    )
    assert saves.records.value["ultimate/hard"] == Record(1, 0, 4, 1, 1, "O")
    small, large = saves.unfinished[NOUGHTS], saves.unfinished[ULTIMATE]
    assert [move.reason.kind for move in small.moves] == ["perfect", "net"] * 2
    assert (large.title, large.tally, large.mark_of(0)) == ("Zoë against Hard", [1, 2, 0], "O")
    assert len(large.moves) == 5
    assert large.moves[-1].reason.positions > 1000


@pytest.mark.parametrize("game", CODECS, ids=lambda game: game.id)
def test_every_reason_comes_back_without_asking_an_agent(game, monkeypatch):
    own = shipped_net() if game is ULTIMATE else shipped_champion().net
    players = [Player.of_net(own), *(Player.opponent(kind, game) for kind in ROSTERS[game])]
    matches = [self_play(player, game, 4) for player in players]
    for kind in {Rulebook, SearchAgent, *(type(player.agent) for player in players)}:
        monkeypatch.delattr(kind, "choices")
    for match in matches:
        (again,) = CODECS[game].load(CODECS[game].dump((match,)))
        assert (again.moves, again.title) == (match.moves, match.title)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_an_unknown_opponent_is_kept_whole(home, version):
    home.mkdir()
    game, ladder = (editable(SAMPLES / version / name) for name in ("game.json", "ladder.json"))
    stranger = {"kind": "bot:mine.py", "name": "Mine", "path": ["any", {"thing": -1}]}
    game["data"]["players"][0] = stranger
    ladder["data"]["bot:mine.py"] = ladder["data"]["hard"]
    (home / "game.json").write_text(json.dumps(game), encoding="utf-8")
    (home / "ladder.json").write_text(json.dumps(ladder), encoding="utf-8")
    saves = Saves(home)
    match = saves.unfinished[NOUGHTS]
    with pytest.raises(NoughtsError, match="no opponent called Mine"):
        match.players[0].agent.choices(match.position)
    saves.keep_game(match)
    saves.records.update(lambda records: {**records, "easy": Record(wins=1)})
    assert not saves.notices.messages
    assert "bot:mine.py" not in ROSTER
    rewritten = editable(home / "game.json")["data"]
    assert rewritten["players"][0] == stranger
    assert len(rewritten["moves"]) == len(game["data"]["moves"])
    kept = editable(home / "ladder.json")["data"]["bot:mine.py"]
    assert kept == {**ladder["data"]["hard"], "counted": []}


@pytest.mark.parametrize("name", FILES)
@given(data=strategies.data())
def test_any_damage_loads_and_can_be_worded_or_is_our_error(name, data):
    codec = dict(zip(FILES, (GAME, ULTIMATE_GAME, RECORDS, PREFERENCES), strict=True))[name]
    document = editable(V2 / name)
    corrupt(document["data"], data)
    with suppress(FormatError):
        value = codec.load(json.dumps(document).encode())
        assert codec.dump(value)
        for move in value[0].moves if codec in CODECS.values() else ():
            if codec is GAME:
                assert explain(move.before, move.choice)
            else:
                assert coach.explain(move.before, move.square, move.reason) or move.after.finished


def test_a_damaged_ultimate_game_is_set_aside_and_costs_nothing_else(used):
    document = editable(used / "ultimate-game.json")
    document["data"]["moves"][3]["square"] = document["data"]["moves"][0]["square"]
    (used / "ultimate-game.json").write_text(json.dumps(document), encoding="utf-8")
    saves = Saves(used)
    assert list(saves.unfinished) == [NOUGHTS]
    (message,) = saves.notices.messages
    assert "cannot play" in message
    assert "ultimate-game.json.damaged" in message


def test_resetting_keeps_a_copy_that_can_be_put_back(used):
    saves = Saves(used)
    before = saves.records.value
    first, second = saves.reset_progress(), saves.reset_progress()
    saves.close()
    fresh = Saves(used)
    assert (fresh.records.value, fresh.unfinished) == ({}, {})
    assert (fresh.preferences.value.volume, fresh.preferences.value.knows_ultimate) == (3, False)
    fresh.close()
    assert first != second
    shutil.copytree(first, used, dirs_exist_ok=True, copy_function=shutil.copyfile)
    restored = Saves(used)
    assert (restored.records.value, len(restored.unfinished)) == (before, 2)


def test_nothing_is_reset_if_no_copy_can_be_kept(used, monkeypatch):
    saves = Saves(used)
    fill_the_disk(monkeypatch)
    with pytest.raises(NoughtsError, match="no space left"):
        saves.reset_progress()
    assert (len(saves.records.value), len(saves.unfinished)) == (2, 2)
