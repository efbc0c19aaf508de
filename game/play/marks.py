"""A bot's mark: its report card's figures, with a failed move as a wrong answer or a lost game.

No other pupil's bot has any part in it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import mean
from typing import NamedTuple

from game.core.agent import Agent, Choice
from game.core.results import Result
from game.core.state import State
from game.core.stepwise import finish
from game.noughts.exam import is_right, questions
from game.noughts.odds import odds_in_steps
from game.noughts.rules import all_positions
from game.play.bots.agents import Bot, DiceError, ExactBot
from game.play.bots.file import BotFile
from game.play.bots.process import BotError, Timer
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.report_card import SEED, PlayedGame, games_against, sampled_rounds
from game.play.roster import ROSTER, ULTIMATE_ROSTER

RIVALS = ("easy", "medium", "hard")
# Roughly how many moves a mark takes: every 3×3 board in two processes, or forty Ultimate games.
MOVES_A_MARK = {NOUGHTS: 9000, ULTIMATE: 1000}
_MOST_RESTARTS = 3  # On boards with any one number of marks.


class BotMark(NamedTuple):
    score: int | None = None
    can_lose: bool | None = None
    shares: tuple[float, ...] = ()  # Of the points, against each of RIVALS.
    problem: str = ""


def mark_of(file: BotFile, game: Game, move_seconds: float, timer: Timer | None = None) -> BotMark:
    """Raises a NoughtsError only if the system refuses a process."""

    def fresh() -> Bot:
        return Bot(file, game, move_seconds, SEED, hardy=True, timer=timer)

    if not file.source and not file.path.exists():
        return BotMark(problem=f"Not marked: {file.problem}.")
    if game is ULTIMATE:
        return _ultimate_mark(_Watched(fresh()))
    with suppress(DiceError):
        return _exact_mark(ExactBot(fresh(), quiet=True), witness=_Watched(fresh()))
    return _sampled_mark(_Watched(fresh()))


class _Watched:
    """A bot whose failures are counted.

    A time-out or a crash costs seconds, and there are thousands of boards. So after a few, the
    other boards with as many marks on them count as failed, unasked.
    """

    def __init__(self, bot: Bot | ExactBot) -> None:
        self._bot = bot
        self._failures: Counter[str] = Counter()
        self._fatal: dict[int, list[BotError]] = defaultdict(list)  # By the board's marks.
        self._unloadable: BotError | None = None
        self._skipped = False

    @property
    def problem(self) -> str:
        if not self._failures:
            return ""
        if self._bot.file.problem and not self._bot.file.line:
            return self._bot.file.problem
        usual = self._failures.most_common(1)[0][0]
        return (
            f"{usual}; some boards were not asked, and count as failed" if self._skipped else usual
        )

    def choices(self, position: State) -> Sequence[Choice]:
        fatal = self._fatal[getattr(position, "marks", 0)]
        if self._unloadable:
            raise self._unloadable.with_traceback(None)
        if len(fatal) >= _MOST_RESTARTS:
            self._skipped = True
            raise fatal[-1].with_traceback(None)
        try:
            return self._bot.choices(position)
        except BotError as error:
            self._failures[error.brief] += 1
            if error.unloadable:
                self._unloadable = error
            elif not error.survivable:
                fatal.append(error)
            raise


class _Answers(dict[State, Sequence[Choice]]):
    """An agent with no move where the bot failed, so that those games add to none of the odds."""

    def choices(self, position: State) -> Sequence[Choice]:
        return self.get(position, ())


def _exact_mark(bot: ExactBot, witness: Agent) -> BotMark:
    """Raises DiceError if it rolls dice, or if its copy, `witness`, moves where it failed."""
    positions = [each for each in all_positions() if not each.finished]
    watched, answers = _Watched(bot), _Answers()
    try:
        finish(bot.learn_in_steps(positions))
    except DiceError:
        raise
    except BotError:
        pass  # The rest are asked one by one.
    for position in positions:
        try:
            answers[position] = watched.choices(position)
        except DiceError:
            raise
        except BotError as error:
            if error.survivable and _can_move(witness, position):
                raise DiceError("it fails only now and then") from None
    score = sum(each in answers and is_right(answers, each) for each in questions())
    shares, unbeaten = [], []
    for rival in (ROSTER[each].agent() for each in RIVALS):
        as_x, as_o = finish(odds_in_steps(answers, rival)), finish(odds_in_steps(rival, answers))
        wins, draws = (as_x.x + as_o.o) / 2, (as_x.draw + as_o.draw) / 2
        shares.append(float(wins + draws / 2))
        unbeaten.append(wins + draws == 1)
    # Easy plays anywhere, so if any game beats the bot, Easy has a chance of finding it.
    return BotMark(score, not all(unbeaten), tuple(shares), watched.problem)


def _can_move(agent: Agent, position: State) -> bool:
    with suppress(BotError):
        return bool(agent.choices(position))
    return False


def _sampled_mark(bot: _Watched) -> BotMark:
    games, score = [game for games in sampled_rounds(bot) for game in games], 0
    for position in questions():
        with suppress(BotError):
            score += is_right(bot, position)
    has_lost = any(game.result == Result.LOSS for game in games)
    return BotMark(score, has_lost, _shares(games), bot.problem)


def _ultimate_mark(bot: _Watched) -> BotMark:
    """It meets the opponents between the rivals too, so that its dice fall as on its card."""
    ladder = list(ULTIMATE_ROSTER)
    rungs = ladder[: ladder.index(RIVALS[-1]) + 1]
    games = [game for rival in rungs for game in games_against(bot, rival)]
    return BotMark(shares=_shares(games), problem=bot.problem)


def _shares(games: Iterable[PlayedGame]) -> tuple[float, ...]:
    points = defaultdict(list)
    for game in games:
        points[game.rival].append((game.result + 1) / 2)
    return tuple(mean(points[rival]) for rival in RIVALS)
