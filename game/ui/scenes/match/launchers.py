"""How other screens open a game against a net, a review, or practice from part of a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.errors import NoughtsError
from game.play.bots.file import read_bot
from game.play.games import Game
from game.play.history import PastGame
from game.play.match import Match
from game.play.nets import AnyNet, game_of_net
from game.play.players import BOT, OWN_NET, Player
from game.play.roster import ROSTERS
from game.store.history import reasons_of
from game.store.saves import Saves
from game.ui.scenes.dialog import Dialog, as_sentence
from game.ui.scenes.match.review.scene import ReviewScene
from game.ui.scenes.match.scene import MatchScene, start_match
from game.ui.scenes.scene import Host


def practise(host: Host, match: Match, moves_kept: int) -> None:
    """Play on from part of a game, for no record. It never costs the unfinished game a loss."""
    again = match.practice_from(moves_kept)
    kept = host.saves.in_the_way_of(again)
    if kept and host.saves.leaving_loses(kept):
        host.push(MatchScene(host, again))
    else:
        start_match(host, again)


def play_net(host: Host, net: AnyNet) -> None:
    """Start a match between the player and a net, in whichever game the net plays."""
    start_match(host, Match((Player.human(), Player.of_net(net)), game_of_net(net).start))


def review_game(host: Host, match: Match, sides: str = "") -> None:
    """Open the review of any game, judged for these marks, or by default for its people."""
    host.push(ReviewScene(host, match, partial(practise, host, match), sides))


def review_moves(host: Host, game: Game, moves: Sequence[int]) -> None:
    """Open the review of a game known only by its moves. Try again plays on against Hard."""
    match = Match((Player.human("Player 1"), Player.human("Player 2")), game.start)
    for move in moves:
        match.play(move)

    def try_again(moves_kept: int) -> None:
        players = Player.human(), Player.opponent("hard", game)
        practise(host, replace(match, players=players, x_seat=moves_kept % 2), moves_kept)

    host.push(ReviewScene(host, match, try_again))


def review_past_game(host: Host, past: PastGame) -> None:
    """Open the review of a listed game. If its opponent is gone, Try again is against Hard."""
    opponent = _opponent_now(host.saves, past)
    try:
        match = past.replay(opponent, reasons_of(past))
    except NoughtsError as error:
        host.push(Dialog(host, "This game cannot be opened", as_sentence(error)))
        return
    players = Player.human(), opponent or Player.opponent("hard", past.game)
    scene = ReviewScene(host, match, partial(practise, host, replace(match, players=players)))
    if opponent is None:
        scene.try_again_tip = f"{past.rival.name} is gone, so you play on against Hard."
    host.push(scene)


def _opponent_now(saves: Saves, past: PastGame) -> Player | None:
    (kind, name, face), record = past.rival, saves.nemesis.record
    if kind in ROSTERS[past.game]:
        return Player.opponent(kind, past.game)
    if kind.startswith(f"{BOT}:"):
        file = read_bot(Path(kind.removeprefix(f"{BOT}:")))
        return (
            Player.of_bot(file, past.game) if file.source and past.game.id in file.games else None
        )
    if level := next((each for each in record.levels if each.face == face), None):
        return replace(record.player(level), name=name)
    nets = (each.net for each in saves.shelf.nets()) if kind == OWN_NET else ()
    net = next((one for one in nets if (one.name, game_of_net(one)) == (name, past.game)), None)
    return Player.of_net(net) if net else None
