"""A match without a screen: two seats, a game in progress, and a tally of rounds."""

import secrets
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from game.core.agent import Choice, Reason
from game.core.lines import Mark
from game.core.results import Result
from game.core.state import State
from game.play.games import NOUGHTS, Game, game_of
from game.play.goals import Goal
from game.play.players import Player
from game.play.stakes import PRACTICE, Prize, Stakes


class Move(NamedTuple):
    before: State
    square: int
    reason: Reason
    after: State

    @property
    def choice(self) -> Choice:
        return Choice(self.square, Fraction(1), self.reason)


@dataclass
class Match:
    """A seat, 0 or 1, keeps its player for the whole match; the marks change hands."""

    players: tuple[Player, Player]
    start: State = NOUGHTS.start
    x_seat: int = 0
    moves: list[Move] = field(default_factory=list)
    earlier: list[int] = field(default_factory=lambda: [0, 0, 0])  # Wins by seat, then draws.
    against_nemesis: bool = False  # Which then has seat 1.
    # The rest is about the game on the board, and `_deal` sets it.
    game_id: str = field(init=False)  # By which the records know a game that they have counted.
    stakes: Stakes = field(init=False)
    begun: bool = field(init=False)  # A person has moved, even if that was then undone.
    assisted: bool = field(init=False)  # A hint, the coach or undo was used.
    resigned: bool = field(init=False)  # By the match's only person.
    first_ending: int | None = field(init=False)  # Its place in the tally, if it was then undone.

    def __post_init__(self) -> None:
        self._deal()

    @property
    def game(self) -> Game:
        return game_of(self.start)

    @property
    def position(self) -> State:
        return self.moves[-1].after if self.moves else self.start

    @property
    def finished(self) -> bool:
        return self.resigned or self.position.finished

    def mark_of(self, seat: int) -> Mark:
        return "X" if seat == self.x_seat else "O"

    def seat_of(self, mark: Mark) -> int:
        return self.x_seat if mark == "X" else 1 - self.x_seat

    def player_of(self, mark: Mark) -> Player:
        return self.players[self.seat_of(mark)]

    def last_move_of(self, seat: int) -> Move | None:
        mark = self.mark_of(seat)
        return next((move for move in reversed(self.moves) if move.before.turn == mark), None)

    @property
    def title(self) -> str:
        return " against ".join(player.name for player in self.players)

    @property
    def rivals(self) -> str:
        """Who is playing, in few words: "against Medium" if only one of them is a person."""
        if len(self.human_seats) == 1:
            return f"against {self.players[1 - self.human_seats[0]].name}"
        return " and ".join(player.name for player in self.players)

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.is_human]

    @property
    def human_has_moved(self) -> bool:
        return any(self.player_of(move.before.turn).is_human for move in self.moves)

    @property
    def awaits_human(self) -> bool:
        return not self.finished and self.player_of(self.position.turn).is_human

    @property
    def awaits_agent(self) -> bool:
        return not self.finished and not self.awaits_human

    @property
    def winning_seat(self) -> int | None:
        if self.resigned:
            return 1 - self.human_seats[0]
        winner = self.position.winner
        return self.seat_of(winner) if winner else None

    def result_for(self, seat: int) -> Result | None:
        if not self.finished:
            return None
        return {seat: Result.WIN, None: Result.DRAW}.get(self.winning_seat, Result.LOSS)

    def goal_of(self, seat: int) -> Goal | None:
        """What the person in this seat is asked to do, if they face an opponent from a ladder.

        From a position that was set up, a draw may be no feat, so only Loser's goal still holds.
        """
        goal = self.players[1 - seat].goal if self.players[seat].is_human else None
        return goal if goal and (goal.avoids_lines or self.start == self.game.start) else None

    def avoids_lines(self, seat: int) -> bool:
        """Whether this seat is trying not to win: Loser's, or that of a person who faces it."""
        goal = self.players[seat].goal or self.goal_of(seat)
        return goal is not None and goal.avoids_lines

    def success(self, seat: int) -> bool | None:
        """Whether the game ended as this seat wanted. None before that, or for a mere draw."""
        result = self.result_for(seat)
        if result is None:
            return None
        if self.resigned:
            return seat == self.winning_seat
        if goal := self.goal_of(seat):
            return result in goal.results
        if result == Result.DRAW:
            return False if self.goal_of(1 - seat) and self.success(1 - seat) else None
        return (result == Result.WIN) != self.avoids_lines(seat)

    @property
    def round(self) -> int:
        return sum(self.earlier) + 1

    @property
    def tally(self) -> list[int]:
        """Seat 0's wins, seat 1's wins and the draws. A game counts as it first ended."""
        return [count + (place == self._ending) for place, count in enumerate(self.earlier)]

    def play(self, move: int | Choice) -> None:
        """Every move comes through here, whether a person, an agent or a save made it."""
        square, reason = (
            (move.square, move.reason) if isinstance(move, Choice) else (move, Reason())
        )
        before = self.position
        self.moves.append(Move(before, square, reason, before.play(square)))
        self.begun |= self.player_of(before.turn).is_human

    def take_help(self) -> None:
        self.assisted, self.stakes = True, self.stakes._replace(prize=Prize.NOTHING)

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Go back to a human's last turn, or by one move between two agents."""
        point = self._undo_point()
        if point is not None:
            self.rewind(point)

    def rewind(self, moves_kept: int) -> None:
        self.first_ending, self.resigned = self._ending, False
        del self.moves[moves_kept:]
        self.take_help()

    def practice_from(self, moves_kept: int) -> "Match":
        """A match of its own that plays on from part of this game, for nothing."""
        moves = self.moves[:moves_kept]
        again = replace(self, moves=moves, earlier=[0, 0, 0], against_nemesis=False)
        again.stakes = PRACTICE
        return again

    def restart(self) -> None:
        """Begin again with the same marks. A finished game stays in the tally."""
        self.earlier = self.tally
        self.moves = []
        self._deal()
        self.reload_bots()

    def reload_bots(self) -> None:
        self.players = self.players[0].reloaded(), self.players[1].reloaded()

    def rematch(self, swap: bool = True) -> None:
        self.restart()
        self.x_seat ^= swap

    @property
    def _ending(self) -> int | None:
        if self.first_ending is not None or not self.finished:
            return self.first_ending
        return 2 if self.winning_seat is None else self.winning_seat

    def _deal(self) -> None:
        """Only a person's game against the computer, from the empty board, has stakes."""
        self.game_id, self.first_ending = secrets.token_hex(6), None
        self.begun = self.assisted = self.resigned = False
        if len(self.human_seats) != 1 or self.start != self.game.start:
            self.stakes = PRACTICE
        elif self.against_nemesis:
            self.stakes = Stakes(Prize.LEVEL, recorded=True)
        else:
            is_on_ladder = any(player.goal for player in self.players)
            self.stakes = Stakes(Prize.STAR if is_on_ladder else Prize.NOTHING, recorded=True)

    def _undo_point(self) -> int | None:
        points = [
            index
            for index, move in enumerate(self.moves)
            if self.player_of(move.before.turn).is_human or not self.human_seats
        ]
        return points[-1] if points else None
