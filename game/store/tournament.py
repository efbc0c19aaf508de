"""A tournament as the window saves it: its results, and what it takes to run it again."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from game.core.lines import Mark
from game.core.text import clean_name
from game.play.bots.folder import LeftOut
from game.play.games import Game, find_game
from game.play.players import Player, told_apart
from game.play.series import Forfeit, GameRecord
from game.play.tournament.event import Tournament
from game.play.tournament.exact import SolvedGame
from game.play.tournament.pairing import SeatedGame
from game.play.tournament.standings import Scoreboard
from game.store.envelope import Fields, checked, enveloped, require
from game.store.games import decode_player, encode_player

_MARKS: dict[str, Mark | None] = {"X": "X", "O": "O", "": None}
_HEX = re.compile("(?:[0-9a-f]{2})*")  # A byte a move.
_LONGEST_NAME = 80  # With its folder's in front.


class Results(NamedTuple):
    board: Scoreboard
    folders: tuple[Path, ...]
    ticks: Mapping[str, bool]  # The entrants that were ticked or unticked by hand.
    left_out: tuple[LeftOut, ...]


def _encode(results: Results) -> dict[str, Any]:
    board, event = results.board, results.board.tournament
    forfeits: dict[Forfeit, int] = {}  # Each is written once, as most are repeated.

    def row(x: int, o: int, record: GameRecord) -> list[object]:
        numbers = [forfeits.setdefault(each, len(forfeits)) for each in record.forfeits]
        return [x, o, bytes(record.moves).hex(), record.winner or "", numbers]

    return {
        "game": event.game.id,
        "seed": event.seed,
        "games_a_pair": event.games,
        "move_seconds": event.move_seconds,
        "folders": [str(folder) for folder in results.folders],
        "ticks": dict(results.ticks),
        "left_out": [{"path": str(path), "reason": reason} for path, reason, _ in results.left_out],
        "players": [
            encode_player(player) | ({"within": player.bot.file.within} if player.bot else {})
            for player in event.players
        ],
        "withdrawn": board.withdrawn,
        "games": [row(*game) for game in board.games()],
        "exact": [
            {"odds": odds, "game": row(x, o, game)} for x, o, odds, game in board.solved.values()
        ],
        "forfeits": [forfeit._asdict() for forfeit in forfeits],
    }


def _decode(data: Fields) -> Results:
    game = find_game(data.get("game", str))
    players, seconds = _players(game, data.get("players", list)), data.get("move_seconds", float)
    seed, games = data.get("seed", int), data.get("games_a_pair", int)
    board = Scoreboard(Tournament(game, players, seed, games, seconds))
    for entrant in data.each("withdrawn", int):
        require(entrant in board.entrants and len(board.entrants) > 2, '"withdrawn" is wrong')
        board.withdraw(entrant)
    forfeits = [_forfeit(each) for each in data.children("forfeits")]
    board.add(_game(row, len(players), forfeits) for row in data.each("games", list))
    for each in data.children("exact"):
        x, o, sample = _game(each.get("game", list), len(players), forfeits)
        odds = each.each("odds", float)
        require(len(odds) == 3 and max(odds) <= 1, '"odds" are not three chances')
        board.add([SolvedGame(x, o, (odds[0], odds[1], odds[2]), sample)])
    require(board.progress > 0, "it has no results")
    ticks, left_out = data.child("ticks"), data.children("left_out")
    return Results(
        board,
        tuple(map(Path, data.each("folders", str))),
        {key: ticks.get(key, bool) for key in ticks},
        tuple(map(_left_out, left_out)),
    )


def _players(game: Game, stored: list[Any]) -> tuple[Player, ...]:
    """Bots are as their files are now, under the names that they played with."""
    players, fields = [], [Fields(each, "players") for each in stored]
    for each, data in zip(stored, fields, strict=True):
        player = decode_player(game, each)
        require(not player.is_human, "a person cannot enter")
        if player.bot:
            file, within = player.bot.file, data.get("within", str)
            hand_in = within.partition("/")[0] or file.hand_in
            player = Player.of_bot(replace(file, within=within, hand_in=hand_in), game)
        players.append(player)
    return tuple(
        replace(player, name=clean_name(data.get("name", str), _LONGEST_NAME))
        for player, data in zip(told_apart(players), fields, strict=True)
    )


def _left_out(data: Fields) -> LeftOut:
    path = Path(data.get("path", str))
    return LeftOut(path, data.get("reason", str), path.name)


def _forfeit(data: Fields) -> Forfeit:
    require(data.get("mark", str) in ("X", "O"), "a forfeit has no side")
    return Forfeit(
        "X" if data.get("mark", str) == "X" else "O",
        data.get("cause", str),
        data.get("brief", str),
        data.get("timed_out", bool),
        data.get("unloadable", bool),
    )


def _game(row: list[Any], players: int, forfeits: list[Forfeit]) -> SeatedGame:
    """The moves are checked when the game is reviewed, as playing them all would take seconds."""
    require(len(row) == 5, "a game does not have five parts")
    x, o = (checked(each, int, "games") for each in row[:2])
    moves, winner = checked(row[2], str, "games"), checked(row[3], str, "games")
    numbers = [checked(each, int, "games") for each in checked(row[4], list, "games")]
    require(x != o and max(x, o) < players, "a game is not between two entrants")
    require(winner in _MARKS and _HEX.fullmatch(moves), "a game cannot be read")
    require(max(numbers, default=-1) < len(forfeits), "a game's forfeit is missing")
    lost_by = tuple(forfeits[number] for number in numbers)
    return SeatedGame(x, o, GameRecord(tuple(bytes.fromhex(moves)), _MARKS[winner], lost_by))


TOURNAMENT = enveloped("tournament", "noughts-tournament", 1, _encode, _decode)
