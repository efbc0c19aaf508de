"""The format of a game in progress: who is playing, and a list of moves."""

from dataclasses import replace
from typing import Any

from game.core.text import clean_name
from game.noughts.agents.neural import NetAgent
from game.noughts.net.file import net_from_json, net_to_json
from game.noughts.rules import Position
from game.play.match import HUMAN, OWN_NET, Match, Player
from game.play.roster import ROSTER
from game.store.envelope import Fields, enveloped, require


def _encode(match: Match) -> dict[str, Any]:
    return {
        "players": [_encode_player(player) for player in match.players],
        "start": match.start.cells,
        "x_seat": match.x_seat,
        "moves": [
            {"square": move.square, "slipped": move.choice.reason.slipped} for move in match.moves
        ],
        "earlier": match.earlier,
        "assisted": match.assisted,
        "recorded": match.recorded,
    }


def _decode(data: Fields) -> Match:
    players = [_decode_player(player) for player in data.children("players")]
    x_seat, earlier = data.get("x_seat", int), data.each("earlier", int)
    require(len(players) == 2 and x_seat < 2 and len(earlier) == 3, "it does not have two seats")
    match = Match((players[0], players[1]), Position(data.get("start", str)), x_seat, [], earlier)
    match.assisted, match.recorded = data.get("assisted", bool), data.get("recorded", bool)
    for move in data.children("moves"):
        square, agent = move.get("square", int), match.player_of(match.position.turn).agent
        # An agent's reason is not stored: asking it again gives the same one.
        same = (
            choice
            for choice in (agent.choices(match.position) if agent else ())
            if choice.square == square and choice.reason.slipped == move.raw("slipped")
        )
        match.play(next(same, square))
    return match


def _encode_player(player: Player) -> dict[str, Any]:
    encoded: dict[str, Any] = {"kind": player.kind, "name": player.name}
    if player.kind == OWN_NET and isinstance(player.agent, NetAgent):
        encoded["net"] = net_to_json(player.agent.net)
    return encoded


def _decode_player(data: Fields) -> Player:
    kind, name = data.get("kind", str), clean_name(data.get("name", str))
    if kind == HUMAN:
        return Player.human(name)
    if kind == OWN_NET:
        return replace(Player.of_net(net_from_json(data.raw("net"))), name=name)
    require(kind in ROSTER, "a player is of an unknown kind")
    return replace(Player.opponent(kind), name=name)


GAME = enveloped("game", "noughts-game", 1, _encode, _decode)
