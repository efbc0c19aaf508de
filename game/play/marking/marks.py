"""A bot's mark, with the report card that goes with it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from game.core.agent import Choice
from game.core.lines import MARKS, other
from game.core.results import Result
from game.core.state import State
from game.core.text import plural
from game.play.bots.agents import Bot
from game.play.bots.process import BotError
from game.play.games import NOUGHTS, ULTIMATE
from game.play.marking.advice import UNBEATABLE, PlayedGame, shortest_loss
from game.play.marking.answer_set import AnswerSet, Outcomes
from game.play.marking.collecting import MOST_HANGS, collect
from game.play.roster import ROSTER, ULTIMATE_ROSTER
from game.play.series import Forfeit, GameRecord, play_game

RIVALS = ("easy", "medium", "hard")
FOR_NOT_LOSING, FOR_BEING_UNBEATABLE = 80, 20
GAMES_A_RUNG = 10  # Against each of Ultimate's opponents.
PRINTED_LINES = 4
_ROUNDING = 1e-9


class Card(NamedTuple):
    """What a report card shows, besides the mark."""

    boards: int = 0  # In 3×3, how many it has been asked about.
    outcomes: tuple[tuple[Outcomes, ...], ...] = ()  # In 3×3, by rival and then by seat.
    games: tuple[PlayedGame, ...] = ()  # In 3×3, only its shortest loss.
    printed: tuple[str, ...] = ()
    warning: str = ""  # About an answer that seemed meant otherwise.
    failure: str = ""  # Why there is nothing else to show, such as a syntax error.

    @property
    def shortest_loss(self) -> PlayedGame | None:
        losses = (game for game in self.games if game.result == Result.LOSS)
        return min(losses, key=lambda game: len(game.record.moves), default=None)

    @property
    def not_lost(self) -> float:
        """The share of its 3×3 games."""
        return 1 - mean(seat.loss for rival in self.outcomes for seat in rival)

    @property
    def beaten_by(self) -> str | None:
        """The first Ultimate opponent to have won more of its ten games than it lost."""
        for rival in ULTIMATE_ROSTER:
            results = [game.result for game in self.against(rival)]
            if len(results) == GAMES_A_RUNG and sum(results) < 0:
                return rival
        return None

    def against(self, rival: str) -> list[PlayedGame]:
        return [game for game in self.games if game.rival == rival]


class BotMark(NamedTuple):
    mark: int | None = None  # Out of 100. None in Ultimate, or if it could not be marked.
    can_lose: bool | None = None
    sampled: bool = False
    shares: tuple[float, ...] = ()  # Of the points, against each of RIVALS.
    problem: str = ""
    advice: str = ""
    card: Card | None = None


def mark_bot(
    bot: Bot, report: Callable[[Card], object] = lambda _: None, until_beaten: bool = False
) -> tuple[BotMark, AnswerSet | None]:
    """Its mark, and in 3×3 the answers that gave it. `report` is given the card as it grows.

    In Ultimate it plays each opponent up to Hard or, `until_beaten`, up to the first that wins.
    Raises a NoughtsError only if the system refuses a process.
    """
    bot = Bot(bot.file, bot.game, bot.move_seconds, seed=0, continue_after_error=True)
    answers = None
    if bot.game is NOUGHTS:
        answers = collect(bot, lambda boards: report(Card(boards)))
        mark = _noughts_mark(answers)
    else:
        mark = _ultimate_mark(bot, report, until_beaten)
    bot.close()
    printed, warning = bot.printout.last_lines(PRINTED_LINES), bot.printout.warning
    assert mark.card
    return mark._replace(card=mark.card._replace(printed=printed, warning=warning)), answers


@cache
def _rival(kind: str) -> AnswerSet:
    return AnswerSet.of_agent(ROSTER[kind].agent())


def _noughts_mark(answers: AnswerSet) -> BotMark:
    errors = [error for key, error in answers.errors.items() if key not in answers.unasked]
    if stopper := _unplayable(errors):
        return stopper
    outcomes = tuple(tuple(answers.outcomes(m, _rival(kind)) for m in MARKS) for kind in RIVALS)
    loss = shortest_loss(answers)
    card = Card(len(answers.chances), outcomes, (loss,) if loss else ())
    mark = FOR_NOT_LOSING + FOR_BEING_UNBEATABLE
    if loss:  # Easy plays anywhere, so it finds this loss some day, even if no sample has.
        mark = min(math.floor(FOR_NOT_LOSING * card.not_lost + _ROUNDING), FOR_NOT_LOSING - 1)
    shares = tuple(mean(seat.win + seat.draw / 2 for seat in rival) for rival in outcomes)
    problem = _problem(errors, len(answers.unasked), "board")
    advice = loss.advice if loss else UNBEATABLE
    return BotMark(mark, bool(loss), answers.sampled, shares, problem, advice, card)


class _Watched:
    """A bot whose failures are kept."""

    def __init__(self, bot: Bot) -> None:
        self.errors: list[BotError] = []
        self._bot = bot

    def choices(self, position: State) -> Sequence[Choice]:
        try:
            return self._bot.choices(position)
        except BotError as error:
            self.errors.append(error)
            raise


def _ultimate_mark(bot: Bot, report: Callable[[Card], object], until_beaten: bool) -> BotMark:
    watched, card, unplayed = _Watched(bot), Card(), 0
    for rival, opponent in ULTIMATE_ROSTER.items():
        agent = opponent.agent()
        for number in range(GAMES_A_RUNG):
            mark, errors = MARKS[number % 2], watched.errors
            if sum(error.timed_out for error in errors) < MOST_HANGS:
                bot.start_afresh(seed=len(card.games))
                x, o = (watched, agent) if mark == "X" else (agent, watched)
                record = play_game(ULTIMATE, x, o, Random(f"0 {rival} {number}"))
            else:
                record = GameRecord((), other(mark), (Forfeit.of(mark, errors[-1]),))
                unplayed += 1
            if stopper := _unplayable(errors):
                return stopper._replace(mark=None, can_lose=None)
            advice = f"As {mark}, it lost to {opponent.name} in {len(record.moves)} moves."
            if record.forfeits:
                advice = f"As {mark}, it could not move: {errors[-1].reason}."
            card = card._replace(games=(*card.games, PlayedGame(mark, record, rival, advice)))
            report(card)
        if card.beaten_by if until_beaten else rival == RIVALS[-1]:
            break
    met = [games for games in map(card.against, RIVALS) if games]
    shares = tuple(mean((game.result + 1) / 2 for game in games) for games in met)
    problem, loss = _problem(watched.errors, unplayed, "game"), card.shortest_loss
    return BotMark(None, None, True, shares, problem, loss.advice if loss else "", card)


def _unplayable(errors: Sequence[BotError]) -> BotMark | None:
    """The mark of a bot that cannot load, or that lacks a module. None for any other.

    It is 0 for a fault in the pupil's code, and blank where the fault may be the download's.
    """
    if not (error := next((e for e in errors if e.unloadable or e.missing_module), None)):
        return None
    card = Card(failure=str(error))
    if error.missing_module or not (error.file and error.file.source):
        return BotMark(problem=f"Not marked: {error.reason}.", card=card)
    advice = f"It cannot start: {error.reason}."
    return BotMark(0, True, False, (0.0,) * len(RIVALS), error.brief, advice, card)


def _problem(errors: Sequence[BotError], skipped: int, unit: str) -> str:
    """Its usual error, and how many boards or games were skipped after its hangs."""
    if not errors:
        return ""
    usual = Counter(error.brief for error in errors).most_common(1)[0][0]
    if not skipped:
        return usual
    return f"{usual}; after {MOST_HANGS} hangs, {plural(skipped, f'more {unit}')} counted as failed"
