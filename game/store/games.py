"""The format of a game in progress: who is playing, and the moves with their reasons."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from game.core.agent import Choice, Reason
from game.core.text import clean_name
from game.play.bots.agents import Bot
from game.play.bots.file import read_bot
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.match import Match, Move
from game.play.nets import game_of_net, net_from_json, net_to_json
from game.play.players import BOT, HUMAN, OWN_NET, Missing, Player
from game.play.roster import ROSTERS
from game.store.envelope import Codec, Fields, enveloped, require
from game.store.reasons import decode_reason, encode_reason


def _encode(match: Match) -> dict[str, Any]:
    return {
        "game": match.game.id,
        "players": [_encode_player(player) for player in match.players],
        "start": str(match.start),
        "x_seat": match.x_seat,
        "moves": [_encode_move(move) for move in match.moves],
        "earlier": match.earlier,
        "assisted": match.assisted,
        "recorded": match.recorded,
    }


def _decode(game: Game, data: Fields) -> Match:
    is_version_1 = "game" not in data
    saved_game = NOUGHTS.id if is_version_1 else data.get("game", str)
    require(saved_game == game.id, f"it is not a game of {game.name}")
    players = [_decode_player(game, player) for player in data.get("players", list)]
    x_seat, earlier = data.get("x_seat", int), data.each("earlier", int)
    require(len(players) == 2 and x_seat < 2 and len(earlier) == 3, "it does not have two seats")
    match = Match((players[0], players[1]), game.parse(data.get("start", str)), x_seat, [], earlier)
    match.assisted, match.recorded = data.get("assisted", bool), data.get("recorded", bool)
    for move in data.children("moves"):
        square, reason = move.get("square", int), Reason()
        if is_version_1:
            reason = _recall_reason(match, square, move.raw("slipped"))
        elif "reason" in move:
            reason = decode_reason(move.child("reason"))
        match.play(Choice(square, Fraction(1), reason))
    return match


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


def _encode_player(player: Player) -> dict[str, Any]:
    if isinstance(player.agent, Missing):
        return player.agent.stored
    if player.bot:
        return {"kind": BOT, "name": player.name, "path": str(player.bot.file.path)}
    encoded: dict[str, Any] = {"kind": player.kind, "name": player.name}
    if player.net:
        encoded["net"] = net_to_json(player.net)
    return encoded


def _decode_player(game: Game, stored: Any) -> Player:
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


def _codec(noun: str, game: Game) -> Codec[Match]:
    return enveloped(noun, "noughts-game", 2, _encode, partial(_decode, game))


GAME = _codec("game", NOUGHTS)
ULTIMATE_GAME = _codec("Ultimate game", ULTIMATE)
