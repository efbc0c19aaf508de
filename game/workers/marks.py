"""Marking a class's bots, shared among processes."""

import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.play.bots.agents import Bot
from game.play.games import NOUGHTS, ULTIMATE
from game.play.marking.answer_set import AnswerSet
from game.play.marking.book import Marked, Waiting
from game.play.marking.marks import BotMark, mark_bot
from game.play.players import Player
from game.workers.supervisor import Pool, Reporter

# The seconds after which a bot is slow. It is then named, and the next one starts beside it.
_PATIENCE = {NOUGHTS: 3, ULTIMATE: 20}
_MOST_SLOW = 8  # That run beside the others. Each takes about 60 MB.


class Examined(NamedTuple):
    entrant: int
    mark: BotMark | None  # A bot's.
    answers: AnswerSet | None  # In 3×3.


class _Task(NamedTuple):
    entrant: int
    player: Player


def run_marking(
    players: Sequence[Player], move_seconds: float, workers: int
) -> Generator[list[Marked | Waiting], None, None]:
    """The news of the bots among the players, if any, every few milliseconds."""
    bots = {entrant: player for entrant, player in enumerate(players) if player.bot}
    with closing(examine(bots, move_seconds, workers)) as ticks:
        for tick in ticks:
            yield marking_news(tick)


def examine(
    players: dict[int, Player],
    move_seconds: float,
    workers: int,
    withdrawals: Callable[[], Iterable[int]] = tuple,
) -> Generator[list[Examined | Waiting], None, None]:
    """Mark each bot, and collect each 3×3 player's answers. However it ends, its processes do."""
    queue, began = dict(players), dict[int, float]()
    pool: Pool[_Task, Examined] = Pool(workers + _MOST_SLOW, _examine, move_seconds)

    def slow() -> Waiting:
        now = time.monotonic()
        bots = ((task.entrant, task.player.bot) for task in pool.busy.values())
        return Waiting(
            tuple(each for each, bot in bots if bot and now - began[each] > _PATIENCE[bot.game])
        )

    def next_task() -> _Task | None:
        if not queue or len(pool.busy) - len(slow().entrants) >= workers:
            return None
        entrant = next(iter(queue))
        began[entrant] = time.monotonic()
        return _Task(entrant, queue.pop(entrant))

    waiting = Waiting(())
    with closing(pool.run(next_task)) as ticks:
        for tick in ticks:
            news: list[Examined | Waiting] = [result for _, result in tick]
            for entrant in withdrawals():
                queue.pop(entrant, None)
                pool.drop(partial(_is_for, entrant))
            if (now_waiting := slow()) != waiting:
                news.append(waiting := now_waiting)
            yield news


def marking_news(news: Iterable[Examined | Waiting]) -> list[Marked | Waiting]:
    """The news without the answers, which are large."""
    told: list[Marked | Waiting] = []
    for each in news:
        if isinstance(each, Waiting):
            told.append(each)
        elif each.mark:
            told.append(Marked(each.entrant, each.mark))
    return told


def fill_in_card(reporter: Reporter, bot: Bot) -> BotMark:
    """A supervisor's job: one bot's mark, which reports its card as that grows."""
    return mark_bot(bot, reporter.report, until_beaten=True)[0]


def _is_for(entrant: int, task: _Task) -> bool:
    return task.entrant == entrant


def _examine(_: Reporter, move_seconds: float, task: _Task) -> Examined:
    entrant, player = task
    if player.bot:
        return Examined(entrant, *mark_bot(player.bot.within(move_seconds)))
    assert player.agent
    return Examined(entrant, None, AnswerSet.of_agent(player.agent))
