"""A puzzle as it is being solved: the position, the hints, and what to tell the solver."""

from typing import NamedTuple

from game.core.lines import LINE_NAMES, Line, other
from game.core.text import plural
from game.play.puzzle_progress import OPEN, SHOWN, SOLVED, PuzzleAttempt
from game.ultimate.proofs import Prover
from game.ultimate.puzzles import Puzzle, Response, respond
from game.ultimate.rules import UltimatePosition, name_move
from game.ultimate.winning_boards import WinningBoards, name_boards, winning_boards

_RIVAL_TURNS, _RIVAL_EFFORT = 4, 1_000  # How far a reply is followed, to see whether it wins.


class Remark(NamedTuple):
    title: str
    sentence: str


class Miss(NamedTuple):
    move: int
    response: Response
    boards: WinningBoards  # The rival's, if its reply forces a win, and otherwise the answer's.


class Solving:
    """Each thing that the solver does returns the step to enter in their attempt."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.position = puzzle.position  # After the right moves so far, and their replies.
        self.miss: Miss | None = None  # A wrong move that is still on the board.
        self.tried: tuple[int, ...] = ()  # The wrong moves so far in this position.
        self.hinted_line: Line | None = None  # Of boards.
        self.hinted_move: int | None = None

    def resume(self, attempt: PuzzleAttempt) -> None:
        """Go to where the attempt has got to."""
        self._go_to(self.puzzle.position)
        if attempt.outcome != OPEN:
            self.play_answer()
            return
        for move in attempt.moves[: self.puzzle.turns - 1]:
            if move not in self.position.moves or self.play(move).misses:  # An edited save.
                self.try_again()
                return
        self.tried = tuple(move for move in attempt.tried if move in self.position.moves)
        for _ in range(attempt.hints_showing):
            self.take_hint()

    @property
    def is_over(self) -> bool:
        return self.position.finished

    @property
    def shown(self) -> UltimatePosition:
        """The position, with any wrong move and its reply."""
        if self.miss is None:
            return self.position
        return _after(self.position, self.miss.move, self.miss.response.reply)

    @property
    def won_with(self) -> WinningBoards:
        """For a puzzle that is over."""
        start = self.puzzle.position
        return winning_boards(start, self.position.history[start.marks :])

    def play(self, move: int) -> PuzzleAttempt:
        """Play a legal move and its reply. A wrong move is a miss only the first time."""
        response = respond(self.position, self.puzzle.turns_left(self.position), move)
        if not response.right:
            self.miss = Miss(move, response, self._boards_after(move, response.reply))
            if move in self.tried:
                return PuzzleAttempt()
            self.tried += (move,)
            return PuzzleAttempt(misses=1, tried=(move,))
        self._go_to(_after(self.position, move, response.reply))
        return PuzzleAttempt(outcome=SOLVED) if self.is_over else PuzzleAttempt(moves=self._moves)

    def try_again(self) -> None:
        self.miss = None

    def take_hint(self) -> PuzzleAttempt:
        """First the line of boards to aim for, and then the move."""
        self.miss, solution = None, self.puzzle.solution(self.position)
        if self.hinted_line is None:
            self.hinted_line = winning_boards(self.position, solution).line
        else:
            self.hinted_move = solution[0]
        showing = 1 if self.hinted_move is None else 2
        return PuzzleAttempt(hints=1, moves=self._moves, hints_showing=showing)

    def play_answer(self) -> PuzzleAttempt:
        self._go_to(_after(self.position, *self.puzzle.solution(self.position)))
        return PuzzleAttempt(outcome=SHOWN)

    @property
    def remark(self) -> Remark:
        """For a puzzle that is not over."""
        position = self.position
        mark, rival = position.turn, other(position.turn)
        if self.miss:
            return self._why_wrong(self.miss)
        if self.hinted_move is not None:
            return Remark("Hint", f"Play the {name_move(self.hinted_move)}.")
        if self.hinted_line:
            return Remark("Hint", f"Aim for the {LINE_NAMES[self.hinted_line]} of boards.")
        if position != self.puzzle.position:
            left = plural(self.puzzle.turns_left(position), "more move")
            return Remark("Right!", f"{rival} has answered. Now win in {left}.")
        return Remark(f"You play {mark}", "Only one move does it. Find it.")

    def _boards_after(self, move: int, reply: int | None) -> WinningBoards:
        after, prover = self.position.play(move), Prover()
        if reply is not None and (
            turns := prover.fastest_win(after, _RIVAL_TURNS, move=reply, effort=_RIVAL_EFFORT).turns
        ):
            return winning_boards(after, prover.winning_line(after, turns, move=reply))
        return winning_boards(self.position, self.puzzle.solution(self.position))

    def _why_wrong(self, miss: Miss) -> Remark:
        (_, response, boards), turns = miss, self.puzzle.turns
        rival, end = other(self.position.turn), self.shown
        if boards.winner == rival:
            wins = "wins" if end.finished else "can force a win"
            sentence = f"{rival} answers here, and {wins} by taking {boards.words}."
            return Remark(f"{rival} turns the tables", sentence)
        if response.slower:
            total = turns - self.puzzle.turns_left(self.position) + response.slower
            sentence = f"Against the best defence it takes {total} moves."
            quicker = f"You can win sooner by taking {boards.words}."
            return Remark(f"That wins, but not in {turns}", f"{sentence} {quicker}")
        missed = f"You had a win by taking {boards.words}."
        if response.reply is None:
            return Remark("That only draws", f"It leaves no board to play in. {missed}")
        board = response.reply // 9
        answer = f"takes {name_boards([board])}" if end.boards[board] == rival else "answers here"
        result = "you cannot force a win" + ("" if response.settled else " in time")
        result = "the game is drawn" if end.finished else result
        return Remark(f"{rival} spoils it", f"{rival} {answer}, and {result}. {missed}")

    @property
    def _moves(self) -> tuple[int, ...]:
        return self.position.history[self.puzzle.position.marks :: 2]

    def _go_to(self, position: UltimatePosition) -> None:
        self.position, self.tried = position, ()
        self.miss = self.hinted_line = self.hinted_move = None


def _after(position: UltimatePosition, *moves: int | None) -> UltimatePosition:
    for move in moves:
        if move is not None:
            position = position.play(move)
    return position
