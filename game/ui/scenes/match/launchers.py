"""How other screens open a game against a net, a review, or practice from part of a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.play.games import Game
from game.play.match import Match
from game.play.nets import AnyNet, game_of_net
from game.play.players import Player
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
