"""Asking a 3×3 bot for its one set of answers.

1. It is asked about each board that it can meet: once, or many times where it rolls dice.
2. Whole games are replayed from a fresh start, with the same luck. Usually no answer changes.
3. If one does, the bot remembers. It then plays every opposing line, each from a fresh start.

A bot whose luck cannot be varied board by board goes through 1 or 3 again, with other seeds.
"""

import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import accumulate
from random import Random

from game.core.lines import MARKS
from game.noughts.rules import START, Position
from game.play.bots.agents import Bot, choices_of
from game.play.bots.process import BotError, BotProcess, Question, Reply
from game.play.bots.runner import NO_ANSWER
from game.play.marking.answer_set import FAILED, OPENINGS, AnswerSet, Key, Moves, next_boards

MOST_HANGS = 20  # After which all that it has not been asked counts as failed.
_OPENING_MARKS, _OPENING_ASKS, _ASKS_A_SQUARE = 2, 96, 4  # Of a bot with dice.
_MOST_SEEDS = 16
# When to stop enlarging a sample, and replaying games. Each is in seconds on the processor, so that
# load changes no mark, and then by the clock, for a bot that sleeps.
_SAMPLE_SECONDS, _SAMPLE_CLOCK_SECONDS = 20, 120
_REPLAY_SECONDS, _REPLAY_CLOCK_SECONDS = 0.5, 10
_BOARDS_A_BATCH, _LINES_A_BATCH = 40, 8

Line = tuple[Position, ...]


def collect(bot: Bot, report: Callable[[int], object] = lambda _: None) -> AnswerSet:
    """`report` is told how many boards it has answered. Raises only if a process is refused."""
    process = BotProcess(bot.file, bot.move_seconds, bot.printout, seed=0, checked=True)
    with closing(process):
        try:
            sample = _Sample(process, report, remembers=False)
            sample.ask_boards(seed=0)
            if not sample.replays():
                sample = _Sample(process, report, remembers=True)
                sample.play_lines(seed=0)
            for seed in range(1, _MOST_SEEDS):
                if sample.needs_other_seeds and sample.may_grow:
                    (sample.play_lines if sample.remembers else sample.ask_boards)(seed)
        except BotError as error:
            return AnswerSet.of_unloadable(error)
    return sample.answer_set()


class _Sample:
    """The replies so far."""

    def __init__(
        self, process: BotProcess, report: Callable[[int], object], remembers: bool
    ) -> None:
        self.remembers = remembers
        self.needs_other_seeds = False
        self._process = process
        self._report = report
        self._replies: dict[Key, list[Reply]] = defaultdict(list)
        self._hangs: list[Reply] = []
        self._unasked: set[Key] = set()
        self._seconds, self._due = 0.0, time.monotonic() + _SAMPLE_CLOCK_SECONDS
        self._hangs_by_chance = False  # Then each repeated question risks another.
        self._has_unrepeated_rolls = False

    @property
    def may_grow(self) -> bool:
        has_time = self._seconds < _SAMPLE_SECONDS and time.monotonic() < self._due
        return has_time and not self._hangs_by_chance

    def ask_boards(self, seed: int) -> None:
        """Every board that it can meet, move by move, in both seats."""
        boards = list(OPENINGS)
        while boards:
            replies: list[Reply] = []
            while len(replies) < len(boards):
                # A first move starts afresh. It may be slow, so the sample is sized after each.
                size = 1 if boards[0] is START else _BOARDS_A_BATCH
                batch = boards[len(replies) : len(replies) + size]
                questions = [self._question(board, seed, self.may_grow) for board in batch]
                for question, reply in zip(questions, self._ask(questions), strict=False):
                    self._keep(str(question.position), reply)
                    self._has_unrepeated_rolls |= reply.rolled and question.times_if_rolled == 1
                    self._hangs_by_chance |= reply.fatal and len(reply.counts) > 1
                    replies.append(reply)
                self._report(len(self._replies))
            if boards[0] is START:
                self.needs_other_seeds |= self._process.rolled_loading
            boards = next_boards(zip(boards, map(_squares, replies), strict=True))

    def replays(self) -> bool:
        """Whether it gives the same answers in games that start afresh: all, if it is quick."""
        needed, others = self._lines_to_replay()
        batches = [needed]
        batches += (
            others[at : at + _LINES_A_BATCH] for at in range(0, len(others), _LINES_A_BATCH)
        )
        seconds, due = 0.0, time.monotonic() + _REPLAY_CLOCK_SECONDS
        for batch in batches:
            questions = [self._question(board, 0) for line in batch for board in line]
            while questions:
                replies = self._process.ask(questions)
                for question, reply in zip(questions, replies, strict=False):
                    if reply.first != self._replies[str(question.position)][0].first:
                        return False
                    seconds += reply.seconds
                del questions[: len(replies)]
            if seconds > _REPLAY_SECONDS or time.monotonic() > due:
                break
        return True

    def play_lines(self, seed: int) -> None:
        """Every opposing line once. A game goes on where it can, and otherwise starts afresh."""
        rng = Random(seed)
        waiting: list[Moves] = [*((square,) for square in START.moves), ()]
        said: dict[Position, str] = {}  # Along the line that is being played.
        under_way: Moves | None = None  # The game that its process has played so far.
        while waiting:
            moves = waiting.pop()
            *earlier, board = line = _line(moves, first=len(moves) % 2)
            asked = [board] if moves[:-1] == under_way else line
            *retold, reply = self._ask([self._question(each, seed) for each in asked])
            said[board] = reply.first
            squares = _chances(reply.first)
            self.needs_other_seeds |= (
                self._process.rolled_loading
                or reply.rolled
                or len(squares) > 1
                or any(said[at] != each.first for at, each in zip(earlier, retold, strict=False))
            )
            (square,) = rng.choices(list(squares), list(squares.values()))
            self._keep(moves, reply if square == FAILED else Reply({f"{square}:1": 1}))
            self._hangs_by_chance |= reply.fatal
            under_way = None if square == FAILED else (*moves, square)
            if under_way:
                after = board.play(square)
                waiting += ((*under_way, m) for m in after.moves if not after.play(m).finished)
            self._report(len(self._replies))

    def answer_set(self) -> AnswerSet:
        answers = AnswerSet(unasked=set(self._unasked), remembers=self.remembers)
        answers.sampled = self.remembers or self._has_unrepeated_rolls
        for key, replies in self._replies.items():
            counts: Counter[str] = Counter()
            for reply in replies:
                counts.update(reply.counts)
                if reply.error:
                    answers.errors.setdefault(key, reply.error)
            squares: dict[int, float] = defaultdict(float)
            for answer, count in counts.items():
                for square, chance in _chances(answer).items():
                    squares[square] += chance * (count / counts.total())
            answers.chances[key] = dict(sorted(squares.items()))
            answers.sampled |= len(counts) > 1
        return answers

    def _question(self, board: Position, seed: int, repeats: bool = False) -> Question:
        times = (
            _OPENING_ASKS if board.marks <= _OPENING_MARKS else _ASKS_A_SQUARE * len(board.moves)
        )
        luck = zlib.crc32(f"{seed} {board}".encode())
        return Question(board, 1, times if repeats else 1, luck, seed if board.marks < 2 else None)

    def _ask(self, questions: Sequence[Question]) -> list[Reply]:
        """The replies up to its next hang. After too many, it is not asked."""
        if len(self._hangs) >= MOST_HANGS:
            return [Reply({NO_ANSWER: 1}, self._hangs[-1].error, fatal=True)]
        replies = self._process.ask(questions)
        self._seconds += sum(reply.seconds for reply in replies)
        return replies

    def _keep(self, key: Key, reply: Reply) -> None:
        self._replies[key].append(reply)
        if len(self._hangs) >= MOST_HANGS:
            self._unasked.add(key)
        elif reply.fatal:
            self._hangs.append(reply)

    def _lines_to_replay(self) -> tuple[list[Line], list[Line]]:
        """Those that even a slow bot must play, and the others, which have no hang in them.

        The first are its shortest loss, and in each seat, a game that it finishes and one that
        it does not.
        """
        rng = Random(0)

        def first_reply(board: Position) -> Reply:
            return self._replies[board.cells][0]

        def lines_from(line: Line) -> Iterator[Line]:
            square = rng.choice(list(_chances(first_reply(line[-1]).first)))
            following = next_boards([(line[-1], [square])])
            if following := [board for board in following if board.cells not in self._unasked]:
                for board in following:
                    yield from lines_from((*line, board))
            else:
                yield line

        lines = [line for board in OPENINGS for line in lines_from((board,)) if len(line) > 1]
        rng.shuffle(lines)
        kinds = {(each[0].turn, first_reply(each[-1]).first == NO_ANSWER): each for each in lines}
        needed = list(kinds.values())
        if loss := self.answer_set().shortest_loss():
            needed.append(_line(loss[1], first=MARKS.index(loss[0])))
        others = [line for line in lines if not first_reply(line[-1]).fatal]
        return [line for line in needed if len(line) > 1], others


def _line(moves: Moves, first: int) -> Line:
    """The boards that one side meets in this game. It is X if `first` is 0, and O if it is 1."""
    boards = list(accumulate(moves, Position.play, initial=START))[first::2]
    return tuple(board for board in boards if not board.finished)


@lru_cache(maxsize=1024)
def _chances(answer: str) -> dict[int, float]:
    if answer == NO_ANSWER:
        return {FAILED: 1}
    return {choice.square: float(choice.chance) for choice in choices_of(answer)}


def _squares(reply: Reply) -> list[int]:
    return [square for answer in reply.counts for square in _chances(answer)]
