"""A 3×3 player's answers, and what follows from them with no need to ask it again."""

import zlib
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from game.core.agent import Agent, chances
from game.core.lines import MARKS, Mark, other
from game.noughts.rules import START, Position
from game.play.bots.process import BotError
from game.play.series import Forfeit, GameRecord

FAILED = -1  # In place of a square.
OPENINGS = (START, *map(START.play, START.moves))  # The boards of a first move, as X and as O.
Moves = tuple[int, ...]
Key = str | Moves  # A board's cells, or for a bot that remembers, the moves that led to it.


class Outcomes(NamedTuple):
    """One side's chances in a game."""

    win: float
    draw: float
    loss: float


@dataclass
class AnswerSet:
    """The chance of each square, or of FAILED. It is 0 where only loaded dice gave that answer."""

    chances: dict[Key, dict[int, float]] = field(default_factory=dict)
    errors: dict[Key, BotError] = field(default_factory=dict)  # Wherever it can fail.
    unasked: set[Key] = field(default_factory=set)  # Failed because it had hung so often.
    sampled: bool = False  # Whether it might answer otherwise another time.
    remembers: bool = False

    @classmethod
    def of_agent(cls, agent: Agent) -> "AnswerSet":
        answers, boards = cls(), list(OPENINGS)
        while boards:
            for board in boards:
                squares = chances(agent, board)
                answers.chances[board.cells] = {each: float(squares[each]) for each in squares}
            boards = next_boards((board, answers.chances[board.cells]) for board in boards)
        return answers

    @classmethod
    def of_unloadable(cls, error: BotError) -> "AnswerSet":
        keys: list[Key] = [board.cells for board in OPENINGS]
        return cls({key: {FAILED: 1} for key in keys}, dict.fromkeys(keys, error))

    @cached_property
    def fingerprint(self) -> int:
        """The same for any two that hold the same answers."""
        return zlib.crc32(repr(sorted(self.chances.items())).encode())

    @cached_property
    def ever_moves(self) -> bool:
        return any(squares.keys() - {FAILED} for squares in self.chances.values())

    def key(self, position: Position, moves: Moves) -> Key:
        return moves if self.remembers else position.cells

    def forfeit(self, position: Position, moves: Moves) -> Forfeit:
        return Forfeit.of(position.turn, self.errors[self.key(position, moves)])

    def outcomes(self, mark: Mark, rival: "AnswerSet") -> Outcomes:
        """Its chances in this seat, against a rival that neither remembers nor fails."""
        endings: dict[Mark | None, float] = defaultdict(float)
        reached: dict[tuple[Position, Moves], float] = {(START, ()): 1}
        while reached:
            following: dict[tuple[Position, Moves], float] = defaultdict(float)
            for (position, moves), likelihood in reached.items():
                mover = self if position.turn == mark else rival
                for square, chance in mover.chances[mover.key(position, moves)].items():
                    after = position if square == FAILED else position.play(square)
                    if square == FAILED or after.finished:
                        winner = other(mark) if square == FAILED else after.winner
                        endings[winner] += likelihood * chance
                    else:
                        history = (*moves, square) if self.remembers else ()
                        following[after, history] += likelihood * chance
            reached = following
        total = sum(endings.values())  # So that a certainty is exactly 1.
        return Outcomes(*(endings[winner] / total for winner in (mark, None, other(mark))))

    def shortest_loss(self) -> tuple[Mark, Moves] | None:
        """Its seat and the moves, in a game that is beaten or that stops where it fails."""
        queue: deque[tuple[Mark, Position, Moves]] = deque((mark, START, ()) for mark in MARKS)
        seen: set[tuple[Mark, Key]] = set()
        while queue:
            mark, position, moves = queue.popleft()
            key = self.key(position, moves)
            if (mark, key) in seen or (position.turn == mark and key in self.unasked):
                continue
            seen.add((mark, key))
            for square in self.chances[key] if position.turn == mark else position.moves:
                if square == FAILED:
                    return mark, moves
                if (after := position.play(square)).winner == other(mark):
                    return mark, (*moves, square)
                if not after.finished:
                    queue.append((mark, after, (*moves, square)))
        return None


def next_boards(answers: Iterable[tuple[Position, Iterable[int]]]) -> list[Position]:
    """The boards that a player can meet at its next turn, after these squares on these boards."""
    left = dict.fromkeys(
        board.play(square) for board, squares in answers for square in squares if square != FAILED
    )
    met = dict.fromkeys(board.play(reply) for board in left for reply in board.moves)
    return [board for board in met if not board.finished]


def draw_game(x: AnswerSet, o: AnswerSet, rng: Random) -> GameRecord:
    """A game whose every move is drawn from the mover's answers."""
    position, moves = START, Moves()
    while not position.finished:
        mover, rival = (x, o) if position.turn == "X" else (o, x)
        squares = mover.chances[mover.key(position, moves)]
        (square,) = rng.choices(list(squares), list(squares.values()))
        if square == FAILED:
            forfeit = mover.forfeit(position, moves)
            if rival.ever_moves:
                return GameRecord(moves, other(position.turn), (forfeit,))
            return GameRecord(moves, None, (forfeit, rival.forfeit(START.play(0), (0,))))
        position, moves = position.play(square), (*moves, square)
    return GameRecord(moves, position.winner)
