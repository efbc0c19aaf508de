"""The format of a game in progress: who is playing, and the moves with their reasons.

A reason is stored so that opening a saved game need not ask the agent again.
"""

import sys
from copy import copy
from dataclasses import asdict, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from game.core.agent import Choice, Reason
from game.core.errors import FormatError
from game.core.lines import LINES, SQUARES, Line
from game.core.net_parts import read_numbers
from game.core.results import Result, Value
from game.core.text import clean_name
from game.play.bots.agents import Bot
from game.play.bots.file import read_bot
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.match import Match, Move
from game.play.nets import game_of_net, net_from_json, net_to_json
from game.play.players import BOT, HUMAN, OWN_NET, Missing, Player
from game.play.roster import ROSTERS
from game.play.stakes import GAMES_REMEMBERED, PRACTICE
from game.store.envelope import Codec, Fields, enveloped, require
from game.store.leftovers import promote_numbered
from game.store.savefile import Notices, Save
from game.ultimate.agents import Outlook
from game.ultimate.rules import MOVES

Games = tuple[Match, ...]  # In the order in which they were played.


class GameSlot:
    """The place of one unfinished game, and of finished ones that a record does not have yet.

    They share a file, so that no game is ever written over one that is still needed.
    """

    def __init__(self, path: Path, codec: Codec[Games], notices: Notices) -> None:
        promote_numbered(path)
        self._save = Save(path, codec, notices, ())
        self.match = next((match for match in self._save.value if not match.finished), None)
        self.finished = [match for match in self._save.value if match.finished]

    def keep(self, match: Match | None) -> None:
        self.match = match
        self._write()

    def keep_finished(self, match: Match) -> None:
        """It is copied, since the match goes on to its next game."""
        ending = copy(match)
        ending.moves = list(match.moves)
        self.finished = [*self.finished, ending][-GAMES_REMEMBERED:]
        self.keep(None if match is self.match else self.match)

    def forget_finished(self) -> None:
        if self.finished:
            self.finished = []
            self._write()

    def copies(self) -> dict[str, bytes]:
        return self._save.copies() if self._save.value else {}

    def reset(self) -> None:
        self.finished = []
        self.keep(None)

    def flush(self, wait: bool = False) -> None:
        self._save.flush(wait)

    def _write(self) -> None:
        if games := (*self.finished, *([self.match] if self.match else [])):
            self._save.set(games)
        else:
            self._save.discard()


def _encode(games: Games) -> dict[str, Any]:
    *unrecorded, latest = map(_encode_match, games)
    return {**latest, "unrecorded": unrecorded}


def _decode(game: Game, against_nemesis: bool, data: Fields) -> Games:
    unrecorded = data.children("unrecorded") if data.version >= 4 else []
    return tuple(_decode_match(game, against_nemesis, each) for each in (*unrecorded, data))


def _encode_match(match: Match) -> dict[str, Any]:
    return {
        "game": match.game.id,
        "players": [encode_player(player) for player in match.players],
        "start": str(match.start),
        "x_seat": match.x_seat,
        "moves": [_encode_move(move) for move in match.moves],
        "earlier": match.earlier,
        "assisted": match.assisted,
        "practice": not match.stakes.recorded,
        "id": match.game_id,
        "begun": match.begun,
        "resigned": match.resigned,
        "first_ending": match.first_ending,
    }


def _decode_match(game: Game, against_nemesis: bool, data: Fields) -> Match:
    is_version_1 = data.version == 1
    saved_game = NOUGHTS.id if is_version_1 else data.get("game", str)
    require(saved_game == game.id, f"it is not a game of {game.name}")
    players = [decode_player(game, player) for player in data.get("players", list)]
    x_seat, earlier = data.get("x_seat", int), data.each("earlier", int)
    require(len(players) == 2 and x_seat < 2 and len(earlier) == 3, "it does not have two seats")
    start = game.parse(data.get("start", str))
    match = Match((players[0], players[1]), start, x_seat, [], earlier, against_nemesis)
    for move in data.children("moves"):
        square, reason = move.get("square", int), Reason()
        if is_version_1:
            reason = _recall_reason(match, square, move.raw("slipped"))
        elif "reason" in move:
            reason = decode_reason(move.child("reason"))
        match.play(Choice(square, Fraction(1), reason))
    _decode_stakes(match, data)
    return match


def _decode_stakes(match: Match, data: Fields) -> None:
    if data.get("assisted", bool):
        match.take_help()
    if data.get("practice" if data.version >= 3 else "recorded", bool):
        match.stakes = PRACTICE
    if data.version >= 3:
        match.game_id, match.begun = data.get("id", str), data.get("begun", bool)
        match.resigned = data.get("resigned", bool)
        require(len(match.human_seats) == 1 or not match.resigned, "nobody could have resigned")
        match.first_ending = data.get("first_ending", int) if "first_ending" in data else None


def _recall_reason(match: Match, square: int, slipped: object) -> Reason:
    """Ask the mover again for the reason of a move in version 1, which stored none."""
    agent = match.player_of(match.position.turn).agent
    choices = (
        agent.choices(match.position) if agent and not isinstance(agent, Missing | Bot) else ()
    )
    same = (why for move, _, why in choices if (move, why.slipped) == (square, slipped))
    return next(same, Reason(slipped=slipped if isinstance(slipped, bool) else None))


def _encode_move(move: Move) -> dict[str, Any]:
    if move.reason == Reason():
        return {"square": move.square}
    return {"square": move.square, "reason": encode_reason(move.reason)}


def encode_player(player: Player) -> dict[str, Any]:
    if isinstance(player.agent, Missing):
        return player.agent.stored
    if player.bot:
        return {"kind": BOT, "name": player.name, "path": str(player.bot.file.path)}
    encoded: dict[str, Any] = {"kind": player.kind, "name": player.name}
    if player.net:
        encoded["net"] = net_to_json(player.net)
    return encoded


def decode_player(game: Game, stored: Any) -> Player:
    data = Fields(stored, "players")
    kind, name = data.get("kind", str), clean_name(data.get("name", str))
    if kind == HUMAN:
        return Player.human(name)
    if kind == OWN_NET:
        net = net_from_json(data.raw("net"))
        require(game_of_net(net) is game, f"its net does not play {game.name}")
        return replace(Player.of_net(net), name=name)
    if kind == BOT and "path" in data:
        return replace(Player.of_bot(read_bot(Path(data.get("path", str))), game), name=name)
    if kind in ROSTERS[game]:
        return replace(Player.opponent(kind, game), name=name)
    return Player(kind, name, Missing(name, stored))


def _codec(noun: str, game: Game, against_nemesis: bool = False) -> Codec[Games]:
    return enveloped(noun, "noughts-game", 4, _encode, partial(_decode, game, against_nemesis))


GAME = _codec("game", NOUGHTS)
ULTIMATE_GAME = _codec("Ultimate game", ULTIMATE)
NEMESIS_GAME = _codec("game against your Nemesis", ULTIMATE, against_nemesis=True)


def encode_reason(reason: Reason) -> dict[str, Any]:
    return {key: value for key, value in asdict(reason).items() if value not in (None, ())}


def decode_reason(data: Fields) -> Reason:
    squares = data.each("squares", int) if "squares" in data else []
    lines = data.each("lines", list) if "lines" in data else []
    pairs = data.each("scores", list) if "scores" in data else []
    scores = [_numbers(pair, 2, "scores") for pair in pairs]
    named = (*squares, *(square for square, _ in scores))
    require(all(square in SQUARES for square in named), "a reason names no square")
    common: dict[str, Any] = {
        "kind": data.get("kind", str),
        "squares": tuple(squares),
        "lines": tuple(map(_line, lines)),
        "rule": data.get("rule", int) if "rule" in data else None,
        "value": _value(data.raw("value")) if "value" in data else None,
        "scores": tuple((int(square), score) for square, score in scores),
        "slipped": data.get("slipped", bool) if "slipped" in data else None,
    }
    if "depth" not in data:
        return Reason(**common)
    reply = data.get("reply", int) if "reply" in data else None
    require(reply is None or reply in MOVES, '"reply" is not a move')
    return Outlook(
        **common,
        depth=data.get("depth", int),
        positions=data.get("positions", int),
        reply=reply,
        score=_numbers([data.raw("score")], 1, "score")[0],
        proven=data.get("proven", bool),
    )


def _numbers(value: object, count: int, key: str) -> list[float]:
    """A list of `count` numbers, which may be negative, unlike those that Fields reads."""
    return list(read_numbers(value, count, f'"{key}"', "number", sys.float_info.max).tolist())


def _line(squares: list[Any]) -> Line:
    for line in LINES:
        if list(line) == squares:
            return line
    raise FormatError("a reason names no line")


def _value(pair: object) -> Value:
    result, plies = _numbers(pair, 2, "value")
    require(result in list(Result) and 0 <= plies <= 9, '"value" is out of range')
    return Value(Result(int(result)), int(plies))
